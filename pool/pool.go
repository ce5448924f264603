// Package pool keeps a bounded number of prepared runtimes, for servers.
//
// A runtime is closed, and another prepared, when a call into it was cut short, when it comes
// back with work pending on its event loop, or when [cjs.Registry.Invalidate] names a file that it loaded.
package pool

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja"
	"github.com/jackc/puddle/v2"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
)

// Config describes a Pool's runtimes.
type Config struct {
	// Size is the most runtimes that exist at once. The default is [runtime.GOMAXPROCS].
	Size int
	// Prepare sets up a new runtime: call node.Enable, and load what every use needs. It may be nil.
	// Its context ends when the Pool is closed, since the runtime may outlast the use that asked for it.
	// Add a deadline, or a script that never returns keeps its place in the Pool.
	Prepare func(context.Context, *cjs.Loader) error
	// Fresh gives each use a runtime that nothing has used, and prepares the next in the background.
	// Without it, whatever one use leaves in a global or a module is there for the next.
	Fresh bool
	// Options are given to [cjs.Registry.Enable].
	Options []cjs.LoaderOption
}

// ErrClosed is what [Pool.Use] returns after [Pool.Close].
var ErrClosed = errors.New("pool: closed")

// A Pool is safe for concurrent use.
type Pool struct {
	registry *cjs.Registry
	config   Config
	runtimes *puddle.Pool[*cjs.Loader]

	open     context.Context
	close    context.CancelFunc
	mu       sync.Mutex // orders the start of a refill before Close's wait
	refills  sync.WaitGroup
	prepared atomic.Int64
}

// New returns a Pool that prepares runtimes as they are needed.
func New(registry *cjs.Registry, config Config) *Pool {
	if config.Size <= 0 {
		config.Size = runtime.GOMAXPROCS(0)
	}
	p := &Pool{registry: registry, config: config}
	p.open, p.close = context.WithCancel(context.Background())
	// This fails only for a size below one.
	p.runtimes, _ = puddle.NewPool(&puddle.Config[*cjs.Loader]{Constructor: p.prepare, Destructor: closeRuntime, MaxSize: int32(min(config.Size, math.MaxInt32))})
	return p
}

func (p *Pool) prepare(ctx context.Context) (loader *cjs.Loader, err error) {
	if loader, err = p.registry.Enable(goja.New(), p.config.Options...); err != nil {
		return nil, err
	}
	if p.config.Prepare != nil {
		// This is puddle's goroutine, where a panic would end the program.
		if err := seam.Of(loader).Pool().Recovering(func() error { return p.config.Prepare(ctx, loader) }); err != nil {
			closeRuntime(loader)
			return nil, err
		}
	}
	p.prepared.Add(1)
	return loader, nil
}

func closeRuntime(loader *cjs.Loader) {
	if platform := seam.Of(loader).Pool().Platform(); platform != nil {
		platform.Close()
	}
}

// Use calls use with a runtime, once one is free or ctx has ended. Pass ctx on to the Loader's
// methods, and keep neither the Loader nor its values after use returns.
func (p *Pool) Use(ctx context.Context, use func(*cjs.Loader) error) error {
	held, err := p.acquire(ctx)
	if err != nil {
		return err
	}
	returned := false
	defer func() {
		if returned && !p.config.Fresh && isReusable(held.Value()) {
			held.Release()
		} else {
			p.retire(held)
		}
	}()
	err = use(held.Value())
	returned = true
	return err
}

func (p *Pool) acquire(ctx context.Context) (*puddle.Resource[*cjs.Loader], error) {
	for {
		held, err := p.runtimes.Acquire(ctx)
		switch {
		case errors.Is(err, puddle.ErrClosedPool):
			return nil, ErrClosed
		case err != nil:
			return nil, err
		case !seam.Of(held.Value()).Pool().Outdated():
			return held, nil
		}
		p.retire(held)
	}
}

func isReusable(loader *cjs.Loader) bool {
	host := seam.Of(loader).Pool()
	return !host.Interrupted() && !host.Outdated() && (host.Platform() == nil || !host.Platform().Busy())
}

func (p *Pool) retire(held *puddle.Resource[*cjs.Loader]) {
	closeRuntime(held.Value())
	held.Hijack() // unlike Destroy, this frees the place before it returns
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.config.Fresh && p.open.Err() == nil {
		// If this fails, the next Use prepares a runtime itself and gets the error.
		p.refills.Go(func() { _ = p.runtimes.CreateResource(p.open) })
	}
}

// Close waits for the uses in progress, and closes every runtime.
func (p *Pool) Close() {
	p.mu.Lock()
	p.close()
	p.mu.Unlock()
	p.runtimes.Close()
	p.refills.Wait()
}

// Stats describes a Pool at one moment.
type Stats struct {
	InUse, Idle int
	Preparing   int
	Prepared    int64 // runtimes made so far
}

// Stats returns the current figures.
func (p *Pool) Stats() Stats {
	stat := p.runtimes.Stat()
	return Stats{
		InUse: int(stat.AcquiredResources()), Idle: int(stat.IdleResources()),
		Preparing: int(stat.ConstructingResources()), Prepared: p.prepared.Load(),
	}
}
