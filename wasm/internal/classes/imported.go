package classes

import (
	"context"
	"weak"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/sys"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
)

// A callback is a script's function that an instance imports.
type callback struct {
	instance  *instance
	name      string
	body      ecma.Call
	signature binary.FunctionType
	obstacle  binary.ValueType
}

// goFunction holds the callback weakly, or wazero would keep the whole runtime alive.
func (c *callback) goFunction() api.GoFunc {
	self := weak.Make(c)
	return func(_ context.Context, stack []uint64) { self.Value().call(stack) }
}

func (c *callback) call(stack []uint64) {
	in, s := c.instance, c.instance.store
	defer func() {
		// wazero would turn the value into text.
		if thrown := recover(); thrown != nil {
			s.thrown = thrown
			panic(sys.NewExitError(1))
		}
	}()
	if c.obstacle != 0 {
		panic(s.cannotCross(c.obstacle))
	}
	result := c.body(goja.FunctionCall{This: goja.Undefined(), Arguments: in.allToScript(c.signature.Params, stack)})
	switch results := c.signature.Results; len(results) {
	case 0:
	case 1:
		stack[0] = in.fromScript(results[0], result)
	default:
		var values []goja.Value
		s.VM.ForOf(result, func(v goja.Value) bool {
			s.Poll()
			values = append(values, v)
			return len(values) <= len(results)
		})
		if len(values) != len(results) {
			panic(s.TypeError("multi-return length mismatch"))
		}
		for i, t := range results {
			stack[i] = in.fromScript(t, values[i])
		}
	}
	if s.braked {
		s.Poll() // A nested call may have released the brake, and a Go function dropped its error.
	}
	s.mustBeOpen()
}

func engineTypes(types []binary.ValueType) []api.ValueType {
	converted := make([]api.ValueType, len(types))
	for i, t := range types {
		converted[i] = api.ValueType(t)
	}
	return converted
}
