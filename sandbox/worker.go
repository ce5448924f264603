package sandbox

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cjs/cjs/sandbox/internal/remotecall"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

const (
	// grace is the time between an interrupt and a kill.
	grace = 100 * time.Millisecond
	// exitTimeout is how long a worker may outlast its connection.
	exitTimeout = time.Second
)

var errWriting = errors.New("sandbox: writing the output")

// A worker is the parent's side of one child process.
type worker struct {
	box         *Sandbox
	host        *remotecall.Host
	conn        *rpc.Conn
	protections Protections

	life    context.Context // its end kills the process, and its cause is the reason
	end     context.CancelCauseFunc
	running sync.WaitGroup

	printed atomic.Int64 // bytes, in this call
}

func (w *worker) usable() bool { return w.life.Err() == nil && w.conn.Err() == nil }

// supervise runs use under the limits of one call, and reports whether w is fit for another.
func (w *worker) supervise(ctx context.Context, use func(*worker) error) (fit bool, err error) {
	w.printed.Store(0)
	// The connection sends the interrupt. This is for a worker that does not even read it.
	stop := context.AfterFunc(ctx, func() {
		time.AfterFunc(grace, func() { w.end(fmt.Errorf("sandbox: the worker was killed: %w", ctx.Err())) })
	})
	err = use(w)
	inTime := stop()
	switch {
	case err == nil:
	case w.life.Err() != nil:
		err = context.Cause(w.life)
	case w.conn.Err() != nil:
		err = w.awaitExit()
	case errors.Is(err, rpc.ErrProtocol):
		err = fmt.Errorf("%w: %w", ErrProtocol, err)
		w.end(err)
	case !inTime && !errors.Is(err, ctx.Err()):
		err = fmt.Errorf("%w: %w", ctx.Err(), err)
	}
	if cause := context.Cause(w.life); errors.Is(cause, ErrOutput) || errors.Is(cause, errWriting) {
		err = cause // even if the reply came before the kill
	}
	return inTime && w.usable() && w.host.Fit(), err
}

// awaitExit returns why a worker whose connection has ended is gone.
func (w *worker) awaitExit() error {
	select {
	case <-w.life.Done():
	case <-time.After(exitTimeout):
		w.end(errHungUp)
	}
	return context.Cause(w.life)
}

// kill ends the process, and lets the write that is under way finish unless that is stuck.
func (w *worker) kill(cause error) {
	w.end(cause)
	select {
	case w.box.printing <- struct{}{}:
		<-w.box.printing
	case <-time.After(grace):
	}
}

func (w *worker) close() {
	w.kill(errRetired)
	w.running.Wait()
}

func (w *worker) print(_ context.Context, out output) (nothing, error) {
	config := &w.box.config
	select {
	case w.box.printing <- struct{}{}:
		defer func() { <-w.box.printing }()
	case <-w.life.Done():
	}
	if err := w.life.Err(); err != nil {
		return nothing{}, err
	}
	size := int64(len(out.Data))
	room := config.OutputLimit - (w.printed.Add(size) - size)
	to := config.Stdout
	if out.Stderr {
		to = config.Stderr
	}
	if to != nil && room > 0 {
		if _, err := to.Write(out.Data[:min(size, room)]); err != nil {
			w.end(fmt.Errorf("%w: %w", errWriting, err))
		}
	}
	if size > room {
		w.end(fmt.Errorf("%w: %d bytes", ErrOutput, config.OutputLimit))
	}
	return nothing{}, w.life.Err()
}
