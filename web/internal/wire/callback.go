package wire

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// A Callback is a script's function that waits for a goroutine. It keeps the loop alive until it is called or dropped.
type Callback struct {
	call    goja.Callable // nil once dropped
	post    func(func() error) bool
	release func()
}

// Expect makes a Callback of function, in the current async context.
func Expect(r *realm.Realm, function goja.Value) *Callback {
	return &Callback{call: r.Function(function), post: r.Loop.BindPost(), release: r.Loop.Hold()}
}

// Post calls the function with what arguments returns, both on the loop. Any goroutine may call it, once.
func (c *Callback) Post(arguments func() []goja.Value) {
	c.post(func() error {
		call := c.call
		if c.Drop(); call == nil {
			return nil
		}
		_, err := call(goja.Undefined(), arguments()...)
		return err
	})
}

// Drop sees to it that the function is not called. It is for the loop's goroutine, and takes nil.
func (c *Callback) Drop() {
	if c != nil {
		c.call = nil
		c.release()
	}
}

// Method gives object a Go function that returns nothing.
func Method(r *realm.Realm, object *goja.Object, name string, body func(goja.FunctionCall)) {
	r.Check(object.Set(name, func(call goja.FunctionCall) goja.Value {
		body(call)
		return goja.Undefined()
	}))
}
