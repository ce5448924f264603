// Package pool keeps a bounded number of prepared runtimes, for servers.
//
// A runtime is closed, and another prepared, when a call into it was cut short, when a use leaves
// work pending on its event loop, when it reaches a limit of the [Config],
// or when [cjs.Registry.Invalidate] names a file that it loaded or read.
package pool

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/puddle/v2"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/exported"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/seam"
)

// Config describes a Pool's runtimes.
type Config struct {
	// Size is the most runtimes that exist at once. The default is [runtime.GOMAXPROCS].
	// Under web.Handler, as many again may be finishing their last requests.
	Size int
	// Prepare sets up a new runtime: call node.Enable, and load what every use needs. It may be nil.
	// Its context ends when the Pool is closed, since the runtime may outlast the use that asked for it.
	// Add a deadline, or a script that never returns keeps its place in the Pool.
	//
	// The Pool then runs the callbacks that are ready, and fails the preparation if one throws or
	// a rejection is unhandled. The timers and holds that are left stay with the runtime from use to use.
	//
	// After two failures in a row, uses get the last error until [cjs.Registry.Invalidate] is called,
	// or for a pause that grows from 100 ms to 5 s.
	Prepare func(context.Context, *cjs.Loader) error
	// Fresh gives each use a runtime that nothing has used, and prepares the next in the background.
	// Without it, whatever one use leaves in a global or a module is there for the next.
	Fresh bool
	// Options are given to [cjs.Registry.Enable].
	Options []cjs.LoaderOption

	// MaxUses retires a runtime after so many uses. Zero is no limit.
	MaxUses int
	// MaxAge retires a runtime of that age when it is next lent or returned. Zero is no limit.
	MaxAge time.Duration
	// KeepLastGood retires a runtime that is [Outdated], [Spent] or [Expired] only once its successor is prepared, so
	// that it serves on while an edit is broken. Meanwhile both exist, beyond Size. It has no effect with Fresh.
	KeepLastGood bool

	// OnRetire is told why a runtime was closed, unless [Pool.Close] did that.
	// Like OnPrepareError it may be nil, is called from any goroutine, and must not wait for the Pool.
	OnRetire func(Reason)
	// OnPrepareError is told of each preparation that fails, whether or not a use gets the error.
	OnPrepareError func(error)
}

// ErrClosed is what [Pool.Use] returns after [Pool.Close].
var ErrClosed = errors.New("pool: closed")

// A Pool is safe for concurrent use.
type Pool struct {
	registry *cjs.Registry
	config   Config
	members  *puddle.Pool[*member]
	author   fscache.Author // of what scripts write while they are prepared

	open       context.Context
	close      context.CancelFunc
	background sync.WaitGroup

	mu      sync.Mutex // also orders the start of background work before Close's wait
	retired map[Reason]int64

	failures breaker
	returns  broadcast // of a member or its place

	started, prepared, failed atomic.Int64 // preparations
	living                    atomic.Int64 // members
	demand                    atomic.Int64 // uses in progress, with those that wait
	placeless                 atomic.Int64 // uses whose member has vacated
	waits, waited             atomic.Int64
}

// A member is one runtime of a Pool.
type member struct {
	loader  *cjs.Loader
	number  int64 // among the preparations started
	ready   time.Time
	uses    int
	vacated Reason // why it gave up its place while still in use

	modules exported.Modules
}

// A lease is a member that is out of the Pool until it is released or retired.
type lease = puddle.Resource[*member]

// New returns a Pool that prepares runtimes as they are needed.
func New(registry *cjs.Registry, config Config) *Pool {
	if config.Size <= 0 {
		config.Size = runtime.GOMAXPROCS(0)
	}
	config.KeepLastGood = config.KeepLastGood && !config.Fresh
	p := &Pool{registry: registry, config: config, retired: map[Reason]int64{}, author: fscache.NewAuthor()}
	p.open, p.close = context.WithCancel(context.Background())
	// This fails only for a size below one.
	p.members, _ = puddle.NewPool(&puddle.Config[*member]{Constructor: p.prepare, Destructor: (*member).close, MaxSize: int32(min(config.Size, math.MaxInt32))})
	return p
}

// Use calls use with a runtime, once one is free or ctx has ended. Pass ctx on to the Loader's
// methods, and keep neither the Loader nor its values after use returns.
// Use then finishes the writes that scripts have under way, and also returns any that failed unheard.
func (p *Pool) Use(ctx context.Context, use func(*cjs.Loader) error) error {
	return p.lend(ctx, func(m *member) error { return use(m.loader) })
}

func (p *Pool) lend(ctx context.Context, use func(*member) error) error {
	defer p.demand.Add(-1)
	held, err := p.acquire(ctx, p.demand.Add(1) > int64(p.config.Size))
	if err != nil {
		return err
	}
	m, why := held.Value(), Interrupted // stays so if use panics
	defer func() {
		if m.vacated != keep {
			p.retireVacated(m)
		} else {
			p.release(held, why)
		}
	}()
	m.uses++
	if shared := seam.LeaseOf(ctx); shared != nil {
		*shared = sharedLease{p, m, held}
	}
	err = use(m)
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

// Close waits for the uses in progress, and closes every runtime.
func (p *Pool) Close() {
	p.mu.Lock()
	p.close()
	p.mu.Unlock()
	p.members.Close()
	p.background.Wait()
}
