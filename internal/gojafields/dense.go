package gojafields

import (
	"slices"

	"github.com/dop251/goja"
)

// Dense is an array whose elements are plain data in one slice, and which may grow and shrink.
// It holds only until script code runs.
type Dense struct{ array *arrayObject }

// shortArray is how many elements cost next to nothing to move or count.
const shortArray = 16

// DenseKnown reports whether DenseOf can succeed.
func DenseKnown() bool { return known.array != nil && known.templated != nil && plainTable != nil }

// DenseOf reports false for any other value.
func DenseOf(value goja.Value) (Dense, bool) {
	o, ok := value.(*goja.Object)
	if !ok {
		return Dense{}, false
	}
	array := as[arrayObject](o, known.array)
	return Dense{array}, array != nil && array.propValueCount == 0 && int(array.length) == len(array.values) &&
		array.extensible && array.lengthProp.writable
}

// Elements returns the elements where they lie, with nil for a hole. Do not change them.
func (d Dense) Elements() []goja.Value { return d.array.values }

// Constructor returns the constructor that the array inherits as data from Array.prototype, or nil. It is nil until that is first read.
func (d Dense) Constructor() goja.Value {
	if d.array.prototype == nil || len(d.array.propNames) > 1 && d.array.baseObject.values["constructor"] != nil {
		return nil
	}
	prototype := as[templatedObject](d.array.prototype, known.templatedArray)
	if prototype == nil {
		return nil
	}
	stored := prototype.values["constructor"]
	if inside := split(stored); inside.table == known.property {
		return (*valueProperty)(inside.data).value
	}
	return stored
}

// InheritsNoElements reports whether o is an array or an ordinary object, and no prototype can notice or fill a hole in it.
func InheritsNoElements(o *goja.Object) bool {
	if table := selfOf(o).table; table != known.array && table != plainTable {
		return false
	}
	for o = o.Prototype(); o != nil; o = o.Prototype() {
		switch self := selfOf(o); self.table {
		case known.templatedArray:
			if length := (*baseObject)(self.data).described("length"); length != nil && length.value.ToInteger() != 0 {
				return false
			}
		case known.templated, plainTable:
			for _, name := range (*baseObject)(self.data).propNames {
				if name != "" && name[0] >= '0' && name[0] <= '9' {
					return false
				}
			}
		default:
			return false
		}
	}
	return true
}

// Append adds items, which are not holes.
func (d Dense) Append(items []goja.Value) {
	d.recount()
	d.store(append(d.array.values, items...), len(items))
}

// Replace puts items in place of the elements from start to end, and moves the shorter side where it can.
// items must not lie within the array.
func (d Dense) Replace(start, end int, items []goja.Value) {
	d.recount()
	values := d.array.values
	gained := countFilled(items) - countFilled(values[start:end])
	if freed := end - start - len(items); freed > 0 && len(values)-end > max(start, shortArray) {
		copy(values[freed:], values[:start])
		copy(values[freed+start:], items)
		clear(values[:freed])
		d.store(values[freed:], gained)
		return
	}
	d.store(slices.Replace(values, start, end, items...), gained)
}

// store also keeps goja's count of the elements that are not holes, on which its own fast paths rest.
func (d Dense) store(values []goja.Value, gained int) {
	d.array.values, d.array.length, d.array.objCount = values, uint32(len(values)), max(d.array.objCount+gained, 0)
}

// recount mends the count that setting length leaves too high, where the array is short enough for that to cost nothing.
func (d Dense) recount() {
	if d.array.objCount > len(d.array.values) && len(d.array.values) <= shortArray {
		d.array.objCount = countFilled(d.array.values)
	}
}

// CheckCount keeps an array off goja's fast paths where they would be wrong. They trust its count of elements, which setting
// length leaves too high, so that a hole passes for a value. And splice's grows an array that may not grow.
func CheckCount(value goja.Value) {
	o, ok := value.(*goja.Object)
	if !ok {
		return
	}
	if array := as[arrayObject](o, known.array); array != nil && array.objCount == len(array.values) {
		if array.objCount = countFilled(array.values); !array.extensible || !array.lengthProp.writable {
			array.objCount--
		}
	}
}

// NewArrayWithHoles is NewArray for elements of which some may be nil. It needs DenseKnown.
func NewArrayWithHoles(vm *goja.Runtime, elements []goja.Value) *goja.Object {
	result := vm.NewArray()
	Dense{as[arrayObject](result, known.array)}.store(elements, countFilled(elements))
	return result
}

func countFilled(elements []goja.Value) (count int) {
	for _, element := range elements {
		if element != nil {
			count++
		}
	}
	return count
}
