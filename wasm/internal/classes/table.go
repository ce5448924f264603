package classes

import (
	"math"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
)

const maxTableLength = 10_000_000

// A table is what a WebAssembly.Table holds.
type table struct {
	export
	binary.TableType
	accessor *instance // made on first use
}

// The functions of an accessor.
const (
	tableSize = iota
	tableGet
	tableSet
	tableGrow
	tableFill
)

var tableClass = definition[*table]{
	name:   "Table",
	create: newTable,
	members: func(c *class[*table]) {
		c.accessor("length", "WebAssembly.Table.length()", func(t *table) goja.Value { return c.store.Int(int(t.length())) }, nil)
		c.method("grow", 1, (*table).grow)
		c.method("set", 1, (*table).set)
		c.method("get", 1, func(t *table, call goja.FunctionCall) goja.Value {
			return t.access(tableGet, t.toIndex("WebAssembly.Table.get()", call.Argument(0)))
		})
	},
}

func newTable(s *store, caller string, call goja.FunctionCall) *table {
	descriptor := s.toDescriptor(caller, "table", call.Argument(0))
	t := &table{TableType: binary.TableType{Element: valueTypeNamed(s.ToString(ecma.Get(descriptor, "element")).String())}}
	if t.Element != binary.FuncRef && t.Element != binary.ExternRef {
		panic(s.TypeError("%s: Descriptor property 'element' must be a WebAssembly reference type", caller))
	}
	t.Limits = s.toLimits(caller, descriptor, maxTableLength, math.MaxUint32)
	value := call.Argument(1)
	if goja.IsUndefined(value) {
		value = argumentOrDefault(t.Element, nil, 0)
	}
	if !s.fits(t.Element, value) {
		panic(s.TypeError("%s: Argument 2 must be undefined or a value of type compatible with the type of the new table: %s.", caller, notFunction))
	}
	var builder binary.Builder
	builder.Export("table", binary.Table, builder.Table(t.TableType))
	t.export = export{s.generate(caller, &builder), "table", true}
	if !goja.IsNull(value) && t.Min > 0 {
		t.access(tableFill, value)
	}
	return t
}

// access calls a function of the accessor, as wazero's API has no tables.
func (t *table) access(function uint32, arguments ...goja.Value) goja.Value {
	if t.accessor == nil {
		t.accessor = t.instance.store.generate("WebAssembly.Table()", accessorOf(t.Element), t.export)
	}
	return t.accessor.function(function).call(goja.FunctionCall{Arguments: arguments})
}

func accessorOf(element binary.ValueType) *binary.Builder {
	type types = []binary.ValueType
	const local, bulk = binary.OpLocalGet, binary.OpBulk
	b := new(binary.Builder)
	b.Import("owner", "table", binary.Extern{Kind: binary.Table, Table: binary.TableType{Element: element}})
	b.Function(binary.FunctionType{Results: types{binary.I32}}, bulk, binary.OpTableSize, 0)
	b.Function(binary.FunctionType{Params: types{binary.I32}, Results: types{element}}, local, 0, binary.OpTableGet, 0)
	b.Function(binary.FunctionType{Params: types{binary.I32, element}}, local, 0, local, 1, binary.OpTableSet, 0)
	b.Function(binary.FunctionType{Params: types{element, binary.I32}, Results: types{binary.I32}}, local, 0, local, 1, bulk, binary.OpTableGrow, 0)
	b.Function(binary.FunctionType{Params: types{element}}, binary.OpI32Const, 0, local, 0, bulk, binary.OpTableSize, 0, bulk, binary.OpTableFill, 0)
	return b
}

func (t *table) length() uint32 { return ecma.ToUint32(t.access(tableSize)) }

func (t *table) toIndex(caller string, v goja.Value) goja.Value {
	s := t.instance.store
	index := s.toSize(v, caller+": Argument 0")
	if length := t.length(); index >= length {
		panic(s.RangeError("%s: invalid address %d in %s table of size %d", caller, index, t.Element, length))
	}
	return s.Int(int(index))
}

func (t *table) set(call goja.FunctionCall) goja.Value {
	s := t.instance.store
	index, value := t.toIndex("WebAssembly.Table.set()", call.Argument(0)), argumentOrDefault(t.Element, call.Arguments, 1)
	if !s.fits(t.Element, value) {
		panic(s.TypeError("WebAssembly.Table.set(): Argument 1 is invalid for table: %s", notFunction))
	}
	return t.access(tableSet, index, value)
}

func (t *table) grow(call goja.FunctionCall) goja.Value {
	s := t.instance.store
	delta, value := s.toSize(call.Argument(0), "WebAssembly.Table.grow(): Argument 0"), argumentOrDefault(t.Element, call.Arguments, 1)
	if !s.fits(t.Element, value) {
		panic(s.TypeError("WebAssembly.Table.grow(): Argument 1 is invalid: %s", notFunction))
	}
	if int64(t.length())+int64(delta) <= maxTableLength {
		if before := t.access(tableGrow, value, s.Int(int(delta))); before.ToInteger() >= 0 {
			return before
		}
	}
	panic(s.RangeError("WebAssembly.Table.grow(): failed to grow table by %d", delta))
}
