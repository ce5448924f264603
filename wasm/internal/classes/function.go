package classes

import (
	"context"
	"errors"
	"strconv"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero/api"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
)

// maxDepth bounds calls that go back and forth, each of which takes a stack of wazero's and some of Go's.
// It is reached before the default of Limits.CallDepth, which no script can catch.
const maxDepth = 1000

// A function is one that a module defines, or a script's as one instance imported it.
type function struct {
	export
	index     uint32
	signature binary.FunctionType
	obstacle  binary.ValueType

	idle    *caller
	funcRef uint64
	wrapper *goja.Object
}

// A caller makes one call at a time.
type caller struct {
	api.Function
	stack []uint64
}

func (in *instance) function(index uint32) *function {
	f := in.functions[index]
	if f == nil {
		t := in.module.Binary.Extern(binary.Function, index).Function
		f = &function{export: export{instance: in}, index: index, signature: t, obstacle: obstacle(t)}
		in.functions[index] = f
	}
	return f
}

func (f *function) reference() uint64 {
	if f.funcRef == 0 {
		f.funcRef = uint64(f.instance.code.FunctionInstanceReference(f.index))
	}
	return f.funcRef
}

// object returns the function as scripts see it, which is always the same.
func (f *function) object() *goja.Object {
	if f.wrapper == nil {
		s := f.instance.store
		f.wrapper = s.NewFunction(strconv.Itoa(int(f.index)), len(f.signature.Params), f.call)
		s.functions.Set(f.wrapper, f)
	}
	return f.wrapper
}

func (f *function) call(call goja.FunctionCall) goja.Value {
	in, s := f.instance, f.instance.store
	if f.obstacle != 0 {
		panic(s.cannotCross(f.obstacle))
	}
	s.mustBeOpen()
	c := f.idle
	if f.idle = nil; c == nil {
		c = &caller{in.code.NewFunction(f.index), make([]uint64, max(len(f.signature.Params), len(f.signature.Results)))}
	}
	for i, t := range f.signature.Params {
		c.stack[i] = in.fromScript(t, call.Argument(i))
	}
	// A caller that fails is dropped, as an overflow leaves it with a huge stack.
	in.run(c)
	f.idle = c
	switch results := f.signature.Results; len(results) {
	case 0:
		return goja.Undefined()
	case 1:
		return in.toScript(results[0], c.stack[0])
	default:
		return s.Array(in.allToScript(results, c.stack))
	}
}

func (in *instance) allToScript(types []binary.ValueType, stack []uint64) []goja.Value {
	values := make([]goja.Value, len(types))
	for i, t := range types {
		values[i] = in.toScript(t, stack[i])
	}
	return values
}

// run makes a call, and throws whatever ended it early.
func (in *instance) run(c *caller) {
	s := in.store
	s.mustBeOpen()
	if s.depth >= maxDepth {
		panic(s.StackExceeded())
	}
	s.depth++
	ended, err := in.callWithin(s.host.Contexts(), c)
	s.depth--
	thrown := s.thrown
	if s.thrown = nil; s.closed {
		s.close()
	}
	if ended != nil {
		// The runtime's own interrupt may still be on its way. Do fails at once, with an error that no script can catch.
		s.braked = true
		loader := ecma.State[Settings](s.Realm).Loader
		loader.Throw(loader.Do(ended, func() error { return nil }))
	}
	if thrown != nil {
		panic(thrown)
	}
	s.mustBeOpen()
	if err != nil {
		panic(s.trap(err))
	}
}

// callWithin makes a call that the end of any of the contexts stops, and returns the one that ended, or nil.
func (in *instance) callWithin(contexts []context.Context, c *caller) (ended context.Context, err error) {
	for len(contexts) > 0 && (contexts[0].Done() == nil || len(contexts) > 1 && contexts[0].Done() == contexts[1].Done()) {
		contexts = contexts[1:]
	}
	if len(contexts) == 0 {
		return nil, c.CallWithStack(context.Background(), c.stack)
	}
	brake, applied := in.brake, make(chan struct{})
	stop := context.AfterFunc(contexts[0], func() {
		brake.Apply()
		close(applied)
	})
	ended, err = in.callWithin(contexts[1:], c)
	if stop() {
		return ended, err
	}
	<-applied
	brake.Release()
	return contexts[0], err
}

// trap returns V8's error for one of wazero's, whose type is internal.
func (s *store) trap(err error) *goja.Object {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	message := err.Error()
	switch message {
	case "stack overflow":
		return s.StackExceeded()
	case "invalid conversion to integer":
		message = "float unrepresentable in integer range"
	case "integer overflow":
		message = "divide result unrepresentable"
	case "integer divide by zero":
		message = "divide by zero"
	case "out of bounds memory access":
		message = "memory access out of bounds"
	case "invalid table access":
		message = "table index is out of bounds"
	case "indirect call type mismatch":
		message = "function signature mismatch"
	case "unaligned atomic":
		message = "operation does not support unaligned accesses"
	case "null reference":
		message = "dereferencing a null pointer"
	}
	return runtimeError.new(s.Realm, "%s", message)
}
