package engine

import (
	"runtime"
	"weak"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// weaken returns a function that gives an object or a symbol back until it is collected.
func weaken(vm *goja.Runtime, target goja.Value) goja.Value {
	if symbol, ok := target.(*goja.Symbol); ok {
		return vm.ToValue(reader(symbol))
	}
	return vm.ToValue(reader(target.ToObject(vm)))
}

func reader[T any, P interface {
	*T
	goja.Value
}](target P) func(goja.FunctionCall) goja.Value {
	pointer := weak.Make((*T)(target))
	return func(goja.FunctionCall) goja.Value {
		if alive := pointer.Value(); alive != nil {
			return P(alive)
		}
		return goja.Undefined()
	}
}

// whenCollected has the loop call notify with id once target is gone, if notify is still there.
func whenCollected(r *realm.Realm, target goja.Value, notify *goja.Object, id int64) {
	// A cleanup is a root for Go's collector, so a strong pointer would keep the whole runtime.
	weakRealm, weakNotify := weak.Make(r), weak.Make(notify)
	cleanup := func(id int64) {
		r, notify := weakRealm.Value(), weakNotify.Value()
		if r == nil || notify == nil {
			return
		}
		r.Loop.Post(func() error {
			_, err := r.Function(notify)(goja.Undefined(), r.VM.ToValue(id))
			return err
		})
	}
	switch target := target.(type) {
	case *goja.Object:
		runtime.AddCleanup(target, cleanup, id)
	case *goja.Symbol:
		runtime.AddCleanup(target, cleanup, id)
	}
}
