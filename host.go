package cjs

import (
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/evals"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// host is a Loader as the optional packages see it.
type host struct{ *Loader }

func (h host) Node() seam.NodeHost       { return h }
func (h host) Pool() seam.PoolHost       { return h }
func (h host) Webpack() seam.WebpackHost { return h }
func (h host) Tools() seam.ToolHost      { return h }

func (h host) Files() *files.System        { return h.registry.files }
func (h host) Dir() string                 { return h.dir }
func (h host) Main() goja.Value            { return h.reflect().mainValue() }
func (h host) Plug(platform seam.Platform) { h.platform = platform }
func (h host) Platform() seam.Platform     { return h.platform }
func (h host) Page() *seam.Page            { return &h.page }
func (h host) Thrown(err error) goja.Value { return h.thrown(err) }

func (h host) HasGoModule(name string) bool { return h.modules[name] != nil }
func (h host) SupportsModules() bool        { return h.registry.engine != nil }

func (h host) MainUnsettled() bool {
	return h.mainPromise != nil && h.mainPromise.State() == goja.PromiseStatePending
}

func (h host) Error(err error) error { return h.explain(err) }

func (h host) Failure(thrown goja.Value) error {
	return h.explain(h.vm.Try(func() { panic(thrown) }))
}

func (h host) Builtin(request string) (goja.Value, error) {
	name, ok := h.builtinName(request)
	if !ok {
		return nil, nil
	}
	if err := h.allow(&resolution{request: request, filename: name, builtin: true}, h.caller()); err != nil {
		return nil, err
	}
	return h.loadBuiltin(name)
}

// caller stands for the innermost file on the stack.
func (l *Loader) caller() *Module {
	if len(l.policies) > 0 {
		if filename := l.runningFile(); filename != "" {
			return &Module{loader: l, filename: filename}
		}
	}
	return l.root
}

func (h host) Embedded(name string, body func() (string, error), parameters ...string) (goja.Callable, error) {
	compile, ok := h.registry.embedded.Load(name)
	if !ok {
		compile, _ = h.registry.embedded.LoadOrStore(name, sync.OnceValues(func() (*syntax.Script, error) {
			source, err := body()
			if err != nil {
				return nil, err
			}
			return syntax.CompileFunction(name, source, syntax.Options{MaxDepth: defaultLimits().SyntaxDepth, Internal: true}, parameters...)
		}))
	}
	script, err := compile.(func() (*syntax.Script, error))()
	if err != nil {
		return nil, err
	}
	return script.Function(h.vm, nil)
}

func (h host) Program(filename, source string) (*goja.Program, error) {
	return h.compileGlobal(filename, source, nil)
}

func (l *Loader) compileEval(text string, edit func(*syntax.Tree)) (*goja.Program, error) {
	return l.compileGlobal(evals.Filename, text, edit)
}

// compileGlobal compiles a script for this runtime alone. Its import() starts from the file that is running.
func (l *Loader) compileGlobal(filename, text string, edit func(*syntax.Tree)) (*goja.Program, error) {
	options := l.registry.syntaxOptions()
	options.EditProgram = edit
	tree, err := syntax.ParseProgram(filename, text, options)
	// edit is to see one tree only, so whatever may need lowering goes there at once.
	if err == nil && (l.registry.engine == nil || !strings.Contains(text, "async")) {
		return tree.CompileProgram()
	} else if err != nil && !l.registry.mayLower(err) {
		return nil, err
	}
	parentURL := ""
	if running := l.runningFile(); running != "" {
		parentURL = l.urlOf(running)
	}
	program, err := l.registry.engine.LowerScript(filename, text, parentURL, options)
	if err != nil {
		return nil, err
	}
	return program, l.needLinker().DefineHelpers()
}

// runningFile returns the innermost loaded file on the stack, or "".
func (l *Loader) runningFile() string {
	for _, frame := range l.vm.CaptureCallStack(0, nil) {
		if filename := frame.SrcName(); l.records[filename] != nil {
			return filename
		}
	}
	return ""
}

func (h host) Recovering(call func() error) (err error) {
	if panicked := recovering(func() error { err = call(); return nil }); panicked != nil {
		return h.explainFatal(panicked)
	}
	return err
}
