package cjs

import (
	"path"
	"slices"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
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

// allow asks the policies about a resolution.
func (l *Loader) allow(found *resolution, parent *Module) error {
	if len(l.policies) == 0 {
		return nil
	}
	access := Access{Request: found.request, Filename: found.filename, Builtin: found.builtin, From: parent.visibleName()}
	if found.invented && !found.builtin {
		// A script chose this name, and may have spelled it with links or "..".
		name := files.Join(l.dir, found.filename)
		kind, _, err := l.registry.files.Stat(name)
		if kind != files.Absent || path.IsAbs(found.filename) && err == nil {
			access.Filename, _, err = l.registry.files.RealPath(name)
		}
		if err != nil && !files.IsAbsent(err) {
			return storageFault(err)
		}
	}
	for _, policy := range l.policies {
		if err := policy(access); err != nil {
			denied := fault.New(fault.Error, "ERR_ACCESS_DENIED", "Access to '%s' is denied: %v", found.request, err)
			denied.Cause, denied.Request, denied.RequireStack = err, found.request, parent.requireStack()
			return denied
		}
	}
	return nil
}

// admit is allow for a file that is about to be read, which a script can bring
// about without a require: by module.load, or by calling an extension's handler.
func (l *Loader) admit(m *Module, filename string) error {
	if len(l.policies) == 0 || l.admitted == filename {
		return nil
	}
	return l.allow(&resolution{request: filename, filename: filename, invented: true}, m.parentModule())
}
