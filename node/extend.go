package node

import (
	"maps"
	"path"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
)

// An extension changes a core module's exports.
type extension = func(exports *goja.Object) error

// Extend has extend change the exports of a core module, such as "crypto" or "node:fs/promises", in this runtime.
// What it sets takes the place of a member that is left out, and can be imported by name unless
// an ES module has imported that core module already. Set fails on a member that has only a getter:
// use [goja.Object.DefineDataProperty] there. A Go module of the same name is not affected.
//
// If a script has the module, extend runs at once and Extend returns its error. Otherwise it runs when the module
// is first asked for, after the extensions before it; its error is then thrown there, and the next require tries it again.
// Either way it runs as within [cjs.Loader.Do].
func (p *Process) Extend(name string, extend func(exports *goja.Object) error) error {
	r := p.realm
	canonical, ok := corenames.Canonical(name)
	switch {
	case !ok:
		return r.Host.Error(fault.New(fault.Error, "ERR_UNKNOWN_BUILTIN_MODULE", "Cannot extend '%s', which is not a core module", name).
			Hinting("Loader.Define adds a module of your own."))
	case extend == nil:
		return r.Host.Error(fault.New(fault.TypeError, "ERR_INVALID_ARG_TYPE", "Cannot extend '%s' with a nil function", name))
	}
	name = withoutAlias(canonical)
	if name != "module" && p.cores[name] == nil && p.cores[path.Dir(name)] == nil {
		if p.extensions == nil {
			p.extensions = map[string][]extension{}
		}
		p.extensions[name] = append(p.extensions[name], extend)
		return nil
	}
	return r.Loader.Do(r.Loader.Context(), func() error {
		if name != "module" {
			return extend(p.core(name))
		}
		exports, err := r.Host.Builtin(name) // this one is the Loader's own
		if err != nil {
			return err
		}
		return extend(exports.ToObject(r.VM))
	})
}

// applyExtensions runs those that wait for a module, and throws if one fails.
func (p *Process) applyExtensions(name string, exports *goja.Object) {
	// They are off the list while they run, since one may require the module that it extends.
	waiting := p.extensions[name]
	delete(p.extensions, name)
	defer func() {
		if len(waiting) > 0 {
			p.extensions[name] = waiting
		}
	}()
	for ; len(waiting) > 0; waiting = waiting[1:] {
		p.realm.Check(waiting[0](exports))
	}
	// Scripts reach "fs/promises" as fs.promises too.
	for _, other := range slices.Sorted(maps.Keys(p.extensions)) {
		if path.Dir(other) == name {
			p.core(other)
		}
	}
}

// BindPost returns a [Process.Post] whose tasks run in the async context of this moment, so that a callback
// finds in an AsyncLocalStorage what its caller had there. Call BindPost on the runtime's goroutine, as work begins.
// post may be called from any goroutine, any number of times. It takes [Process.Hold] to keep the event loop alive.
func (p *Process) BindPost() (post func(task func() error) bool) { return p.loop.BindPost() }

// OnClose has [Process.Close] call release once, on Close's goroutine, or calls it now if the Process is closed.
// The last to be added runs first. By then Post reports false, and release must not call scripts.
// process.exit does not close a Process.
func (p *Process) OnClose(release func()) { p.realm.OnClose(release) }
