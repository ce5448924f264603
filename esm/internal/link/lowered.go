package link

import (
	"errors"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/seam"
)

var (
	hiddenRuntime    = ecma.NewHidden(seam.HelperRuntime)
	hiddenImportFrom = ecma.NewHidden(seam.HelperImportFrom)
)

// runtime returns the functions that lowered syntax calls.
func (k *Linker) runtime() *goja.Object { return k.script("lowered.js") }

// DefineHelpers implements seam.Linker.
func (k *Linker) DefineHelpers() error {
	if hiddenImportFrom.Get(k.vm) != nil {
		return nil
	}
	if thrown := k.vm.Try(func() {
		hiddenRuntime.Set(k.vm, k.runtime())
		hiddenImportFrom.Set(k.vm, k.vm.ToValue(func(call goja.FunctionCall) goja.Value { return k.newImport(call.Argument(0).String()) }))
	}); thrown != nil {
		return thrown
	}
	return nil
}

// native is what this folder's scripts get for "./native".
func (k *Linker) native() goja.Value {
	k.vm.GlobalObject().Get("Symbol") // which gains dispose and asyncDispose on first use
	exports, realm := k.vm.NewObject(), ecma.RealmOf(k.vm)
	k.check(errors.Join(
		exports.Set("asyncIterator", goja.SymAsyncIterator),
		exports.Set("sourceOf", func(call goja.FunctionCall) goja.Value { return realm.SourceOf(call.Argument(0)) }),
		exports.Set("evaluate", func(call goja.FunctionCall) goja.Value {
			program, err := k.host.Program("<anonymous>", call.Argument(0).String())
			k.check(err)
			value, err := k.vm.RunProgram(program)
			k.check(err)
			return value
		})))
	return exports
}
