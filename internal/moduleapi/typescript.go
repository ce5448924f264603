package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/seam"
)

func (a *API) stripTypeScriptTypes(call goja.FunctionCall) (goja.Value, error) {
	source, options := seam.Source{Text: a.mustBeString(call.Argument(0), "code")}, a.optionsArgument(call.Argument(1))
	a.checkOnlyChoice(options, "mode", a.vm.ToValue("strip"), "'strip'")
	if url := jsvalue.Property(options, "sourceUrl"); !goja.IsUndefined(url) {
		source.Filename = a.mustBeString(url, "options.sourceUrl")
	}
	a.checkOnlyChoice(options, "sourceMap", a.vm.ToValue(false), "false, undefined")
	if a.config.Engine == nil {
		return nil, fault.New(fault.Error, "ERR_NOT_SUPPORTED", "module.stripTypeScriptTypes needs the package github.com/cjs/cjs/esm").Hinting(fault.ESMHint)
	}
	text, err := a.config.Engine.StripTypes(source, a.config.SyntaxDepth)
	if source.Filename != "" {
		text += "\n\n//# sourceURL=" + source.Filename
	}
	return a.vm.ToValue(text), err
}

func (a *API) checkOnlyChoice(options goja.Value, name string, choice goja.Value, shown string) {
	if value := jsvalue.Property(options, name); !goja.IsUndefined(value) && !value.StrictEquals(choice) {
		a.check(fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The property 'options.%s' must be one of: %s. Received %s", name, shown, jsvalue.Describe(value)))
	}
}
