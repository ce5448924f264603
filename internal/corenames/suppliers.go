package corenames

import (
	"fmt"
	"slices"
	"strings"
)

// A Supplier is the package of this module that gives scripts a global or a core module. "" is none.
type Supplier string

// The suppliers.
const (
	Node Supplier = "node"
	Web  Supplier = "web"
	Intl Supplier = "intl"
	Wasm Supplier = "wasm"
)

// Suppliers returns them all, each after those that it rests on.
func Suppliers() []Supplier { return []Supplier{Node, Web, Intl, Wasm} }

// supplies is the one table of who supplies what. Names are separated by spaces.
var supplies = [...]struct {
	supplier Supplier
	globals  string
	modules  string // core modules, or single members of them
}{
	{supplier: Node, globals: `AbortController AbortSignal Blob BroadcastChannel Buffer ByteLengthQueuingStrategy CountQueuingStrategy CustomEvent
		DOMException Event EventTarget File FinalizationRegistry MessageChannel MessageEvent MessagePort PerformanceEntry PerformanceMark
		PerformanceMeasure PerformanceObserver Performance PerformanceObserverEntryList PerformanceResourceTiming
		ReadableStream ReadableStreamDefaultController ReadableStreamDefaultReader TextDecoder
		TextDecoderStream TextEncoder TextEncoderStream TransformStream TransformStreamDefaultController URL URLSearchParams WeakRef
		WritableStream WritableStreamDefaultController WritableStreamDefaultWriter atob btoa clearImmediate clearInterval clearTimeout
		console crypto global performance process queueMicrotask setImmediate setInterval setTimeout structuredClone
		Crypto CryptoKey SubtleCrypto
		CompressionStream DecompressionStream ReadableByteStreamController ReadableStreamBYOBReader ReadableStreamBYOBRequest`},
	{supplier: Web, globals: "CloseEvent ErrorEvent FormData Headers Navigator Request Response URLPattern WebSocket fetch navigator", modules: "http https url.URLPattern"},
	{supplier: Intl, globals: "Intl"},
	{supplier: Wasm, globals: "WebAssembly"},
}

// SupplierOfGlobal returns the package that defines a global.
func SupplierOfGlobal(name string) Supplier {
	for _, row := range supplies {
		if slices.Contains(strings.Fields(row.globals), name) {
			return row.supplier
		}
	}
	return ""
}

// SupplierOfLeftOut returns the package that fills in a module or a member that node leaves out, such as "https" or "http.request".
func SupplierOfLeftOut(name string) Supplier {
	for _, row := range supplies {
		for supplied := range strings.FieldsSeq(row.modules) {
			if name == supplied || strings.HasPrefix(name, supplied+".") {
				return row.supplier
			}
		}
	}
	return ""
}

// LocaleArgument returns which argument names the locale, if a built-in method needs Intl for any but en-US.
func LocaleArgument(method string) (index int, ok bool) {
	switch method {
	case "toLocaleString", "toLocaleDateString", "toLocaleTimeString", "toLocaleLowerCase", "toLocaleUpperCase":
		return 0, true
	case "localeCompare":
		return 1, true
	}
	return 0, false
}

// Call names the function that turns the package on.
func (s Supplier) Call() string { return string(s) + ".Enable" }

// Hint says how to get something that the package supplies. It is "" if there is no package.
func (s Supplier) Hint(what string) string {
	if s == "" {
		return ""
	}
	order := ""
	if s == Web {
		order = ", after " + Node.Call()
	}
	return fmt.Sprintf("The %s package supplies %s. Call %s from github.com/cjs/cjs/%[1]s%[4]s.", s, what, s.Call(), order)
}
