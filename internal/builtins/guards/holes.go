package guards

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// A hole is nil to goja. Where it hands one on as a value, its own functions panic, and a Set loses it.

func toSpliced(_ *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	gojafields.CheckCount(call.This)
	return stock(call)
}

// includes goes wrong on a hole, which counts as undefined, and on a whole number that is held as a float.
func includes(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	sought := call.Argument(0)
	list, ok := call.This.(*goja.Object)
	if !ok || !goja.IsUndefined(sought) && (!goja.IsNumber(sought) || goja.IsNaN(sought)) {
		return stock(call)
	}
	if array, ok := gojafields.DenseOf(list); ok && len(call.Arguments) == 1 {
		stop := slices.IndexFunc(array.Elements(), func(element goja.Value) bool { return element == nil || sought.StrictEquals(element) })
		if stop < 0 || array.Elements()[stop] != nil {
			return r.Bool(stop >= 0)
		}
	}
	length := ecma.ToLength(ecma.Get(list, "length"))
	if length == 0 {
		return r.Bool(false)
	}
	i := ecma.ToInteger(call.Argument(1))
	if i < 0 {
		i = max(length+i, 0)
	}
	for ; i < length && !sought.StrictEquals(ecma.GetIndex(list, i)); i++ {
		if i%4096 == 4095 {
			r.Poll()
		}
	}
	return r.Bool(i < length)
}

func reflectGet(_ *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	return ecma.Invoke(stock, call.This, call.Arguments...) // which gives undefined for nil
}

// setPatch is for a constructor that reads an array's elements where they lie, even if the array has an iterator of its own.
func setPatch(name string) ecma.Patch {
	return ecma.Within(name, func(r *ecma.Realm, constructor *goja.Object) {
		if prototype, ok := constructor.Get("prototype").(*goja.Object); ok && name == "Set" {
			setLikePatches.Apply(r, prototype)
		}
		arrayPrototype := r.VM.NewArray().Prototype()
		r.ConvertArguments(name, constructor, func(args []goja.Value) []goja.Value {
			list, ok := goja.FunctionCall{Arguments: args}.Argument(0).(*goja.Object)
			if !ok || list.ClassName() != "Array" {
				return args
			}
			method := ecma.GetSymbol(list, goja.SymIterator)
			if method == arrayPrototype.GetSymbol(goja.SymIterator) {
				gojafields.CheckCount(list)
				return args
			}
			iterable := r.VM.CreateObject(nil)
			ecma.Must(iterable.SetSymbol(goja.SymIterator, func(goja.FunctionCall) goja.Value { return ecma.Invoke(r.Function(method), list) }))
			return []goja.Value{iterable}
		})
	})
}

type direction bool

const forwards, backwards direction = false, true

type finding bool

const giveElement, giveIndex finding = false, true

func finder(name string, way direction, result finding) ecma.Patch {
	return ecma.Method(name, 1, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		predicate := ecma.Callable(call.Argument(0))
		if predicate == nil {
			return stock(call)
		}
		list := call.This.ToObject(r.VM)
		length := ecma.ToLength(ecma.Get(list, "length"))
		test := goja.FunctionCall{This: call.Argument(1), Arguments: make([]goja.Value, 3)}
		for i := range length {
			if way == backwards {
				i = length - 1 - i
			}
			element, index := ecma.GetIndex(list, i), r.VM.ToValue(i)
			if test.Arguments[0], test.Arguments[1], test.Arguments[2] = element, index, list; !predicate(test).ToBoolean() {
				continue
			}
			if result == giveIndex {
				return index
			}
			return element
		}
		if result == giveIndex {
			return r.Int(-1)
		}
		return goja.Undefined()
	})
}

// mappingHoles returns a call of from whose function gets undefined for what an array-like lacks.
func mappingHoles(r *ecma.Realm, call goja.FunctionCall) goja.FunctionCall {
	if mapper := ecma.Callable(call.Argument(1)); mapper != nil {
		call.Arguments = slices.Clone(call.Arguments)
		call.Arguments[1] = r.VM.ToValue(func(mapping goja.FunctionCall) goja.Value {
			if mapping.Arguments[0] == nil {
				mapping.Arguments[0] = goja.Undefined()
			}
			return mapper(mapping)
		})
	}
	return call
}
