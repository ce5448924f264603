package gojafields

import (
	"unsafe"

	"github.com/dop251/goja"
)

// restTable is for the self of the stand-in through which a pattern with a rest reads its source.
var restTable, restSource = probeRest()

func probeRest() (table unsafe.Pointer, source field[goja.Value]) {
	if !machine.known || plainTable == nil {
		return nil, source
	}
	value, err := goja.New().RunString("var { self, ...rest } = { get self() { return this } }; self")
	standIn, ok := value.(*goja.Object)
	if err != nil || !ok {
		return nil, source
	}
	if source.find(&ok, typeAt(standIn, "self"), "wrapped"); !ok {
		return nil, source
	}
	return selfOf(standIn).table, source
}

// RestSource returns where a pattern with a rest keeps its source, or nil if it cannot.
// It is for a built-in that the pattern calls, with no arguments, as it starts on a key.
func RestSource(runtime *goja.Runtime) *goja.Value {
	if restTable == nil {
		return nil
	}
	const depth = 3 // under the call's receiver and callee
	vm := machine.vm.of(unsafe.Pointer(runtime))
	standIn, ok := machine.stack.of(vm)[machine.sp.of(vm)-depth].(*goja.Object)
	if !ok || selfOf(standIn).table != restTable {
		return nil
	}
	return (*goja.Value)(unsafe.Add(selfOf(standIn).data, restSource.offset))
}

// HasOnlyData reports whether o and its prototypes below root are ordinary objects, with no accessor under a string key.
func HasOnlyData(o, root *goja.Object) bool {
	for o != nil && o != root {
		plain := as[baseObject](o, plainTable)
		if plain == nil {
			return false
		}
		for _, name := range plain.propNames {
			if property := plain.described(name); property != nil && property.accessor {
				return false
			}
		}
		o = plain.prototype
	}
	return true
}
