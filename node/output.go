package node

import (
	"context"
	"io"

	"github.com/cjs/cjs/internal/seam"
)

// WithOutput returns a context whose calls print to stdout and stderr in place of the [Config]'s, so that
// console.log reaches one request's log. A nil writer leaves the Config's. They are written only during those calls.
//
// The callback of a timer that a module set while loading, or that another request left, prints to the Config's.
func WithOutput(ctx context.Context, stdout, stderr io.Writer) context.Context {
	return seam.WithOutput(ctx, &seam.Output{Stdout: stdout, Stderr: stderr})
}
