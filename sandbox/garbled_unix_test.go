//go:build unix

package sandbox_test

import (
	"errors"
	"os"
	"os/signal"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/cjs/cjs/sandbox"
)

// A worker keeps a copy of its pipe to the parent, and writes nonsense there on a signal.
func init() {
	if os.Getenv("CJS_SANDBOX_WORKER") == "" {
		return
	}
	pipe, err := unix.FcntlInt(1, unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		panic(err)
	}
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, unix.SIGUSR1)
	go func() {
		<-asked
		_, _ = unix.Write(pipe, []byte("nonsense"))
	}()
}

func TestGarbledMessageEndsOnlyItsWorker(t *testing.T) {
	box := start(t, sandbox.Config{Workers: 1, Modules: map[string]map[string]any{
		"host": {"garble": func(pid int) error { return unix.Kill(pid, unix.SIGUSR1) }},
	}})
	before := pid(t, box)
	if _, err := run[any](t.Context(), box, `require('host').garble(require('worker').pid()); for (;;);`); !errors.Is(err, sandbox.ErrProtocol) {
		t.Errorf("got %v", err)
	}
	if pid(t, box) == before {
		t.Error("the worker was kept")
	}
}
