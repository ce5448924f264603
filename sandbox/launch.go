package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/cjs/cjs/sandbox/internal/confine"
	"github.com/cjs/cjs/sandbox/internal/remotecall"
	"github.com/cjs/cjs/sandbox/internal/remotehttp"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

const (
	greetingTimeout = 15 * time.Second
	setupTimeout    = 2 * time.Minute
	maxPreamble     = 1 << 20 // what a program may print before Main
)

// startWorker does not heed the call that asked, or calls with short deadlines would never get a worker.
func (box *Sandbox) startWorker(context.Context) (*worker, error) {
	host, err := remotecall.NewHost(box.config.Modules)
	if err != nil {
		return nil, fmt.Errorf("sandbox: %w", err)
	}
	w := &worker{box: box, host: host}
	w.life, w.end = context.WithCancelCause(box.open)
	launched := make(chan error)
	w.running.Go(func() { w.live(launched) })
	if err = <-launched; err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), setupTimeout)
		defer cancel()
		_, err = w.supervise(ctx, func(w *worker) error { return w.setUp(ctx) })
	}
	if err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *worker) setUp(ctx context.Context) (err error) {
	// No script has run yet, so this answer can be believed.
	if w.protections, err = rpc.CallDirect[Protections](ctx, w.conn, callConfine, w.box.config.Memory); err != nil {
		return fmt.Errorf("sandbox: confining the worker: %w", err)
	}
	if missing := (w.box.config.Require | w.box.protections) &^ w.protections; missing != 0 {
		return fmt.Errorf("%w: %s", ErrUnprotected, missing)
	}
	if _, err := rpc.CallDirect[nothing](ctx, w.conn, callSetUp, w.host.Description()); err != nil {
		return fmt.Errorf("sandbox: setup: %w", err)
	}
	return nil
}

// live runs the process from its start to its end, and tells launched whether it reached Main.
func (w *worker) live(launched chan<- error) {
	// Linux ties the signal for a parent's death to the thread that started the child.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	var last lastWords
	cmd, toWorker, fromWorker, err := spawn(w.life, &last)
	if err != nil {
		launched <- fmt.Errorf("sandbox: starting a worker: %w", err)
		return
	}
	reader := bufio.NewReader(fromWorker)
	if !w.awaitGreeting(reader) {
		w.reap(cmd, &last)
		launched <- w.neverGreeted()
		return
	}

	mux := new(rpc.Mux)
	defer w.box.files.Serve(mux)()
	defer remotehttp.Serve(mux, w.box.config.Transport, w.host.Context)()
	w.host.Serve(mux)
	rpc.Handle(mux, callPrint, w.print)
	w.conn = rpc.New(reader, toWorker, mux)
	launched <- nil

	served := make(chan error)
	go func() { served <- w.conn.Serve() }() // off the locked thread, which is slow to wake
	if err := <-served; errors.Is(err, rpc.ErrProtocol) {
		w.end(fmt.Errorf("%w: %w", ErrProtocol, err))
	}
	w.reap(cmd, &last)
}

// spawn starts this program again, and kills it when life ends.
func spawn(life context.Context, stderr io.Writer) (cmd *exec.Cmd, in io.WriteCloser, out io.ReadCloser, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, nil, err
	}
	cmd = exec.CommandContext(life, program)
	if runtime.GOOS == "linux" {
		cmd.Path = "/proc/self/exe" // the same program even after an upgrade has replaced its file
	}
	cmd.Env = []string{workerMarker + "=1"}
	cmd.Stderr = stderr
	confine.Command(cmd)
	if in, err = cmd.StdinPipe(); err != nil {
		return nil, nil, nil, err
	}
	if out, err = cmd.StdoutPipe(); err != nil {
		return nil, nil, nil, err
	}
	context.AfterFunc(life, func() { _ = in.Close(); _ = out.Close() }) // a large process takes a while to die
	return cmd, in, out, cmd.Start()
}

// awaitGreeting skips what the program prints before Main, as its packages' init functions may.
func (w *worker) awaitGreeting(r *bufio.Reader) bool {
	late := time.AfterFunc(greetingTimeout, func() {
		w.end(fmt.Errorf("it did not answer in %s", greetingTimeout))
	})
	defer late.Stop()
	for skipped := 0; skipped < maxPreamble; {
		line, err := r.ReadSlice('\n')
		if bytes.HasSuffix(line, []byte(greeting)) {
			return true
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		skipped += len(line)
	}
	return false
}

func (w *worker) neverGreeted() error {
	if w.box.open.Err() != nil {
		return ErrClosed
	}
	return fmt.Errorf("%w, and a worker did not reach it: %w", errNoMain, context.Cause(w.life))
}
