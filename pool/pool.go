// Package pool keeps a bounded number of prepared runtimes, for servers.
//
// A runtime is closed, and another prepared, when a call into it was cut short, when a use leaves
// work pending on its event loop, or when [cjs.Registry.Invalidate] names a file that it loaded or read.
package pool

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/jackc/puddle/v2"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/fscache"
)

// Config describes a Pool's runtimes.
type Config struct {
	// Size is the most runtimes that exist at once. The default is [runtime.GOMAXPROCS].
	Size int
	// Prepare sets up a new runtime: call node.Enable, and load what every use needs. It may be nil.
	// Its context ends when the Pool is closed, since the runtime may outlast the use that asked for it.
	// Add a deadline, or a script that never returns keeps its place in the Pool.
	//
	// The Pool then runs the callbacks that are ready, and fails the preparation if one throws or
	// a rejection is unhandled. The timers and holds that are left stay with the runtime from use to use.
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
	members  *puddle.Pool[*member]
	author   fscache.Author // of what scripts write while they are prepared

	open    context.Context
	close   context.CancelFunc
	mu      sync.Mutex // orders the start of a refill before Close's wait
	refills sync.WaitGroup

	started, prepared atomic.Int64 // preparations
}

// A member is one runtime of a Pool.
type member struct {
	loader *cjs.Loader
	number int64 // among the preparations started
}

// A lease is a member that is out of the Pool until it is released or retired.
type lease = puddle.Resource[*member]

// New returns a Pool that prepares runtimes as they are needed.
func New(registry *cjs.Registry, config Config) *Pool {
	if config.Size <= 0 {
		config.Size = runtime.GOMAXPROCS(0)
	}
	p := &Pool{registry: registry, config: config, author: fscache.NewAuthor()}
	p.open, p.close = context.WithCancel(context.Background())
	// This fails only for a size below one.
	p.members, _ = puddle.NewPool(&puddle.Config[*member]{Constructor: p.prepare, Destructor: (*member).close, MaxSize: int32(min(config.Size, math.MaxInt32))})
	return p
}

// Use calls use with a runtime, once one is free or ctx has ended. Pass ctx on to the Loader's
// methods, and keep neither the Loader nor its values after use returns.
// Use then finishes the writes that scripts have under way, and also returns any that failed unheard.
func (p *Pool) Use(ctx context.Context, use func(*cjs.Loader) error) error {
	held, err := p.acquire(ctx)
	if err != nil {
		return err
	}
	m, why := held.Value(), interrupted // stays so if use panics
	defer func() { p.release(held, why) }()
	err = use(m.loader)
	if platform := m.host().Platform(); platform != nil && !m.loader.Interrupted() {
		err = joined(err, platform.FinishWrites(ctx))
	}
	why = p.afterUse(ctx, m, err)
	if platform := m.host().Platform(); platform != nil && why != keep {
		err = joined(err, platform.Retire())
	}
	return err
}

// joined is errors.Join, but leaves a lone error as it is.
func joined(first, second error) error {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	return errors.Join(first, second)
}

func (p *Pool) acquire(ctx context.Context) (*lease, error) {
	before := p.started.Load()
	for {
		held, err := p.members.Acquire(ctx)
		if errors.Is(err, puddle.ErrClosedPool) {
			return nil, ErrClosed
		} else if err != nil {
			return nil, err
		}
		why := p.beforeUse(held.Value(), before)
		if why == keep {
			return held, nil
		}
		p.release(held, why)
	}
}

// Close waits for the uses in progress, and closes every runtime.
func (p *Pool) Close() {
	p.mu.Lock()
	p.close()
	p.mu.Unlock()
	p.members.Close()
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
	stat := p.members.Stat()
	return Stats{
		InUse: int(stat.AcquiredResources()), Idle: int(stat.IdleResources()),
		Preparing: int(stat.ConstructingResources()), Prepared: p.prepared.Load(),
	}
}
