package engine

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/node/internal/realm"
)

// defineSymbols adds the well-known symbols of `using`.
func defineSymbols(r *realm.Realm) {
	symbol := r.VM.GlobalObject().Get("Symbol").ToObject(r.VM)
	for _, name := range [...]string{"dispose", "asyncDispose"} {
		if symbol.Get(name) == nil {
			r.Check(symbol.DefineDataProperty(name, goja.NewSymbol("Symbol."+name), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
		}
	}
}
