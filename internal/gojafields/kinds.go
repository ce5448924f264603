package gojafields

import (
	"math/big"
	"reflect"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// Samples that goja must tell from all others by their Go type. Kind goes on to ClassName for these two.
const ordinary, boxed = "ordinary", "boxed"

const kindSamples = `({
	ordinary: [{}],
	boxed: [Object(1), Object(1n), Object(Symbol())],
	Object: [Math], // also the built-in prototypes, some of which claim their instances' class
	Proxy: [new Proxy({}, {})],
	Map: [new Map()],
	Set: [new Set()],
	WeakMap: [new WeakMap()],
	WeakSet: [new WeakSet()],
	MapIterator: [new Map().keys()],
	SetIterator: [new Set().keys()],
	Promise: [Promise.resolve()],
	TypedArray: [new Uint8Array(), new Float64Array()],
	ArrayBuffer: [new ArrayBuffer()],
	DataView: [new DataView(new ArrayBuffer())],
	Generator: [(function* () {})()],
	Class: [class {}],
	AsyncFunction: [async function () {}, async () => {}, { async f() {} }.f],
	GeneratorFunction: [function* () {}, { *f() {} }.f],
})`

// kinds has names by the table of an Object's self, or is nil. It waits for its first use because it runs a script.
var kinds = sync.OnceValue(func() map[unsafe.Pointer]string {
	if known.property == nil {
		return nil
	}
	vm := goja.New()
	var samples map[string][]*goja.Object
	if value, err := vm.RunString(kindSamples); err != nil || vm.ExportTo(value, &samples) != nil {
		return nil
	}
	found := map[unsafe.Pointer]string{}
	for kind, objects := range samples {
		for _, sample := range objects {
			table := selfOf(sample).table
			if other, taken := found[table]; taken && other != kind {
				return nil
			}
			found[table] = kind
		}
	}
	return found
})

// Kind names the built-in that made an object, whatever its prototype and tag claim, and runs no script.
// It is "Object" for an ordinary object, and "" if goja's layout is unknown.
func Kind(o *goja.Object) string {
	if kinds() == nil {
		return ""
	}
	switch kind := kinds()[selfOf(o).table]; {
	case kind == boxed && o.ExportType() == reflect.TypeFor[*big.Int]():
		return "BigInt"
	case kind == boxed && o.ClassName() == "Object":
		return "Symbol"
	case kind == boxed || kind == ordinary || kind == "":
		return o.ClassName()
	default:
		return kind
	}
}
