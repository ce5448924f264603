package bind

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

// A signature is a func type as scripts see it.
type signature struct {
	takesContext, variadic, fails bool
	parameters                    []reflect.Type // without the context; a variadic one is a slice
	results                       []reflect.Type // without the error
}

func signatureOf(t reflect.Type) signature {
	s := signature{variadic: t.IsVariadic(), parameters: slices.Collect(t.Ins()), results: slices.Collect(t.Outs())}
	if s.takesContext = len(s.parameters) > 0 && s.parameters[0] == reflect.TypeFor[context.Context](); s.takesContext {
		s.parameters = s.parameters[1:]
	}
	last := len(s.results) - 1
	if s.fails = last >= 0 && s.results[last] == reflect.TypeFor[error](); s.fails {
		s.results = s.results[:last]
	}
	return s
}

// fixed is the number of parameters before the variadic one.
func (s *signature) fixed() int {
	if s.variadic {
		return len(s.parameters) - 1
	}
	return len(s.parameters)
}

// A function is a Go function in one runtime.
type function struct {
	signature
	bridge *bridge
	name   string
	fn     reflect.Value
	typed  typedCall       // or nil
	plans  []*plan         // of the fixed parameters, then of the results
	spare  []reflect.Value // the arguments of an earlier call, zeroed
}

// newFunction takes a func, or what Async returns.
func (b *bridge) newFunction(name string, fn any) (goja.Value, error) {
	marked, async := fn.(asyncFunc)
	if async {
		fn = marked.fn
	}
	value := reflect.ValueOf(fn)
	if value.Kind() != reflect.Func || value.IsNil() {
		return nil, fault.New(fault.TypeError, "ERR_INVALID_ARG_TYPE", "want a function that is not nil, got %T", fn)
	}
	if raw, ok := fn.(func(goja.FunctionCall) goja.Value); ok && !async {
		return b.engine.NewFunction(name, 0, raw), nil
	}
	f := &function{signature: signatureOf(value.Type()), bridge: b, name: cmp.Or(name, "the Go function"), fn: value}
	for _, t := range slices.Concat(f.parameters[:f.fixed()], f.results) {
		f.plans = append(f.plans, planOf(t))
	}
	if async {
		return b.engine.NewFunction(name, f.fixed(), f.callAsync), nil
	}
	f.typed = typedCallOf(fn)
	return b.engine.NewFunction(name, f.fixed(), f.call), nil
}

func (f *function) call(call goja.FunctionCall) goja.Value {
	b := f.bridge
	if b.converting != nil { // a getter has called it
		defer b.convertFor(b.convertFor(nil))
	}
	b.running++
	defer func() { b.running-- }()
	if f.typed != nil && f.fitsPlainly(call) {
		result, err := f.typed(b, call.Argument(0), call.Argument(1))
		b.check(err)
		return result
	}
	in := f.spare
	if f.spare = nil; in == nil {
		in = f.newArguments()
	}
	b.check(f.read(b.loader.Context(), call, in))
	results, err := f.invoke(in)
	for _, argument := range in {
		argument.SetZero()
	}
	f.spare = in
	b.check(err)
	result, err := f.write(results)
	b.check(err)
	return result
}

func (f *function) newArguments() []reflect.Value {
	in := make([]reflect.Value, f.fn.Type().NumIn())
	for i := range in {
		in[i] = reflect.New(f.fn.Type().In(i)).Elem()
	}
	return in
}

// read fills in. As in JavaScript, a missing argument is undefined and a spare one is ignored.
func (f *function) read(ctx context.Context, call goja.FunctionCall, in []reflect.Value) error {
	if f.takesContext {
		*in[0].Addr().Interface().(*context.Context), in = ctx, in[1:]
	}
	fixed := f.fixed()
	for i := range fixed {
		if err := f.bridge.decodeBy(f.plans[i], call.Argument(i), in[i]); err != nil {
			return wrongArgument(f.name, i, err)
		}
	}
	if spare := len(call.Arguments) - fixed; f.variadic && spare > 0 {
		rest := in[fixed]
		rest.Grow(spare)
		rest.SetLen(spare)
		for i := range spare {
			if err := f.bridge.decode(call.Arguments[fixed+i], rest.Index(i)); err != nil {
				return wrongArgument(f.name, fixed+i, err)
			}
		}
	}
	return nil
}

// invoke touches no runtime.
func (f *function) invoke(in []reflect.Value) (results []reflect.Value, err error) {
	if f.variadic {
		results = f.fn.CallSlice(in)
	} else {
		results = f.fn.Call(in)
	}
	if last := len(f.results); f.fails && !results[last].IsNil() {
		return nil, results[last].Interface().(error)
	}
	return results[:len(f.results)], nil
}

// write makes an array of several results.
func (f *function) write(results []reflect.Value) (result goja.Value, err error) {
	switch len(results) {
	case 0:
		return goja.Undefined(), nil
	case 1:
		result, err = f.bridge.encodeBy(f.plans[f.fixed()], results[0])
	default:
		result, err = f.bridge.encodeTuple(results)
	}
	if err != nil {
		return nil, wrongValue(err, "ERR_INVALID_RETURN_VALUE", "The result of %s", f.name)
	}
	return result, nil
}

func (b *bridge) encodeTuple(values []reflect.Value) (goja.Value, error) {
	elements := make([]goja.Value, len(values))
	for i, value := range values {
		var err error
		if elements[i], err = b.encode(value); err != nil {
			return nil, err
		}
	}
	return b.engine.Array(elements), nil
}

func wrongArgument(function string, index int, err error) error {
	return wrongValue(err, "ERR_INVALID_ARG_TYPE", "Argument %d of %s", index+1, function)
}
