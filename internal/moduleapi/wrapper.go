package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

const (
	wrapperHead = "(function (exports, require, module, __filename, __dirname) { "
	wrapperTail = "\n});"
)

func (a *API) defineWrapper() {
	a.originals["wrap"] = a.newFunction("wrap", func(call goja.FunctionCall) (goja.Value, error) {
		head, tail := a.wrapper()
		return a.vm.ToValue(head.String() + call.Argument(0).String() + tail.String()), nil
	})
	hide := func(name string, value goja.Value) {
		jsvalue.Must(a.constructor.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	hide("wrapper", jsvalue.NewStringArray(a.vm, []string{wrapperHead, wrapperTail}))
	hide("wrap", a.originals["wrap"])
}

func (a *API) wrapper() (head, tail goja.Value) {
	halves := jsvalue.Property(a.constructor, "wrapper")
	return jsvalue.Property(halves, "0"), jsvalue.Property(halves, "1")
}

func (a *API) wrapperEdited() bool {
	head, tail := a.wrapper()
	return a.replacement(a.constructor, "wrap") != nil || jsvalue.StringOr(head, "") != wrapperHead || jsvalue.StringOr(tail, "") != wrapperTail
}

// compileWrapped wraps as text, if that is what a script has edited.
func (a *API) compileWrapped(m *Module, source seam.Source) (result goja.Value, replaced bool, err error) {
	if a.constructor == nil || source.Format != "" && source.Format != seam.CommonJS || !a.wrapperEdited() {
		return nil, false, nil
	}
	text, err := jsvalue.Call(a.vm, a.constructor.Get("wrap"), "Module.wrap", a.constructor, syntax.WithoutShebang(source.Text))
	if err != nil {
		return nil, true, err
	}
	program, err := a.loader.Program(source.Filename, text.String())
	if a.config.Engine != nil && fault.IsSyntax(err) {
		return nil, false, nil // it may be an ES module
	} else if err != nil {
		return nil, true, err
	}
	function, err := a.vm.RunProgram(program)
	if err != nil {
		return nil, true, err
	}
	if _, ok := goja.AssertFunction(function); !ok {
		return nil, true, fault.New(fault.TypeError, "", "Module.wrap did not give a function for %s", source.Filename)
	}
	result, err = jsvalue.Call(a.vm, function, "", m.Exports(), m.Exports(), a.WholeRequire(m), m.Object(), source.Filename, files.DirOf(source.Filename))
	return result, true, err
}
