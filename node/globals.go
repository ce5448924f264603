package node

import (
	"strings"

	"github.com/dop251/goja"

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
	{"web/messages.js", "MessageChannel MessagePort MessageEvent", false},
	{"stream/web.js", "ReadableStream WritableStream TransformStream TextEncoderStream TextDecoderStream", false},
	{"stream/web.js", "ByteLengthQueuingStrategy CountQueuingStrategy ReadableStreamDefaultReader WritableStreamDefaultWriter", false},
	{"stream/web.js", "ReadableStreamDefaultController", false},
	{"stream/web.js", "WritableStreamDefaultController TransformStreamDefaultController", false},
	{"perfhooks/index.js", "PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver", false},
	{"perfhooks/index.js", "performance", true},
	{"crypto/web.js", "crypto", true},
	{"engine/weak.js", "WeakRef FinalizationRegistry", false},
}

// defineGlobals leaves alone any that the host has set.
func (p *Process) defineGlobals() {
	r := p.realm
	global := r.VM.GlobalObject()
	define := func(name string, enumerable bool, load func() goja.Value) {
		if global.Get(name) == nil {
			r.DefineLazily(global, name, enumerable, load)
		}
	}
	if global.Get("global") == nil {
		r.Check(global.Set("global", global))
	}
	define("process", false, func() goja.Value { return p.core("process") })
	define("console", false, func() goja.Value { return p.core("console") })
	for i := range globals {
		group := &globals[i]
		for name := range strings.FieldsSeq(group.names) {
			define(name, group.enumerable, func() goja.Value { return r.Require(group.script).ToObject(r.VM).Get(name) })
		}
	}
	engine.Install(r)
}
