// Package programs compiles sources once for all of a Registry's runtimes.
// A program's key is its filename, content and format, so it is never stale.
package programs

import (
	"context"
	"crypto/sha256"
	"sync"
	"sync/atomic"

	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// Config is all that decides how a source compiles.
type Config struct {
	Engine                 seam.Engine // nil without esm.Support
	SyntaxDepth, JSONDepth int
}

// A Compiler is safe for concurrent use.
type Compiler struct {
	Config
	Hits, Compiles atomic.Int64

	shared   *memo.Table[key, *seam.Unit]
	index    fscache.Index
	embedded sync.Map // name to func() (*syntax.Script, error)
}

type key struct {
	filename string
	format   seam.Format
	digest   [sha256.Size]byte // of the text
}

// New returns a Compiler that draws on budget.
func New(config Config, budget *memo.Budget) *Compiler {
	return &Compiler{Config: config, shared: memo.NewTable[key, *seam.Unit](budget)}
}

// Shared returns the program for a source whose text has that digest, and whether it was this call that compiled it.
func (c *Compiler) Shared(ctx context.Context, source seam.Source, digest [sha256.Size]byte) (compiled *seam.Unit, fresh bool, err error) {
	key := key{source.Filename, source.Format, digest}
	if compiled, ok := c.shared.Get(key); ok {
		c.Hits.Add(1)
		return compiled, false, nil
	}
	compiled, err = c.shared.Do(ctx, key, func() (*seam.Unit, int64, error) {
		c.Compiles.Add(1)
		fresh = true
		compiled, err := c.Build(source, nil)
		if err != nil {
			return compiled, 0, err
		}
		return compiled, sizeOf(source, compiled), nil
	})
	return compiled, fresh, err
}

// Forget frees the programs of files that have changed.
func (c *Compiler) Forget(changed fscache.Changes) {
	list := func(paths fscache.Paths) { c.shared.Each(func(key key, _ *seam.Unit) { paths.Add(key.filename) }) }
	if !c.index.Excludes(changed, list, c.shared) {
		c.shared.DeleteFunc(func(key key, _ *seam.Unit) bool { return changed.Cover(key.filename) })
	}
}

// Embedded compiles one of this module's own scripts as a function's body, once and for good.
func (c *Compiler) Embedded(name string, body func() (string, error), parameters ...string) (*syntax.Script, error) {
	compile, ok := c.embedded.Load(name)
	if !ok {
		compile, _ = c.embedded.LoadOrStore(name, sync.OnceValues(func() (*syntax.Script, error) {
			source, err := body()
			if err != nil {
				return nil, err
			}
			const depth = 5_000 // the host's limit is for its own files
			return syntax.CompileFunction(name, source, syntax.Options{MaxDepth: depth, Internal: true}, parameters...)
		}))
	}
	return compile.(func() (*syntax.Script, error))()
}
