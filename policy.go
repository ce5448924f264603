package cjs

import (
	"path"
	"slices"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/moduleapi"
)

// Access is a module about to be handed over, as [WithPolicy] sees it.
type Access struct {
	// Request is what was asked for, as written.
	Request string
	// Filename is the file's real path, or the name of a built-in module: "fs" for "node:fs" too.
	Filename string
	// Builtin is true for core modules and modules written in Go.
	Builtin bool
	// From is the file that asked, or "" for the host and the global require. A script can pose
	// as another file or as the host, so a policy for untrusted scripts must go by Filename.
	From string
}

// WithPolicy asks allow before each require, import and require.resolve succeeds, cached or not.
// An error refuses it with the code ERR_ACCESS_DENIED. If there are several policies, all must agree.
// allow runs on the runtime's goroutine.
func WithPolicy(allow func(Access) error) LoaderOption {
	return loaderOption{apply: func(c *loaderConfig) { c.policies = append(slices.Clip(c.policies), allow) }}
}

// accept takes a resolution for parent: it notes the dependency, and asks the policies.
func (l *Loader) accept(parent *moduleapi.Module, found *fscache.Resolution) error {
	l.dependOn(parent, found)
	return l.allow(parent, found)
}

// allow asks the policies about a resolution.
func (l *Loader) allow(parent *moduleapi.Module, found *fscache.Resolution) error {
	if len(l.policies) == 0 {
		return nil
	}
	access := Access{Request: found.Request, Filename: found.Filename, Builtin: found.Builtin, From: parent.Name()}
	if found.FromScript && !found.Builtin {
		// A script chose this name, and may have spelled it with links or "..".
		name := files.Join(l.dir, found.Filename)
		kind, _, err := l.registry.files.Stat(name)
		if kind != files.Absent || path.IsAbs(found.Filename) && err == nil {
			access.Filename, _, err = l.registry.files.RealPath(name)
		}
		if err != nil && !files.IsAbsent(err) {
			return fscache.StorageFault(err)
		}
	}
	for _, policy := range l.policies {
		if err := policy(access); err != nil {
			denied := fault.New(fault.Error, "ERR_ACCESS_DENIED", "Access to '%s' is denied: %v", found.Request, err)
			denied.Cause, denied.Request, denied.RequireStack = err, found.Request, parent.RequireStack()
			return denied
		}
	}
	return nil
}

// admit is allow for a file that is about to be read, which a script can bring
// about without a require: by module.load, or by calling an extension's handler.
func (m *Module) admit(filename string) error {
	if found := m.load.found; len(m.loader.policies) == 0 || found != nil && found.Filename == filename {
		return nil
	}
	return m.loader.allow(m.state.Parent(), &fscache.Resolution{Request: filename, Filename: filename, FromScript: true})
}
