package standard

import (
	"reflect"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// buffers is one runtime's ArrayBuffer and SharedArrayBuffer. A shared buffer is one of goja's
// ArrayBuffers, so that views accept it, with another prototype and a slot.
type buffers struct {
	*ecma.Realm
	plainClass                   *goja.Object
	sharedClass, sharedPrototype *goja.Object
	// memory has an object that stands for a shared buffer's bytes, which clones have in common.
	memory *ecma.Slot[*goja.Object]
}

var bufferPatches = func() *ecma.Patches {
	patches := []ecma.Patch{
		missing("SharedArrayBuffer", func(r *ecma.Realm) goja.Value { return buffersOf(r).shared() }),
		missing("Atomics", newAtomics),
	}
	// Each of these leads to ArrayBuffer.prototype.
	for name := range strings.FieldsSeq(`ArrayBuffer Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
		Uint32Array Float16Array Float32Array Float64Array BigInt64Array BigUint64Array`) {
		patches = append(patches, ecma.Within(name, func(r *ecma.Realm, _ *goja.Object) { buffersOf(r) }))
	}
	return ecma.NewPatches(patches...)
}()

// buffersOf completes ArrayBuffer on first use.
func buffersOf(r *ecma.Realm) *buffers {
	b := ecma.State[buffers](r)
	if b.Realm != nil {
		return b
	}
	prototype := r.VM.ToValue(r.VM.NewArrayBuffer(nil)).ToObject(r.VM).Prototype()
	b.Realm, b.memory, b.plainClass = r, ecma.NewSlot[*goja.Object](r), ecma.Get(prototype, "constructor").ToObject(r.VM)
	// There is no resize method, since scripts look for it to learn whether buffers can be resizable.
	_ = r.VM.Try(func() { b.defineSizes(prototype, false, "resizable") }) // a frozen prototype stays as it is
	r.ConvertArguments("ArrayBuffer", b.plainClass, func(args []goja.Value) []goja.Value {
		if len(args) > 1 {
			return []goja.Value{b.fixedLength(args, "resizable ArrayBuffer")}
		}
		return args
	})
	return b
}

// defineSizes adds what tells a script that no buffer can change its length.
func (b *buffers) defineSizes(prototype *goja.Object, shared bool, flag string) {
	b.DefineGetter(prototype, "maxByteLength", func(call goja.FunctionCall) goja.Value {
		return b.Int(len(b.receiver(call.This, shared, "maxByteLength").Bytes()))
	})
	b.DefineGetter(prototype, flag, func(call goja.FunctionCall) goja.Value {
		b.receiver(call.This, shared, flag)
		return b.Bool(false)
	})
}

// fixedLength reads a constructor's arguments. goja's views keep their length and check no bounds against the buffer,
// so one that changed size would be unsafe.
func (b *buffers) fixedLength(args []goja.Value, kind string) goja.Value {
	call := goja.FunctionCall{Arguments: args}
	length := b.toIndex(call.Argument(0))
	if options, ok := call.Argument(1).(*goja.Object); ok {
		if limit := ecma.Get(options, "maxByteLength"); !goja.IsUndefined(limit) {
			if b.toIndex(limit) < length {
				panic(b.RangeError("Invalid array buffer max length"))
			}
			panic(b.TypeError("A %s (the maxByteLength option) is not supported", kind))
		}
	}
	return b.VM.ToValue(length)
}

func (b *buffers) toIndex(v goja.Value) int64 {
	index := ecma.ToInteger(v)
	if index < 0 || index > ecma.MaxSafeInteger {
		panic(b.RangeError("Array buffer allocation failed"))
	}
	return index
}

func (b *buffers) receiver(this goja.Value, shared bool, method string) goja.ArrayBuffer {
	if _, is := b.memory.Get(this); is != shared || this.ExportType() != reflect.TypeFor[goja.ArrayBuffer]() {
		panic(b.incompatible(this, shared, method))
	}
	return this.Export().(goja.ArrayBuffer)
}

func (b *buffers) incompatible(this goja.Value, shared bool, method string) *goja.Object {
	class := "ArrayBuffer"
	if shared {
		class = "SharedArrayBuffer"
	}
	return b.TypeError("Method %s.prototype.%s called on incompatible receiver %s", class, method, ecma.Describe(this))
}

// shared returns SharedArrayBuffer.
func (b *buffers) shared() *goja.Object {
	if b.sharedClass != nil {
		return b.sharedClass
	}
	prototype := b.VM.NewObject()
	b.sharedPrototype = prototype
	b.sharedClass = b.NewConstructor("SharedArrayBuffer", 1, prototype, func(goja.FunctionCall) goja.Value {
		panic(b.TypeError("Constructor SharedArrayBuffer requires 'new'"))
	}, func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		length := b.fixedLength(args, "growable SharedArrayBuffer")
		own := ecma.PrototypeFor(newTarget, prototype)
		return b.share(b.Construct(b.plainClass, length), own, b.VM.NewObject())
	})
	species := b.NewFunction("get [Symbol.species]", 0, func(call goja.FunctionCall) goja.Value { return call.This })
	ecma.Must(b.sharedClass.DefineAccessorPropertySymbol(goja.SymSpecies, species, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	b.DefineGetter(prototype, "byteLength", func(call goja.FunctionCall) goja.Value {
		return b.Int(len(b.receiver(call.This, true, "byteLength").Bytes()))
	})
	ecma.Define(prototype, "slice", b.NewFunction("slice", 2, b.slice))
	b.defineSizes(prototype, true, "growable")
	ecma.Define(prototype, "grow", b.NewFunction("grow", 1, func(call goja.FunctionCall) goja.Value {
		panic(b.incompatible(call.This, true, "grow"))
	}))
	b.DefineTag(prototype, "SharedArrayBuffer")
	b.refuseShared()
	return b.sharedClass
}

func (b *buffers) share(buffer, prototype, memory *goja.Object) *goja.Object {
	ecma.Must(buffer.SetPrototype(prototype))
	b.memory.Set(buffer, memory)
	return buffer
}

// refuseShared makes ArrayBuffer's methods tell the two kinds apart. It changes them in place, since scripts may hold them already.
func (b *buffers) refuseShared() {
	prototype := b.plainClass.Get("prototype").ToObject(b.VM)
	describe := ecma.Callable(b.Evaluate(functionAt()))
	for _, name := range [...]string{"byteLength", "detached", "slice", "transfer", "transferToFixedLength"} {
		function, ok := ecma.Invoke(describe, nil, prototype, b.ASCII(name)).(*goja.Object)
		if !ok || ecma.Callable(function) == nil {
			continue
		}
		var stock ecma.Call
		checked := func(call goja.FunctionCall) goja.Value {
			b.receiver(call.This, false, name)
			result := stock(call)
			if _, shared := b.memory.Get(result); shared { // from a species constructor
				panic(b.incompatible(result, false, name))
			}
			return result
		}
		if stock = gojafields.SwapCall(function, checked); stock != nil {
			continue
		}
		if stock = ecma.Callable(function); name == "byteLength" || name == "detached" {
			b.DefineGetter(prototype, name, checked)
		} else {
			ecma.Define(prototype, name, b.NewFunction(name, int(function.Get("length").ToInteger()), checked))
		}
	}
}

// functionAt gives a property's getter or value, which goja's API cannot.
var functionAt = ecma.Program(`(owner, name) => {
	const found = Object.getOwnPropertyDescriptor(owner, name);
	return found?.get ?? found?.value;
}`)

func (b *buffers) slice(call goja.FunctionCall) goja.Value {
	source := b.receiver(call.This, true, "slice").Bytes()
	from, to := relative(ecma.ToInteger(call.Argument(0)), len(source)), int64(len(source))
	if end := call.Argument(1); !goja.IsUndefined(end) {
		to = relative(ecma.ToInteger(end), len(source))
	}
	part := source[from:max(from, to)]
	result := b.Construct(b.Species(call.This.ToObject(b.VM), b.sharedClass), b.Int(len(part)))
	target := b.receiver(result, true, "slice").Bytes()
	ours, _ := b.memory.Get(call.This)
	if theirs, _ := b.memory.Get(result); theirs == ours {
		panic(b.TypeError("SharedArrayBuffer subclass returned this from species constructor"))
	}
	if len(target) < len(part) {
		panic(b.TypeError("SharedArrayBuffer subclass returned a buffer that is too short"))
	}
	copy(target, part)
	return result
}

// relative resolves an index that counts from the end if it is negative.
func relative(index int64, length int) int64 {
	if index < 0 {
		return max(index+int64(length), 0)
	}
	return min(index, int64(length))
}

// IsShared reports whether v is a SharedArrayBuffer.
func IsShared(r *ecma.Realm, v goja.Value) (shared bool) {
	if b := ecma.State[buffers](r); b.sharedClass != nil {
		_, shared = b.memory.Get(v)
	}
	return shared
}

// CloneShared returns another SharedArrayBuffer over the same bytes.
func CloneShared(r *ecma.Realm, v goja.Value) *goja.Object {
	b := buffersOf(r)
	clone := r.VM.NewArrayBuffer(b.receiver(v, true, "clone").Bytes())
	memory, _ := b.memory.Get(v)
	return b.share(r.VM.ToValue(clone).ToObject(r.VM), b.sharedPrototype, memory)
}
