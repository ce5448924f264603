package remotecall

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

func TestWaitingCallsLeaveRoomForOthers(t *testing.T) {
	var waiting atomic.Int64
	full, open := make(chan struct{}), make(chan struct{})
	p := newPairWith(t, map[string]any{
		"wait": bind.Async(func() {
			if waiting.Add(1) == maxAsyncCalls {
				close(full)
			}
			<-open
		}),
		"full": func() { <-full },
		"open": func() int64 { defer close(open); return waiting.Load() },
	}, `async (n) => {
		const all = Array.from({length: n}, () => shop.wait());
		shop.full();
		const waiting = shop.open();
		await Promise.all(all);
		return waiting;
	}`)
	if got, err := Call[int](t.Context(), p.host, p.conn, "/main.js", "", []any{maxAsyncCalls + 20}); got != maxAsyncCalls || err != nil {
		t.Errorf("%d calls ran at once, %v", got, err)
	}
}

func TestLargeArgumentsTakeTurns(t *testing.T) {
	var running atomic.Int64
	p := newPairWith(t, map[string]any{"hold": bind.Async(func([]int) int64 {
		defer running.Add(-1)
		together := running.Add(1)
		time.Sleep(10 * time.Millisecond)
		return together
	})}, "async () => Math.max(...await Promise.all([1, 2, 3].map(() => shop.hold(Array(600).fill(1)))))")
	p.host.parts = semaphore.NewWeighted(1000)
	if got, err := Call[int](t.Context(), p.host, p.conn, "/main.js", "", nil); got != 1 || err != nil {
		t.Errorf("%d calls ran at once, %v", got, err)
	}
}

func TestManyShortPartsTakeTurns(t *testing.T) {
	p := newPair(t, "1")
	p.host.parts = semaphore.NewWeighted(0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	sum := slices.IndexFunc(p.host.description.Members, func(m member) bool { return m.Path[0] == "sum" })
	if _, err := p.host.answer(ctx, hostRequest{Member: sum, Arguments: slices.Repeat(values{}.with(kindNull, nil), 500)}); !errors.Is(err, context.Canceled) {
		t.Errorf("the call did not wait: %v", err)
	}
}

func TestKeptErrorsCountTheirParts(t *testing.T) {
	p := newPairWith(t, map[string]any{"buy": func([]*int) error { return errSoldOut }},
		"(n) => { for (let i = 0; i < 8; i++) try { shop.buy(Array(n).fill(null)) } catch {} }")
	_, err := Call[any](t.Context(), p.host, p.conn, "/main.js", "", []any{maxItems / 8})
	if kept := len(p.host.kept.causes); err != nil || kept > 3 {
		t.Errorf("got %v, and %d errors are kept", err, kept)
	}
}

func TestHugeNamesCostNoWorker(t *testing.T) {
	p, huge := newPair(t, "1"), strings.Repeat("x", rpc.MaxSize)
	for _, names := range [][2]string{{huge, ""}, {"/main.js", huge}} {
		if _, err := Call[any](t.Context(), p.host, p.conn, names[0], names[1], nil); err == nil || !p.host.Fit() {
			t.Errorf("got %.200v, fit %t", err, p.host.Fit())
		}
	}
}

func TestHugeFailuresAreShortened(t *testing.T) {
	for _, key := range []string{"name", "code", "message", "stack"} {
		p := newPair(t, "(key, n) => { throw Object.assign(new Error('e'), {[key]: 'x'.repeat(1024).repeat(n / 1024)}) }")
		_, err := Call[any](t.Context(), p.host, p.conn, "/main.js", "", []any{key, 4 * maxText})
		if e, ok := errors.AsType[*cjs.Error](err); !ok || max(len(e.Name), len(e.Code), len(e.Message), len(e.Stack)) > 2*maxText || !p.host.Fit() {
			t.Errorf("%s: got %.40v, fit %t", key, err, p.host.Fit())
		}
	}
}

func TestKeptErrorsAreBounded(t *testing.T) {
	p := newPairWith(t, map[string]any{"buy": func(string) error { return errSoldOut }},
		"(text) => { for (let i = 0; i < 8; i++) try { shop.buy(text) } catch {} shop.buy(text) }")
	_, err := Call[any](t.Context(), p.host, p.conn, "/main.js", "", []any{strings.Repeat("x", maxKeptBytes/4)})
	if kept := len(p.host.kept.causes); !errors.Is(err, errSoldOut) || kept > 5 {
		t.Errorf("got %v, and %d errors are kept", err, kept)
	}
	var kept keptErrors
	for range 2 * maxKeptErrors {
		kept.add(errSoldOut, 1)
	}
	if len(kept.causes) != maxKeptErrors || kept.get(maxKeptErrors) != nil || kept.get(maxKeptErrors+1) == nil {
		t.Errorf("%d errors are kept", len(kept.causes))
	}
}

// duringDecoding is what decoding into a slowText does.
var duringDecoding func()

type slowText struct{}

func (*slowText) UnmarshalText([]byte) error {
	duringDecoding()
	return nil
}

func TestDecodingALargeResult(t *testing.T) {
	p := newPair(t, "() => 'x'.repeat(1 << 17)")
	duringDecoding = func() { panic("oops") }
	if _, err := Call[slowText](t.Context(), p.host, p.conn, "/main.js", "", nil); err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("a panic: got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	duringDecoding = func() { cancel(); <-t.Context().Done() }
	if _, err := Call[slowText](ctx, p.host, p.conn, "/main.js", "", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("a context that ends: got %v", err)
	}
}

func TestDecodingManyShortParts(t *testing.T) {
	p := newPair(t, "() => ['', ...Array(20000).fill(null)]")
	ctx, cancel := context.WithCancel(t.Context())
	duringDecoding = func() { cancel(); <-t.Context().Done() }
	if _, err := Call[[]*slowText](ctx, p.host, p.conn, "/main.js", "", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAGarbledResultBreaksTheProtocol(t *testing.T) {
	huge := values{}.with(kindBigInt, make([]byte, maxBigInt+1))
	for _, result := range []values{nil, {0xff}, {byte(kindNumber), 1, 0}, {byte(kindDate), 0}, {byte(kindString), 2, 0}, huge} {
		if _, err := read[any](t.Context(), newPair(t, "1").host, reply{Result: result}); !errors.Is(err, rpc.ErrProtocol) {
			t.Errorf("%.8x: got %v", result, err)
		}
	}
}
