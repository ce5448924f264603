package classes

import "github.com/cjs/cjs/wasm/internal/wazerofields"

// finishTables does what wazero leaves out. It lets a table grow to 32 GiB, stops silently at an element segment
// that is out of bounds, and writes null for each externref of a segment.
func (in *instance) finishTables(caller string) {
	for i := range in.module.Binary.Tables {
		wazerofields.LimitTable(in.running, uint32(i), maxTableLength)
	}
	global := func(index uint32) uint64 { return wazerofields.Global(in.running, index) }
	for _, segment := range in.module.Binary.Segments {
		elements, offset := wazerofields.Elements(in.running, segment.Table), uint32(segment.Offset.Evaluate(global))
		if uint64(offset)+uint64(segment.Length) > uint64(len(elements)) {
			panic(runtimeError.new(in.store.Realm, "%s: table index is out of bounds", caller))
		}
		for i, extern := range segment.Externs {
			elements[int(offset)+i] = uintptr(extern.Evaluate(global))
		}
	}
}
