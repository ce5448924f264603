// Package programs compiles sources once for all the runtimes of the Registries that share a Store.
// A program's key is its content, its format and the options that it was compiled with, so it is never stale.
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
	Engine                 seam.Engine // nil without esm.Support; comparable
	SyntaxDepth, JSONDepth int
}

// A Compiler is safe for concurrent use.
type Compiler struct {
	Config
	Hits, Compiles atomic.Int64

	store  *Store
	number int64                        // among those that use the store
	copies *memo.Table[key, *seam.Unit] // of the store's programs, by the whole filenames that they have here
	index  fscache.Index
}

// New returns a Compiler that keeps its programs in store, and draws on budget for those that it has to rename.
func New(config Config, store *Store, budget *memo.Budget) *Compiler {
	return &Compiler{Config: config, store: store, number: store.compilers.Add(1), copies: memo.NewTable[key, *seam.Unit](budget)}
}

// Shared returns the program for a source whose text has that digest, and whether it was this call that made it.
func (c *Compiler) Shared(ctx context.Context, source seam.Source, digest [sha256.Size]byte) (compiled *seam.Unit, fresh bool, err error) {
	byContent, byName := c.contentKey(source, digest), key{format: source.Format, digest: digest, name: source.Filename}
	first, found := c.store.originals.Get(byContent)
	if !found || first.filename != source.Filename {
		if compiled, ok := c.copies.Get(byName); ok {
			c.Hits.Add(1)
			return compiled, false, nil
		}
	}
	if found {
		c.Hits.Add(1)
	} else if first, err = c.store.originals.Do(ctx, byContent, func() (*original, int64, error) {
		fresh = true
		return c.compile(source)
	}); err != nil {
		return nil, fresh, err
	}
	if first.compiler != c.number && !first.lent.Load() {
		first.lent.Store(true)
	}
	if first.filename == source.Filename {
		return first.unit, fresh, nil
	}
	compiled, err = c.copies.Do(ctx, byName, func() (*seam.Unit, int64, error) {
		fresh = true
		// At its full size, since it may outlive the original.
		return renamed(first.unit, source.Filename), sizeOf(source, first.unit), nil
	})
	return compiled, fresh, err
}

func (c *Compiler) compile(source seam.Source) (*original, int64, error) {
	c.Compiles.Add(1)
	unit, err := c.Build(source, nil)
	if err != nil {
		return nil, 0, err
	}
	return &original{unit: unit, filename: source.Filename, compiler: c.number}, sizeOf(source, unit), nil
}

// Forget frees the programs of files that have changed, unless another Compiler uses them.
func (c *Compiler) Forget(changed fscache.Changes) {
	isOwn := func(first *original) bool { return first.compiler == c.number && !first.lent.Load() }
	list := func(paths fscache.Paths) {
		c.copies.Each(func(key key, _ *seam.Unit) { paths.Add(key.name) })
		c.store.originals.Each(func(_ key, first *original) {
			if isOwn(first) {
				paths.Add(first.filename)
			}
		})
	}
	if !c.index.Excludes(changed, list, c.copies, c.store.originals) {
		c.copies.DeleteFunc(func(key key, _ *seam.Unit) bool { return changed.Cover(key.name) })
		// DeleteFunc would also disown what the others are compiling.
		c.store.originals.Each(func(key key, first *original) {
			if isOwn(first) && changed.Cover(first.filename) {
				c.store.originals.Delete(key)
			}
		})
	}
}

// Embedded compiles one of this module's own scripts as a function's body, once and for good.
func (c *Compiler) Embedded(name string, body func() (string, error), parameters ...string) (*syntax.Script, error) {
	compile, ok := c.store.embedded.Load(name)
	if !ok {
		compile, _ = c.store.embedded.LoadOrStore(name, sync.OnceValues(func() (*syntax.Script, error) {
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
