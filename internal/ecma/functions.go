package ecma

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
)

// Call is a function's body.
type Call = gojafields.Call

// Construct is a constructor's body. newTarget is nil if it is the constructor itself.
type Construct = gojafields.Construct

// Callable returns a function's body, or nil for any other value. Unlike a goja.Callable, it lets a throw pass.
func Callable(v goja.Value) Call {
	object, ok := v.(*goja.Object)
	if !ok {
		return nil
	}
	if body := gojafields.Body(object); body != nil {
		return body
	}
	guarded, ok := goja.AssertFunction(object)
	if !ok {
		return nil
	}
	if body, ok := object.Export().(Call); ok {
		return body
	}
	return func(call goja.FunctionCall) goja.Value {
		result, err := guarded(call.This, call.Arguments...)
		Must(err)
		return result
	}
}

// Invoke calls a body.
func Invoke(body Call, this goja.Value, args ...goja.Value) goja.Value {
	return orUndefined(body(goja.FunctionCall{This: this, Arguments: args}))
}

// Function is Callable for a value that must be a function.
func (r *Realm) Function(v goja.Value) Call {
	body := Callable(v)
	if body == nil {
		panic(r.TypeError("%s is not a function", Describe(v)))
	}
	return body
}

// Construct is new.
//
//go:noinline
func (r *Realm) Construct(constructor goja.Value, args ...goja.Value) *goja.Object {
	object, err := r.VM.New(constructor, args...)
	Must(err)
	return object
}

// Species is SpeciesConstructor.
func (r *Realm) Species(o, fallback *goja.Object) *goja.Object {
	constructor := Get(o, "constructor")
	if goja.IsUndefined(constructor) {
		return fallback
	}
	owner, ok := constructor.(*goja.Object)
	if !ok {
		panic(r.TypeError("The .constructor property is not an object"))
	}
	species := GetSymbol(owner, goja.SymSpecies)
	if IsNullish(species) || species == goja.Value(fallback) {
		return fallback
	}
	if _, ok := goja.AssertConstructor(species); !ok {
		panic(r.TypeError("object.constructor[Symbol.species] is not a constructor"))
	}
	return species.(*goja.Object)
}

// PrototypeFor is GetPrototypeFromConstructor.
func PrototypeFor(newTarget, fallback *goja.Object) *goja.Object {
	if newTarget != nil {
		if prototype, ok := newTarget.Get("prototype").(*goja.Object); ok {
			return prototype
		}
	}
	return fallback
}

// NewFunction returns a built-in function.
func (r *Realm) NewFunction(name string, length int, body Call) *goja.Object {
	return r.named(r.VM.ToValue(body).(*goja.Object), name, length)
}

func (r *Realm) named(function *goja.Object, name string, length int) *goja.Object {
	Must(function.DefineDataProperty("name", r.String(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	if length > 0 {
		Must(function.DefineDataProperty("length", r.Int(length), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return function
}

// NewConstructor returns a built-in constructor of prototype's instances.
func (r *Realm) NewConstructor(name string, length int, prototype *goja.Object, call Call, construct Construct) *goja.Object {
	constructor := r.VM.ToValue(func(goja.ConstructorCall) *goja.Object { return nil }).(*goja.Object)
	if gojafields.SwapCall(constructor, call) != nil {
		gojafields.SwapConstruct(constructor, construct)
	} else {
		constructor = Invoke(Callable(r.Evaluate(scriptedConstructor())), nil, r.VM.ToValue(call), r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
			return construct(call.Arguments, call.This.(*goja.Object))
		})).(*goja.Object)
	}
	Must(constructor.DefineDataProperty("prototype", prototype, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	Define(prototype, "constructor", constructor)
	return r.named(constructor, name, length)
}

// goja's API does not tell a call from new, but a script can.
var scriptedConstructor = Program(`((apply) => (call, construct) => function () {
	return new.target ? apply(construct, new.target, arguments) : apply(call, this, arguments);
})(Reflect.apply)`)

// Define adds a property as built-in methods are: writable, configurable and not enumerable.
//
//go:noinline
func Define(owner *goja.Object, name string, value goja.Value) {
	Must(owner.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// DefineTag sets Symbol.toStringTag.
func (r *Realm) DefineTag(owner *goja.Object, tag string) {
	Must(owner.DefineDataPropertySymbol(goja.SymToStringTag, r.String(tag), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// DefineGetter adds an accessor with no setter.
func (r *Realm) DefineGetter(owner *goja.Object, name string, get Call) {
	Must(owner.DefineAccessorProperty(name, r.NewFunction("get "+name, 0, get), nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// Replace gives a built-in method another body, and returns the one it had, or nil if there was no such method.
func (r *Realm) Replace(owner *goja.Object, name string, length int, body Call) (stock Call) {
	old := owner.Get(name)
	if stock = swap(old, body); stock == nil {
		Define(owner, name, r.NewFunction(name, length, body))
		return Callable(old)
	}
	return stock
}

// ReplaceSymbol is Replace for a method that a well-known symbol names.
func (r *Realm) ReplaceSymbol(owner *goja.Object, key *goja.Symbol, length int, body Call) {
	if swap(owner.GetSymbol(key), body) == nil {
		function := r.NewFunction("["+key.String()+"]", length, body)
		Must(owner.DefineDataPropertySymbol(key, function, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
}

// swap spares a runtime the making of a function, where goja's layout is known.
func swap(function goja.Value, body Call) (stock Call) {
	if object, ok := function.(*goja.Object); ok {
		return gojafields.SwapCall(object, body)
	}
	return nil
}
