package realm

import (
	"io/fs"
	"path"
	"strings"

	"github.com/dop251/goja"
)

// Bindings are the Go functions of one folder.
type Bindings map[string]func(goja.FunctionCall) goja.Value

// A Library is folders of CommonJS scripts, which require each other by relative paths. "./native" stands for
// a folder's Go functions. They reach a core module as "node:stream", and a script of one as "node:internal/errors/check".
type Library struct {
	Scripts fs.ReadFileFS
	// Natives returns the function that makes a folder's bindings, or nil.
	Natives func(folder string) func(*Realm) Bindings
}

// Add gives the Realm another package's library, whose scripts then go by "NAME:folder/file.js".
// It reports false if the name is taken.
func (r *Realm) Add(name string, library Library) bool {
	if _, taken := r.libraries[name]; taken {
		return false
	}
	if r.libraries == nil {
		r.libraries = map[string]Library{}
	}
	r.libraries[name] = library
	return true
}

// Has reports whether Add was given a library of that name.
func (r *Realm) Has(library string) bool {
	_, added := r.libraries[library]
	return added
}

// Require returns the exports of a script such as "buffer/index.js", or of the bindings
// such as "buffer/native.js". It loads them on first use, and throws if that fails.
func (r *Realm) Require(script string) goja.Value {
	if module := r.modules[script]; module != nil {
		return module.Get("exports")
	}
	if r.modules == nil {
		r.modules = map[string]*goja.Object{}
	}
	module, exports, finished := r.VM.NewObject(), r.VM.NewObject(), false
	r.Check(module.Set("exports", exports))
	r.modules[script] = module
	// Node's core modules take no time to load, so ours must not reorder timers.
	resume := r.Loop.Pause()
	defer func() {
		if resume(); !finished {
			delete(r.modules, script)
		}
	}()
	library, _, file := r.locate(script)
	if folder, ok := strings.CutSuffix(file, "/native.js"); ok {
		for name, function := range library.Natives(folder)(r) {
			r.Check(exports.Set(name, r.NewFunction(name, function)))
		}
	} else {
		r.run(script, module, exports)
	}
	finished = true
	return module.Get("exports")
}

// Loaded reports whether Require has been called for script.
func (r *Realm) Loaded(script string) bool { return r.modules[script] != nil }

// locate splits a script's name into that of its library, with the colon, and its file.
func (r *Realm) locate(script string) (library Library, prefix, file string) {
	if name, file, ok := strings.Cut(script, ":"); ok {
		return r.libraries[name], name + ":", file
	}
	return r.Core, "", script
}

func (r *Realm) run(script string, module, exports *goja.Object) {
	library, prefix, file := r.locate(script)
	body, err := r.Host.Embedded("node:internal/"+script, func() (string, error) {
		source, err := library.Scripts.ReadFile(file)
		return string(source), err
	}, "exports", "require", "module")
	r.Check(err)
	require := r.NewFunction("require", func(call goja.FunctionCall) goja.Value {
		request := call.Argument(0).String()
		if target, ok := strings.CutPrefix(request, "node:internal/"); ok {
			return r.Require(scriptFile(target))
		}
		if name, ok := strings.CutPrefix(request, "node:"); ok {
			return r.Host.Platform().Core(name)
		}
		return r.Require(prefix + scriptFile(path.Join(path.Dir(file), request)))
	})
	_, err = body(exports, exports, require, module)
	r.Check(err)
}

func scriptFile(target string) string {
	if !strings.Contains(target, "/") {
		target += "/index"
	}
	return strings.TrimSuffix(target, ".js") + ".js"
}
