package sandbox_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/sandbox"
)

func TestCallsShareFewWorkers(t *testing.T) {
	box := start(t, sandbox.Config{Workers: 2})
	var calls sync.WaitGroup
	pids := make([]int, 40)
	for i := range pids {
		calls.Go(func() {
			got, err := run[[]int](t.Context(), box, fmt.Sprintf(`return [%d, require('worker').pid()]`, i))
			if err != nil || got[0] != i {
				t.Errorf("call %d gave %v, %v", i, got, err)
				return
			}
			pids[i] = got[1]
		})
	}
	calls.Wait()
	slices.Sort(pids)
	if pids = slices.Compact(pids); len(pids) > 2 {
		t.Errorf("the workers were %v", pids)
	}
}

func TestWorkerIsKeptAfterAThrowButNotAfterLeftoverWork(t *testing.T) {
	box := start(t, sandbox.Config{Workers: 1})
	first := pid(t, box)
	var failure *cjs.Error
	if _, err := run[any](t.Context(), box, `throw new RangeError('no')`); !errors.As(err, &failure) || failure.Name != "RangeError" {
		t.Errorf("got %v", err)
	}
	if pid(t, box) != first {
		t.Error("a throw cost the worker")
	}
	if _, err := run[any](t.Context(), box, `setTimeout(() => {}, 1e6)`); err != nil {
		t.Error(err)
	}
	if pid(t, box) == first {
		t.Error("a worker with a timer was kept")
	}
}

func TestStartFailures(t *testing.T) {
	for want, config := range map[string]sandbox.Config{
		"sandbox: setup: no luck": {Fs: files("/broken", "no luck")},
		"cannot be negative":      {Memory: -1},
		"required protection":     {Require: 1 << 7},
	} {
		if _, err := sandbox.Start(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRequireAcceptsWhatHolds(t *testing.T) {
	held := start(t, sandbox.Config{}).Protections()
	if got := start(t, sandbox.Config{Require: held}).Protections(); got != held {
		t.Errorf("got %s, want %s", got, held)
	}
}

func TestWorkerInheritsNoEnvironment(t *testing.T) {
	t.Setenv("SECRET", "1")
	got, err := run[[]string](t.Context(), start(t, sandbox.Config{}), `return require('worker').environ()`)
	if err != nil || slices.Contains(got, "SECRET=1") || runtime.GOOS == "linux" && len(got) != 1 {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTransport(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }))
	defer server.Close()
	body := fmt.Sprintf(`return require('worker').get(%q)`, server.URL)
	if got, err := run[string](t.Context(), start(t, sandbox.Config{Transport: server.Client().Transport}), body); got != "hello" {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := run[string](t.Context(), start(t, sandbox.Config{}), body); err == nil {
		t.Errorf("got %q without a Transport", got)
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func TestTransportGetsTheCallsValues(t *testing.T) {
	type userKey struct{}
	box := start(t, sandbox.Config{Workers: 1, Transport: roundTripper(func(request *http.Request) (*http.Response, error) {
		user := fmt.Sprint(request.Context().Value(userKey{}))
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(user))}, nil
	})})
	for _, user := range []string{"ann", "bob"} {
		if got, err := run[string](context.WithValue(t.Context(), userKey{}, user), box, `return require('worker').get('http://fake.test')`); got != user {
			t.Errorf("got %q, %v; want %q", got, err, user)
		}
	}
}

func TestEndedWorkersLeaveNothingInTheParent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	count := func() (goroutines, descriptors int) {
		open, err := os.ReadDir("/proc/self/fd")
		if err != nil {
			t.Fatal(err)
		}
		return runtime.NumGoroutine(), len(open)
	}
	goroutines, descriptors := count()
	box := start(t, sandbox.Config{Workers: 1})
	for _, body := range []string{`require('worker').exit(1)`, `process.exit(1)`, `console.log(1); setTimeout(() => {}, 1e6); throw 1`} {
		if _, err := run[any](t.Context(), box, body); err == nil {
			t.Errorf("%s succeeded", body)
		}
	}
	box.Close()
	for range 1000 {
		if g, d := count(); g <= goroutines && d <= descriptors {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	g, d := count()
	t.Errorf("%d goroutines and %d descriptors became %d and %d", goroutines, descriptors, g, d)
}

func TestCloseEndsCalls(t *testing.T) {
	running := make(chan struct{})
	box := start(t, sandbox.Config{Modules: map[string]map[string]any{"host": {"running": func() { close(running) }}}})
	go func() { <-running; box.Close() }()
	for range 2 {
		if _, err := run[any](t.Context(), box, `require('host').running(); for (;;);`); !errors.Is(err, sandbox.ErrClosed) {
			t.Errorf("got %v", err)
		}
	}
}

// act runs the test binary in one of TestMain's other roles.
func act(t *testing.T, environment ...string) (string, error) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Env = append(os.Environ(), environment...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestNoChainOfProcesses(t *testing.T) {
	if out, _ := act(t, "ACT=forget Main"); !strings.Contains(out, "must call sandbox.Main") {
		t.Errorf("a parent without Main printed %q", out)
	}
	if out, err := act(t, "ACT=forget Main", "CJS_SANDBOX_WORKER=1"); err == nil || !strings.Contains(out, "reached sandbox.Start") {
		t.Errorf("a worker without Main gave %q, %v", out, err)
	}
	_, err := run[any](t.Context(), start(t, sandbox.Config{}), `require('worker').start()`)
	if err == nil || !strings.Contains(err.Error(), "a worker cannot start a sandbox") {
		t.Errorf("got %v", err)
	}
}

func TestWorkerDiesWithItsParent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	id, err := act(t, "ACT=abandon a worker")
	if err != nil || id == "" {
		t.Fatalf("got %q, %v", id, err)
	}
	for range 3000 {
		if stat, err := os.ReadFile("/proc/" + id + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("the worker lives on")
}
