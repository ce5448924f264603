// Package language makes up for those faults of goja's interpreter that no rewrite of the syntax can avoid alone.
package language

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/syntax"
)

// reservedTries keeps goja's list of try blocks from moving. If it moves while a throw closes an iterator,
// goja updates the old copy: a finally then swallows the error, and a catch catches what it throws itself.
const reservedTries = 64

var targetHelper, restHelper = ecma.NewHidden(syntax.TargetHelper), ecma.NewHidden(syntax.RestHelper)

// Install supplies the helpers. Every runtime needs them.
func Install(r *ecma.Realm) {
	gojafields.ReserveTries(r.VM, reservedTries)
	targetHelper.Set(r.VM, r.VM.ToValue(func(goja.FunctionCall) goja.Value {
		gojafields.DropInheritedTarget(r.VM)
		return nil
	}))
	restHelper.Set(r.VM, r.VM.ToValue(newRestHelper(r)))
}
