package node

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal"
	"github.com/cjs/cjs/node/internal/asynchooks"
	"github.com/cjs/cjs/node/internal/buffer"
	"github.com/cjs/cjs/node/internal/crypto"
	"github.com/cjs/cjs/node/internal/engine"
	nodefs "github.com/cjs/cjs/node/internal/fs"
	"github.com/cjs/cjs/node/internal/leftout"
	"github.com/cjs/cjs/node/internal/net"
	"github.com/cjs/cjs/node/internal/os"
	"github.com/cjs/cjs/node/internal/process"
	"github.com/cjs/cjs/node/internal/timers"
	"github.com/cjs/cjs/node/internal/url"
	"github.com/cjs/cjs/node/internal/util"
	"github.com/cjs/cjs/node/internal/vm"
	"github.com/cjs/cjs/node/internal/zlib"
)

func natives(folder string) func(*realm.Realm) realm.Bindings {
	return map[string]func(*realm.Realm) realm.Bindings{
		"asynchooks": asynchooks.Bindings,
		"buffer":     buffer.Bindings,
		"crypto":     crypto.Bindings,
		"engine":     engine.Bindings,
		"fs":         nodefs.Bindings,
		"net":        net.Bindings,
		"os":         os.Bindings,
		"process":    process.Bindings,
		"timers":     timers.Bindings,
		"url":        url.Bindings,
		"util":       util.Bindings,
		"vm":         vm.Bindings,
		"zlib":       zlib.Bindings,
	}[folder]
}

func withoutAlias(name string) string {
	if name == "sys" {
		return "util"
	}
	return name
}

// scriptOf returns where a core module's script would be: "fs/promises" is fs/promises.js,
// and "async_hooks" is asynchooks/index.js.
func scriptOf(name string) string {
	if name = strings.ReplaceAll(strings.TrimPrefix(withoutAlias(name), "node:"), "_", ""); !strings.Contains(name, "/") {
		name += "/index"
	}
	return name + ".js"
}

func hasScript(name string) bool {
	_, err := fs.Stat(internal.Scripts, scriptOf(name))
	return err == nil
}

// isLeftOut also counts the modules whose script has only constants and a few helpers.
func isLeftOut(name string) bool {
	return !hasScript(name) && name != "module" || slices.Contains([]string{"cluster", "dns", "dns/promises", "http", "https", "net", "v8", "worker_threads"}, name)
}

// core returns a core module's exports, with the host's extensions.
func (p *Process) core(name string) *goja.Object {
	name = withoutAlias(name)
	exports := p.cores[name]
	if exports == nil {
		exports = p.build(name)
	}
	if len(p.extensions) > 0 {
		p.applyExtensions(name, exports)
	}
	return exports
}

// build loads a core module. One that has no script is left out, and loads all the same.
func (p *Process) build(name string) *goja.Object {
	exports := p.realm.VM.NewObject()
	if hasScript(name) {
		exports = p.realm.Require(scriptOf(name)).ToObject(p.realm.VM)
	}
	leftout.Complete(p.realm, name, exports)
	if name == "dns" {
		p.core("dns/promises") // which is dns.promises, and needs its stand-ins too
	}
	p.realm.CoreNames = append(p.realm.CoreNames, name)
	if p.cores == nil {
		p.cores = map[string]*goja.Object{}
	}
	if p.cores[name] = exports; name == "fs" {
		p.readFile = exports.Get("readFileSync")
	}
	return exports
}

func (p *Process) patchedReadFile() goja.Callable {
	if p.readFile == nil {
		return nil
	}
	exports := p.cores["fs"]
	current := exports.Get("readFileSync")
	if current == p.readFile {
		return nil
	}
	read := p.realm.Function(current)
	return func(_ goja.Value, arguments ...goja.Value) (goja.Value, error) { return read(exports, arguments...) }
}
