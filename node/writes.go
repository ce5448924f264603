package node

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

// Shutdown is [Process.Close] for a host that lets scripts write. Until ctx ends, it first runs the callbacks
// of the writes under way, so that a pipe or a chain of writes gets to its end. It runs no timers.
// It returns what those callbacks leave uncaught, and ERR_WRITE_LOST for data that did not reach its file.
func (p *Process) Shutdown(ctx context.Context) error {
	err := p.finishWrites(ctx)
	return joined(err, p.retire())
}

// retire closes the Process, and returns the writes that were lost.
func (p *Process) retire() error {
	p.close()
	return p.takeLost()
}

// finishWrites runs the callbacks of input and output, if a script is writing, until there are none.
func (p *Process) finishWrites(ctx context.Context) error {
	files := p.realm.Files
	if files == nil {
		return nil
	}
	files.CloseDropped()
	var err error
	if files.Writing() {
		err = p.loop.RunPosted(ctx)
	}
	return joined(err, p.takeLost())
}

// forceWrites makes the changes that are pending, and calls no one back. The loop must not run again.
func (p *Process) forceWrites(ctx context.Context) {
	r := p.realm
	if r.Files == nil || !r.Files.Pending() {
		return
	}
	var lost error
	err := r.Loader.Do(ctx, func() error {
		failures, err := p.callScript("fs/pending.js", "finish")
		if err == nil && failures.String() != "" {
			lost = errors.New(failures.String())
		}
		return err
	})
	if err = joined(err, lost); err != nil {
		r.Lost = append(r.Lost, err)
	}
}

func (p *Process) close() {
	p.loop.Stop(p.realm.Host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "The Process is closed")))
	defer ecma.State[ecma.Closing](ecma.RealmOf(p.realm.Loader.Runtime())).Run()
	defer p.realm.Close()
	if files := p.realm.Files; files != nil && files.Pending() {
		// A script can have put an endless loop into a built-in that the writing uses.
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		p.forceWrites(ctx)
	}
}

// takeLost returns the failed writes that neither a script nor the host has heard of, or nil.
func (p *Process) takeLost() error {
	cause := errors.Join(p.realm.Lost...)
	if p.realm.Lost = nil; cause == nil {
		return nil
	}
	return p.realm.Host.Error(&fault.Fault{Class: fault.Error, Code: "ERR_WRITE_LOST", Message: fmt.Sprintf("A write was not completed: %v", cause), Cause: cause})
}

// joined is errors.Join, but leaves a lone error as it is.
func joined(first, second error) error {
	switch {
	case second == nil:
		return first
	case first == nil:
		return second
	}
	return errors.Join(first, second)
}
