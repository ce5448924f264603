package cjs

// JavaScript that is no module's file: webpack's chunks, eval, and the text of "cjs run -e".

import (
	"errors"
	"path"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/evals"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

type webpackHost struct{ host }

func (h webpackHost) Page() *seam.Page { return &h.l.page }

func (h webpackHost) FindFile(name string) (filename string, err error) {
	l := h.l
	found, err := l.resolver.resolve(l.Context(), fscache.Request{Dir: "/", Specifier: fileurl.FromPath(name), Import: true})
	if l.dependOn(l.api.Host, found); err == nil {
		err = l.allow(l.api.Host, &fscache.Resolution{Request: name, Filename: found.Filename})
	}
	if err != nil {
		return "", err
	}
	return found.Filename, nil
}

func (h webpackHost) ReadScript(filename string) (run func() error, err error) {
	content, err := h.l.readAdmitted(filename)
	if err != nil {
		return nil, err
	}
	return func() error {
		err := h.l.runScript(seam.Source{Filename: filename, Text: content.Text, Format: seam.GlobalScript})
		if err != nil {
			h.l.forgetFailed(filename)
		}
		return err
	}, nil
}

func (l *Loader) runScript(source seam.Source) error {
	compiled, err := l.compile(source, true)
	if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Class == fault.SyntaxError && l.registry.engine == nil {
		return failure.Hinting("A bundle runs as it was built. If this is syntax that goja lacks, such as an async generator, have the build lower it. Or: " + fault.ESMHint)
	}
	if err == nil && compiled.Lowered {
		err = l.needESM().linker.DefineHelpers()
	}
	if err != nil {
		return err
	}
	return compiled.Program.Run(l.vm)
}

func (h toolHost) RunText(text string, edit func(*syntax.Tree)) error {
	const name = "[eval]"
	l, source := h.l, seam.Source{Filename: path.Join(h.l.dir, name), Text: text}
	compiled, err := l.registry.programs.Build(source, edit)
	if err != nil {
		return err
	}
	if l.platform != nil {
		l.platform.Starting("")
	}
	m := l.newModule(source.Filename, nil, &load{supplied: &seam.Loaded{Source: source, Unit: compiled}})
	m.state.SetID(name)
	m.state.Place(source.Filename)
	if m.load.record.source = fscache.NewSource(text); compiled.Module != nil {
		l.api.Main = m.state // so that it may await
	}
	_, err = m.Compile(text, source.Filename)
	return err
}

func (l *Loader) compileEval(text string, edit func(*syntax.Tree)) (*goja.Program, error) {
	return l.compileGlobal(evals.Filename, text, edit)
}

// compileGlobal compiles a script for this runtime alone. Its import() starts from the file that is running.
func (l *Loader) compileGlobal(filename, text string, edit func(*syntax.Tree)) (*goja.Program, error) {
	program, lowered, err := l.registry.programs.BuildGlobal(filename, text, edit, func() string {
		if running := l.runningFile(); running != "" {
			return l.api.URLOf(running)
		}
		return ""
	})
	if lowered {
		err = l.needESM().linker.DefineHelpers()
	}
	return program, err
}

// runningFile returns the innermost loaded file on the stack, or "".
func (l *Loader) runningFile() string {
	for _, frame := range l.vm.CaptureCallStack(0, nil) {
		if filename := frame.SrcName(); l.files.records[filename] != nil {
			return filename
		}
	}
	return ""
}
