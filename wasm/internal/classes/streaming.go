package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/streaming"
)

// streamingMember has a function of its own from buffered, since a script may replace the namespace's.
func streamingMember(buffered ecma.Patch) ecma.Patch {
	return ecma.Patch{Name: buffered.Name + "Streaming", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
		return ecma.Descriptor{Enumerable: true, Value: streaming.Of(r, buffered.Name, buffered.Make(r, nil).Value)}
	}}
}
