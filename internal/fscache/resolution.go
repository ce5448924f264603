package fscache

import (
	"context"
	"strings"

	"github.com/cjs/cjs/internal/corenames"
)

// Request is the key of a resolution: files in one folder get the same one.
type Request struct {
	Dir, Specifier string
	Import         bool // by the rules of import, not of require
}

// Resolution is where a request leads, with the paths that this rests on. It is immutable.
type Resolution struct {
	Request    string
	Filename   string // or a built-in module's canonical name; "" for a failure
	Suffix     string // an import's query and fragment
	Builtin    bool
	FromScript bool // a patch or a hook chose it, so it need not be a real path

	probes []probe
	scope  *Scope
}

// ScriptName is the result as Node spells it: a built-in module keeps the prefix it was asked with.
func (r *Resolution) ScriptName() string {
	if r.Builtin && strings.HasPrefix(r.Request, corenames.Prefix) {
		return r.Request
	}
	return r.Filename
}

// Resolve returns the kept resolution of a request, or has find search for it. A failure has a Resolution too.
func (c *Cache) Resolve(ctx context.Context, request Request, find func(*Search) (filename string)) (*Resolution, error) {
	if found, ok := c.resolutions.Get(request); ok {
		if c.Trace != nil {
			c.Trace(request, found.Filename, "remembered")
		}
		return found, nil
	}
	return c.resolutions.Do(ctx, request, func() (*Resolution, int64, error) {
		s := c.NewSearch(ctx, request)
		found, err := s.Finish(find(s))
		return found, s.cost(s.probes), err
	})
}

// ScopeOf returns the package that a folder belongs to.
func (c *Cache) ScopeOf(ctx context.Context, dir string) (*Scope, error) {
	if found, ok := c.scopes.Get(dir); ok {
		return found, nil
	}
	s := c.NewSearch(ctx, Request{Dir: dir})
	s.Untraced = true
	s.EnclosingPackage(dir)
	return s.scope, s.Failure
}
