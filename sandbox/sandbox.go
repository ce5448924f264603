// Package sandbox runs code that you do not trust in child processes, under limits that always hold.
//
// The workers are the program's own binary: call [Main] first in main, then [Start] and [Call].
// A worker has no authority of its own. The parent serves it the files, output, HTTP and modules of the [Config].
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"runtime"

	"github.com/jackc/puddle/v2"
	"github.com/spf13/afero"

	"github.com/cjs/cjs/sandbox/internal/remotecall"
	"github.com/cjs/cjs/sandbox/internal/remotefs"
)

const (
	defaultMemory      = 512 << 20
	defaultOutputLimit = 16 << 20
)

// Config is what workers are granted. The zero value grants nothing.
type Config struct {
	// Fs is served as it is, so wrap it in [afero.NewReadOnlyFs] unless workers may write. Nil is empty.
	Fs afero.Fs
	// Modules are written in Go, each as for bind.Module. They run in the parent, from any goroutine,
	// and can be required once the setup has returned.
	Modules map[string]map[string]any
	// Transport makes the requests that a worker gives to [Transport], with the values of the call's context. Nil refuses them.
	Transport http.RoundTripper
	// Stdout and Stderr get what workers write to [os.Stdout] and [os.Stderr], one write at a time and before
	// the call returns. Each stream keeps its own order, but not its order with the other. Nil discards.
	Stdout, Stderr io.Writer

	// Memory is the most bytes that one worker may use, beyond what the program starts with. The default is 512 MiB.
	Memory int64
	// OutputLimit is the most bytes that one call may write to both streams together. The default is 16 MiB.
	OutputLimit int64
	// Workers is the most workers that exist at once. Each runs one call at a time, and keeps its globals
	// and modules for the next. The default is [runtime.GOMAXPROCS].
	Workers int
	// Require makes [Start] fail with [ErrUnprotected] unless these protections hold.
	Require Protections
}

// A Sandbox is a set of workers. It is safe for concurrent use.
type Sandbox struct {
	config      Config
	files       *remotefs.Shared
	workers     *puddle.Pool[*worker]
	protections Protections
	printing    chan struct{} // held while Stdout or Stderr is written

	open  context.Context
	close context.CancelCauseFunc
}

// Start starts the first worker and waits for its setup, whose failure it returns. Others start as they are needed.
// ctx bounds only this wait.
func Start(ctx context.Context, config Config) (*Sandbox, error) {
	if err := checkParent(); err != nil {
		return nil, err
	}
	if config.Memory < 0 || config.OutputLimit < 0 || config.Workers < 0 {
		return nil, errors.New("sandbox: Memory, OutputLimit and Workers cannot be negative")
	}
	config.Memory = cmp.Or(config.Memory, defaultMemory)
	config.OutputLimit = cmp.Or(config.OutputLimit, defaultOutputLimit)
	config.Workers = min(cmp.Or(config.Workers, runtime.GOMAXPROCS(0)), math.MaxInt32)
	if config.Fs == nil {
		config.Fs = afero.NewReadOnlyFs(afero.NewMemMapFs())
	}
	box := &Sandbox{config: config, files: remotefs.Share(config.Fs), printing: make(chan struct{}, 1)}
	box.open, box.close = context.WithCancelCause(context.Background())
	// This fails only for a size below one.
	box.workers, _ = puddle.NewPool(&puddle.Config[*worker]{
		Constructor: box.startWorker, Destructor: (*worker).close, MaxSize: int32(config.Workers),
	})
	held, err := box.workers.Acquire(ctx)
	if err != nil {
		box.Close()
		return nil, err
	}
	box.protections = held.Value().protections
	held.Release()
	return box, nil
}

// Call loads a module in a free worker and calls its function method, with the values of pool.Call.
// An empty method calls the module itself, or its default export.
//
// When ctx ends the script is interrupted, and its worker is killed if it has not stopped a moment later.
// The error then matches ctx's. A worker is replaced after that, after any other limit, and after a call that leaves work pending.
func Call[T any](ctx context.Context, box *Sandbox, request, method string, args ...any) (T, error) {
	var result, none T
	err := box.lend(ctx, func(w *worker) (err error) {
		result, err = remotecall.Call[T](ctx, w.host, w.conn, request, method, args)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

func (box *Sandbox) lend(ctx context.Context, use func(*worker) error) error {
	held, err := box.acquire(ctx)
	if err != nil {
		return err
	}
	w, fit := held.Value(), false // stays so if use panics
	defer func() {
		if fit {
			held.Release()
			return
		}
		w.kill(errRetired)
		held.Destroy()
	}()
	fit, err = w.supervise(ctx, use)
	return err
}

// acquire passes over the workers that have died while idle.
func (box *Sandbox) acquire(ctx context.Context) (*puddle.Resource[*worker], error) {
	for {
		held, err := box.workers.Acquire(ctx)
		switch {
		case err != nil && box.open.Err() != nil:
			return nil, ErrClosed
		case err != nil && errors.Is(err, ctx.Err()):
			return nil, fmt.Errorf("sandbox: waiting for a worker: %w", err)
		case err != nil:
			return nil, err
		case held.Value().usable():
			return held, nil
		}
		held.Destroy()
	}
}

// Protections returns what the system enforces on the workers.
func (box *Sandbox) Protections() Protections { return box.protections }

// Close kills the workers and waits for them to end. Calls in progress, and later ones, fail with [ErrClosed].
func (box *Sandbox) Close() {
	box.close(ErrClosed)
	box.workers.Close()
}
