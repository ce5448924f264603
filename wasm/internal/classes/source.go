package classes

import (
	"bytes"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// viewedBuffer makes a function that returns the buffer of a typed array or DataView, and any other value as it is.
var viewedBuffer = ecma.Program(`(() => {
	const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect, { isView } = ArrayBuffer;
	const getter = (owner, key) => getOwnPropertyDescriptor(owner, key).get, typed = getPrototypeOf(Uint8Array.prototype);
	const tag = getter(typed, Symbol.toStringTag), ofArray = getter(typed, 'buffer'), ofView = getter(DataView.prototype, 'buffer');
	return (value) => isView(value) ? apply(apply(tag, value, []) ? ofArray : ofView, value, []) : value;
})()`)

type sourceReader struct{ viewedBuffer ecma.Call }

// copyBufferSource returns the bytes of an ArrayBuffer or a view. caller starts the message, as in "WebAssembly.compile()".
func copyBufferSource(r *ecma.Realm, caller string, source goja.Value) []byte {
	reader := ecma.State[sourceReader](r)
	if reader.viewedBuffer == nil {
		reader.viewedBuffer = ecma.Callable(r.Evaluate(viewedBuffer()))
	}
	buffer := ecma.Invoke(reader.viewedBuffer, nil, source)
	if buffer.ExportType() != reflect.TypeFor[goja.ArrayBuffer]() {
		panic(r.TypeError("%s: Argument 0 must be a buffer source", caller))
	}
	var shared []byte
	if !buffer.Export().(goja.ArrayBuffer).Detached() {
		ecma.Must(r.VM.ExportTo(source, &shared))
	}
	return bytes.Clone(shared)
}
