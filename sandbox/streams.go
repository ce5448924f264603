package sandbox

import (
	"context"
	"os"

	"github.com/cjs/cjs/sandbox/internal/rpc"
)

const chunkSize = 64 << 10

// redirect gives the worker an empty os.Stdin, and an os.Stdout and os.Stderr that the parent serves.
// The real standard error is left to Go's runtime, so that a script cannot fake a crash or a crash flood the host's log.
func (c *child) redirect() (err error) {
	if os.Stdin, err = os.Open(os.DevNull); err != nil {
		return err
	}
	if c.stdout, err = c.startStream(false); err != nil {
		return err
	}
	if c.stderr, err = c.startStream(true); err != nil {
		return err
	}
	os.Stderr = c.stderr.w
	return replaceStdout(c.stdout.w)
}

func (c *child) startStream(isStderr bool) (*stream, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s, err := newStream(r, w, func(data []byte) {
		// If this fails, the parent is ending the worker.
		_, _ = rpc.Call[nothing](context.Background(), c.conn, callPrint, output{isStderr, data})
	})
	if err != nil {
		return nil, err
	}
	go s.forward()
	return s, nil
}
