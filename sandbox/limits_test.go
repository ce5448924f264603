package sandbox_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/sandbox"
)

func kill(pid int) error {
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	return process.Kill()
}

func TestLimitsEndOnlyTheirCall(t *testing.T) {
	box := start(t, sandbox.Config{
		Memory: 256 << 20, Workers: 1,
		Modules: map[string]map[string]any{"host": {"kill": kill}},
	})
	causes := []error{sandbox.ErrMemory, sandbox.ErrOutput, sandbox.ErrCrashed, sandbox.ErrProtocol, sandbox.ErrClosed, context.DeadlineExceeded}
	for _, c := range []struct {
		name, body string
		want       error
		text       string
	}{
		{"endless allocation", `for (const all = []; ; ) all.push(new Uint8Array(1 << 20))`, sandbox.ErrMemory, ""},
		{"one large allocation", `new Uint8Array(2 ** 31).fill(1)`, sandbox.ErrMemory, ""},
		{"proxy as its target's prototype", `const t = {}, p = new Proxy(t, {}); Object.setPrototypeOf(t, p); p.x`, sandbox.ErrCrashed, "stack overflow"},
		{"huge power", `return String(3n ** 100000000n)`, context.DeadlineExceeded, ""},
		{"endless built-in", `[].indexOf.call({ length: 2 ** 53 - 1 })`, context.DeadlineExceeded, ""},
		{"endless loop", `for (;;);`, context.DeadlineExceeded, ""},
		{"flood of output", `for (const line = 'x'.repeat(1 << 16); ; ) console.log(line)`, sandbox.ErrOutput, ""},
		{"killed from outside", `require('host').kill(require('worker').pid()); for (;;);`, sandbox.ErrCrashed, ""},
		{"exit", `require('worker').exit(7)`, sandbox.ErrCrashed, "exit status 7"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if errors.Is(c.want, sandbox.ErrMemory) && box.Protections()&sandbox.Memory == 0 {
				t.Skip("the memory limit does not hold here, as under the race detector")
			}
			before, timeout := pid(t, box), time.Minute
			if errors.Is(c.want, context.DeadlineExceeded) {
				timeout = 100 * time.Millisecond
			}
			ctx, cancel := context.WithTimeout(t.Context(), timeout)
			defer cancel()
			_, err := run[any](ctx, box, c.body)
			if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.text) {
				t.Errorf("got %v, want %v %s", err, c.want, c.text)
			}
			for _, other := range causes {
				if errors.Is(err, other) && !errors.Is(c.want, other) {
					t.Errorf("%v is also %v", err, other)
				}
			}
			if pid(t, box) == before {
				t.Error("the worker was kept")
			}
		})
	}
}

func TestOutputLimitIsForEachCall(t *testing.T) {
	var stdout, stderr bytes.Buffer
	box := start(t, sandbox.Config{Stdout: &stdout, Stderr: &stderr, OutputLimit: 8})
	for range 50 {
		_, err := run[any](t.Context(), box, `console.log('out'); console.error('err')`)
		if err != nil || stdout.String() != "out\n" || stderr.String() != "err\n" {
			t.Fatalf("got %q, %q, %v", &stdout, &stderr, err)
		}
		stdout.Reset()
		stderr.Reset()
	}
	_, err := run[any](t.Context(), box, `console.log('12345678')`)
	if !errors.Is(err, sandbox.ErrOutput) || stdout.String() != "12345678" {
		t.Errorf("got %q, %v", &stdout, err)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestDeadlineHoldsWhileTheHostIsStuck(t *testing.T) {
	for _, body := range []string{`console.log(1)`, `require('host').wait()`} {
		ctx, cancel := context.WithCancel(t.Context())
		wait := func() { cancel(); <-t.Context().Done() }
		box := start(t, sandbox.Config{
			Stdout:  writerFunc(func(p []byte) (int, error) { wait(); return len(p), nil }),
			Modules: map[string]map[string]any{"host": {"wait": wait}},
			Workers: 1,
		})
		if _, err := run[any](ctx, box, body); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", body, err)
		}
		pid(t, box)
	}
}

// stuckFs opens files for writing that cannot be closed until the test ends.
type stuckFs struct {
	afero.Fs
	until <-chan struct{}
}

func (s stuckFs) OpenFile(name string, flag int, perm os.FileMode) (afero.File, error) {
	file, err := s.Fs.OpenFile(name, flag, perm)
	return stuckFile{file, s.until}, err
}

type stuckFile struct {
	afero.File
	until <-chan struct{}
}

func (s stuckFile) Close() error {
	<-s.until
	return nil
}

func TestAFileThatCannotBeClosedHoldsNoWorker(t *testing.T) {
	box := start(t, sandbox.Config{Fs: stuckFs{evaluator(), t.Context().Done()}, Workers: 1})
	if _, err := run[any](t.Context(), box, `require('fs').openSync('/file', 'w'); require('worker').exit(1)`); !errors.Is(err, sandbox.ErrCrashed) {
		t.Errorf("got %v", err)
	}
	pid(t, box)
}

func TestTinyMemoryIsToldAsSuch(t *testing.T) {
	box, err := sandbox.Start(t.Context(), sandbox.Config{Fs: evaluator(), Memory: 256})
	if err == nil {
		defer box.Close()
		_, err = run[any](t.Context(), box, `for (const all = []; ; ) all.push(new Uint8Array(1 << 20))`)
	}
	if !errors.Is(err, sandbox.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func TestFailingWriterFailsTheCall(t *testing.T) {
	full := errors.New("disk full")
	box := start(t, sandbox.Config{Stdout: writerFunc(func([]byte) (int, error) { return 0, full })})
	if _, err := run[any](t.Context(), box, `console.log(1)`); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
