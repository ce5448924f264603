package seam

import (
	"context"
	"io"

	"github.com/dop251/goja"
)

// Output is where scripts print during the calls that have it in their context.
type Output struct{ Stdout, Stderr io.Writer }

type outputKey struct{}

// WithOutput returns a context that carries output. Nil stands for the runtime's own.
func WithOutput(ctx context.Context, output *Output) context.Context {
	return context.WithValue(ctx, outputKey{}, output)
}

// OutputOf returns what WithOutput was given, or nil.
func OutputOf(ctx context.Context) *Output {
	output, _ := ctx.Value(outputKey{}).(*Output)
	return output
}

// A Lease is a pool's runtime as seen by one use that serves many requests.
// Load, Admit, Draining and Vacate are for the runtime's goroutine, between calls into scripts.
type Lease interface {
	// Fresh reports whether the pool gives each request a runtime of its own.
	Fresh() bool
	// Room returns the pool's size, and how many of its places no use has. That is negative while uses wait.
	Room() (size, free int)
	// Load returns a module's exports or namespace, as pool.Call finds them.
	Load(ctx context.Context, request string) (goja.Value, error)
	// Admit counts a request after the first. It reports false, and counts nothing, if the runtime is draining.
	Admit() bool
	// Draining reports whether the use should take no more requests, and return when those in flight are done.
	Draining() bool
	// Vacate gives the place of a runtime that is draining to its successor, if the pool allows that.
	Vacate()
	// Closing is closed when the pool's Close begins, which waits for the use.
	Closing() <-chan struct{}
}

type leaseKey struct{}

// WithLease returns a context with which a pool's Use sets *lease before it calls its function. Give it to Use alone.
func WithLease(ctx context.Context, lease *Lease) context.Context {
	return context.WithValue(ctx, leaseKey{}, lease)
}

// LeaseOf returns what WithLease was given, or nil.
func LeaseOf(ctx context.Context) *Lease {
	lease, _ := ctx.Value(leaseKey{}).(*Lease)
	return lease
}
