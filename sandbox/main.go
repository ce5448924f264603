package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync/atomic"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/sandbox/internal/confine"
	"github.com/cjs/cjs/sandbox/internal/remotecall"
	"github.com/cjs/cjs/sandbox/internal/remotefs"
	"github.com/cjs/cjs/sandbox/internal/remotehttp"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

// role is what Main found this process to be. It is set once.
var role struct {
	parent atomic.Bool
	worker atomic.Pointer[rpc.Conn]
}

// Main makes the program its own worker. Call it first in main, or in TestMain.
// It returns at once in the parent, and never in a worker.
//
// Each worker confines itself, then calls setup with [Config].Fs. It has no environment and no arguments.
// For scripts to print, give node.Config the [os.Stdout] and [os.Stderr] that setup sees.
// A setup that takes over two minutes fails.
func Main(setup func(afero.Fs) (*cjs.Loader, error)) {
	if os.Getenv(workerMarker) == "" {
		role.parent.Store(true)
		return
	}
	diagnostics := os.Stderr
	if err := work(setup); err != nil {
		fmt.Fprintln(diagnostics, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Transport returns what the parent serves from [Config].Transport, for a setup to give to web.Config.
// Outside a worker it is nil, which grants nothing there.
func Transport() http.RoundTripper {
	if conn := role.worker.Load(); conn != nil {
		return remotehttp.New(conn)
	}
	return nil
}

// checkParent keeps a program that forgot Main from running itself again.
func checkParent() error {
	switch {
	case role.parent.Load():
		return nil
	case role.worker.Load() != nil:
		return errors.New("sandbox: a worker cannot start a sandbox")
	case os.Getenv(workerMarker) != "":
		fmt.Fprintln(os.Stderr, "it reached sandbox.Start instead")
		os.Exit(1)
	}
	return errNoMain
}

// A child is a worker's own side.
type child struct {
	conn           *rpc.Conn
	stdout, stderr *stream
}

// work serves the parent until the pipe closes.
func work(setup func(afero.Fs) (*cjs.Loader, error)) error {
	in, out, err := takePipes()
	if err != nil {
		return err
	}
	mux := new(rpc.Mux)
	c := &child{conn: rpc.New(in, out, mux)}
	role.worker.Store(c.conn)
	if err := c.redirect(); err != nil {
		return err
	}
	rpc.Handle(mux, callConfine, confineSelf)
	rpc.Handle(mux, callSetUp, func(ctx context.Context, modules remotecall.Description) (nothing, error) {
		loader, err := setup(remotefs.New(c.conn))
		if err != nil {
			return nothing{}, err
		}
		if loader == nil {
			return nothing{}, errors.New("it returned no Loader")
		}
		if err := remotecall.Define(c.conn, loader, modules); err != nil {
			return nothing{}, err
		}
		remotecall.Serve(mux, loader)
		if platform := seam.Of(loader).Pool().Platform(); platform != nil {
			return nothing{}, platform.Settle(ctx)
		}
		return nothing{}, nil
	})
	mux.BeforeReply = func() { flush(c.stdout, c.stderr) } // the parent must have the output first
	if _, err := io.WriteString(out, greeting); err != nil {
		return err
	}
	go c.conn.Attend()
	return c.conn.Serve()
}

func confineSelf(_ context.Context, memory int64) (Protections, error) {
	protections, err := confine.Self(memory)
	return Protections(protections), err
}
