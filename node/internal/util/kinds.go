package util

import (
	"math/big"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// kindOf names the built-in that made a value, whatever its prototype and tag claim.
// It is "" for a primitive and "Object" for an ordinary object.
func kindOf(r *ecma.Realm, value goja.Value) string {
	object, ok := value.(*goja.Object)
	if !ok {
		return ""
	}
	if kind := gojafields.Kind(object); kind != "" {
		return kind
	}
	return slowKindOf(r, object)
}

// kindTeller tries a method that only one kind accepts. Iterators and generators have no such method
// that leaves them as they are, so they go by their prototype.
var kindTeller = ecma.Program(`(isProxy) => {
	const { apply, getPrototypeOf, getOwnPropertyDescriptor } = Reflect;
	const getter = (owner, key) => getOwnPropertyDescriptor(owner, key).get;
	const typedArrayName = getter(getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag);
	const { isView } = ArrayBuffer, { toString } = Function.prototype;
	const generatorFunction = getPrototypeOf(function* () {});
	const brands = [
		['Map', Map.prototype.has], ['Set', Set.prototype.has], ['WeakMap', WeakMap.prototype.has],
		['WeakSet', WeakSet.prototype.has], ['Symbol', Symbol.prototype.valueOf],
	];
	const prototypes = new Map([
		[getPrototypeOf(new Map().keys()), 'MapIterator'], [getPrototypeOf(new Set().keys()), 'SetIterator'],
		[generatorFunction, 'GeneratorFunction'], [getPrototypeOf(async () => {}), 'AsyncFunction'],
	]);
	const impostors = new Set([
		Math, JSON, globalThis, ...[Boolean, Number, Date, RegExp, Error, Promise, Symbol].map((c) => c.prototype),
	]);
	return (object) => {
		if (impostors.has(object)) return 'Object';
		if (isView(object)) return apply(typedArrayName, object, []) ? 'TypedArray' : 'DataView';
		const prototype = getPrototypeOf(object);
		if (prototypes.has(prototype)) return prototypes.get(prototype);
		if (typeof object === 'function') {
			const text = apply(toString, object, []);
			if (/^async\s*(function\s*)?\*/.test(text)) return 'GeneratorFunction'; // which it is lowered to
			if (/^async\s+[^\s(=]/.test(text)) return 'AsyncFunction'; // a method, whatever its prototype
			return /^class\b\s*[^\s(]/.test(text) ? 'Class' : '';
		}
		if (prototype && !isProxy(prototype) && getPrototypeOf(prototype) === generatorFunction.prototype) return 'Generator';
		for (const [kind, method] of brands) {
			try {
				apply(method, object, []);
				return kind;
			} catch {}
		}
		return '';
	};
}`)

type slowKinds struct{ tell ecma.Call }

// slowKindOf takes goja's API alone, for a goja whose layout is unknown.
func slowKindOf(r *ecma.Realm, object *goja.Object) string {
	switch object.ExportType() {
	case reflect.TypeFor[goja.Proxy]():
		return "Proxy"
	case reflect.TypeFor[*goja.Promise]():
		return "Promise"
	case reflect.TypeFor[goja.ArrayBuffer]():
		return "ArrayBuffer"
	case reflect.TypeFor[*big.Int]():
		return "BigInt"
	}
	state := ecma.State[slowKinds](r)
	if state.tell == nil {
		isProxy := func(o *goja.Object) bool { return o.ExportType() == reflect.TypeFor[goja.Proxy]() }
		state.tell = ecma.Callable(ecma.Invoke(ecma.Callable(r.Evaluate(kindTeller())), nil, r.VM.ToValue(isProxy)))
	}
	if kind := ecma.Invoke(state.tell, nil, object).String(); kind != "" {
		return kind
	}
	return object.ClassName()
}
