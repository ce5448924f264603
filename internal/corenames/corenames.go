// Package corenames knows the names of Node's core modules, whether or not anything supplies them.
package corenames

import (
	"slices"
	"strings"
)

// Prefix may precede any core module's name, and must precede some.
const Prefix = "node:"

// names is Node 26's module.builtinModules.
var names = [...]string{
	"_http_agent", "_http_client", "_http_common", "_http_incoming", "_http_outgoing", "_http_server", "_tls_common", "_tls_wrap",
	"assert", "assert/strict", "async_hooks", "buffer", "child_process", "cluster", "console", "constants", "crypto", "dgram",
	"diagnostics_channel", "dns", "dns/promises", "domain", "events", "fs", "fs/promises", "http", "http2", "https", "inspector",
	"inspector/promises", "module", "net", "os", "path", "path/posix", "path/win32", "perf_hooks", "process", "punycode",
	"querystring", "readline", "readline/promises", "repl", "stream", "stream/consumers", "stream/promises", "stream/web",
	"string_decoder", "sys", "timers", "timers/promises", "tls", "trace_events", "tty", "url", "util", "util/types", "v8", "vm",
	"wasi", "worker_threads", "zlib",
}

var prefixedOnly = [...]string{"node:ffi", "node:sea", "node:sqlite", "node:test", "node:test/reporters"}

// All returns every name in its canonical form.
func All() []string { return slices.Concat(names[:], prefixedOnly[:]) }

// Canonical returns the name of the core module that request asks for: without
// the prefix, unless that module answers only to it.
func Canonical(request string) (name string, ok bool) {
	if request == "" || request[0] == '.' || request[0] == '/' {
		return "", false
	}
	name = strings.TrimPrefix(request, Prefix)
	if _, ok := slices.BinarySearch(names[:], name); ok {
		return name, true
	}
	if slices.Contains(prefixedOnly[:], request) {
		return request, true
	}
	return "", false
}

// URL returns the "node:" URL of a built-in module.
func URL(name string) string { return Prefix + strings.TrimPrefix(name, Prefix) }
