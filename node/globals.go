package node

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/standard"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal/engine"
)

// globals lists, for each script, the exports that are globals of the same name.
var globals = [...]struct {
	script, names string
	enumerable    bool
}{
	{"timers/index.js", "setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate", true},
	{"timers/tasks.js", "queueMicrotask", true},
	{"buffer/index.js", "Buffer", false},
	{"buffer/base64.js", "atob btoa", true},
	{"buffer/blob.js", "Blob File", false},
	{"buffer/text.js", "TextEncoder TextDecoder", false},
	{"url/whatwg.js", "URL URLSearchParams", false},
	{"web/events.js", "Event EventTarget CustomEvent", false},
	{"web/abort.js", "AbortController AbortSignal", false},
	{"web/exception.js", "DOMException", false},
	{"web/clone.js", "structuredClone", true},
	{"web/broadcast.js", "BroadcastChannel", false},
	{"web/messages.js", "MessageChannel MessagePort MessageEvent", false},
	{"stream/web.js", "ReadableStream WritableStream TransformStream TextEncoderStream TextDecoderStream", false},
	{"stream/web.js", "ByteLengthQueuingStrategy CountQueuingStrategy ReadableStreamDefaultReader WritableStreamDefaultWriter", false},
	{"stream/web.js", "ReadableStreamDefaultController CompressionStream DecompressionStream", false},
	{"stream/web.js", "ReadableByteStreamController ReadableStreamBYOBReader ReadableStreamBYOBRequest", false},
	{"stream/web.js", "WritableStreamDefaultController TransformStreamDefaultController", false},
	{"perfhooks/index.js", "PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver", false},
	{"perfhooks/index.js", "Performance PerformanceObserverEntryList PerformanceResourceTiming", false},
	{"perfhooks/index.js", "performance", true},
	{"crypto/web.js", "crypto", true},
	{"crypto/web.js", "Crypto", false},
	{"crypto/cryptokey.js", "CryptoKey", false},
	{"crypto/subtle.js", "SubtleCrypto", false},
	{"engine/weak.js", "WeakRef FinalizationRegistry", false},
}

var globalPatches = func() *ecma.Patches {
	var patches []ecma.Patch
	for _, name := range [...]string{"process", "console"} {
		patches = append(patches, realm.Global(name, false, func(r *realm.Realm) goja.Value { return r.Host.Platform().Core(name) }))
	}
	for _, group := range globals {
		for name := range strings.FieldsSeq(group.names) {
			patches = append(patches, realm.Global(name, group.enumerable, func(r *realm.Realm) goja.Value {
				return r.Require(group.script).ToObject(r.VM).Get(name)
			}))
		}
	}
	return ecma.NewPatches(patches...)
}()

// defineGlobals leaves alone any that the host has set.
func (p *Process) defineGlobals() {
	r := p.realm
	if global := r.VM.GlobalObject(); global.Get("global") == nil {
		r.Check(global.Set("global", global))
	}
	r.Patch(globalPatches)
	standard.Supplement(ecma.RealmOf(r.VM)) // the core modules need it even with stock built-ins
	engine.Install(r)
}
