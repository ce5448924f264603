package rpc

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
)

func testMux() *Mux {
	mux := new(Mux)
	Handle(mux, "echo", func(_ context.Context, v any) (any, error) { return v, nil })
	Handle(mux, "fail", func(_ context.Context, text string) (int, error) { return 0, errors.New(text) })
	Handle(mux, "panic", func(_ context.Context, text string) (int, error) { panic(text) })
	Handle(mux, "wait", func(ctx context.Context, _ int) (int, error) { <-ctx.Done(); return 0, ctx.Err() })
	return mux
}

func connect(t *testing.T, mux *Mux) *Conn {
	near, far := net.Pipe()
	conn := New(near, near, nil)
	var loops sync.WaitGroup
	loops.Go(func() { _ = conn.Serve() })
	peer := New(far, far, mux)
	loops.Go(func() { _ = peer.Serve() })
	loops.Go(peer.Attend)
	t.Cleanup(func() { _ = near.Close(); loops.Wait() })
	return conn
}

func frameOf(k kind, id uint64, name string) []byte {
	frame, _ := encode(header{Kind: k, ID: id, Name: name}, 1)
	return frame
}

func TestBytesAreAByteString(t *testing.T) {
	mux := new(Mux)
	Handle(mux, "fast", func(_ context.Context, data Bytes) (Bytes, error) { return data, nil })
	Handle(mux, "plain", func(_ context.Context, data []byte) ([]byte, error) { return data, nil })
	conn := connect(t, mux)
	for _, name := range []string{"fast", "plain"} {
		for _, size := range []int{0, 3, 70_000} {
			want := bytes.Repeat([]byte("a"), size)
			for _, request := range []any{want, Bytes(want)} {
				if got, err := Call[Bytes](t.Context(), conn, name, request); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%s of %d as %T: got %d bytes, %v", name, size, request, len(got), err)
				}
			}
		}
	}
	for _, request := range []any{1, make(Bytes, MaxSize)} {
		if _, err := Call[Bytes](t.Context(), conn, "fast", request); err == nil {
			t.Errorf("a %T was taken", request)
		}
	}
}

func TestMoreCallsThanMayBeInFlight(t *testing.T) {
	conn := connect(t, testMux())
	var calls sync.WaitGroup
	for i := range 2 * MaxInFlight {
		calls.Go(func() {
			if got, err := Call[int](t.Context(), conn, "echo", i); got != i || err != nil {
				t.Errorf("echo(%d) = %d, %v", i, got, err)
			}
		})
	}
	calls.Wait()
}

func TestFailuresEndOnlyTheirCall(t *testing.T) {
	conn := connect(t, testMux())
	var deep any
	for range MaxDepth + 1 {
		deep = []any{deep}
	}
	for _, c := range []struct {
		name    string
		request any
		want    string
	}{
		{"fail", "no luck", "no luck"},
		{"fail", 1, "garbled"},
		{"panic", "oops", "panic in panic: oops"},
		{"absent", 1, `nothing serves "absent"`},
		{"echo", deep, "over a limit"},
		{"echo", make([]byte, MaxSize), "over the limit"},
	} {
		if _, err := Call[int](t.Context(), conn, c.name, c.request); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
	if got, err := Call[string](t.Context(), conn, "echo", "\xff"); got != "\xff" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCancelReachesTheHandler(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	mux, cancelled := new(Mux), make(chan struct{})
	Handle(mux, "wait", func(ctx context.Context, _ int) (int, error) {
		cancel()
		<-ctx.Done()
		close(cancelled)
		return 0, nil
	})
	if _, err := Call[int](ctx, connect(t, mux), "wait", 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-cancelled
}

func TestDirectAndOtherCallsShareTheTurnToRead(t *testing.T) {
	conn := connect(t, testMux())
	var callers sync.WaitGroup
	for _, call := range []func(context.Context, *Conn, string, any) (int, error){CallDirect[int], CallDirect[int], Call[int]} {
		callers.Go(func() {
			for i := range 2000 {
				if got, err := call(t.Context(), conn, "echo", i); got != i || err != nil {
					t.Errorf("echo(%d) = %d, %v", i, got, err)
					return
				}
			}
		})
	}
	callers.Wait()
}

func TestACancelledDirectCallGetsItsReply(t *testing.T) {
	started := make(chan struct{})
	mux := testMux()
	Handle(mux, "wait", func(ctx context.Context, n int) (int, error) {
		started <- struct{}{}
		<-ctx.Done()
		return n, nil
	})
	conn := connect(t, mux)
	for i := range 20 {
		// After these, Serve has stepped back at both ends.
		for range 3 {
			if _, err := CallDirect[int](t.Context(), conn, "echo", i); err != nil {
				t.Fatal(err)
			}
		}
		ctx, cancel := context.WithCancel(t.Context())
		go func() { <-started; cancel() }()
		if got, err := CallDirect[int](ctx, conn, "wait", i); got != i || err != nil {
			t.Fatalf("got %d, %v", got, err)
		}
	}
}

func garbledStreams() map[string][]byte {
	var flood []byte
	for id := range uint64(MaxInFlight + 1) {
		flood = append(flood, frameOf(kindRequest, id, "wait")...)
	}
	deep := frameOf(kindRequest, 1, "echo")
	deep = slices.Insert(deep, len(deep)-1, bytes.Repeat([]byte{0x81}, MaxDepth+1)...)
	binary.BigEndian.PutUint32(deep, uint32(len(deep)-prefixSize))
	return map[string][]byte{
		"text":        []byte("hello, world"),
		"empty":       {0, 0, 0, 0},
		"short name":  {0, 0, 0, 11, byte(kindRequest), 0, 0, 0, 0, 0, 0, 0, 1, 2, 'a'},
		"kind":        frameOf(9, 1, ""),
		"stray reply": frameOf(kindReply, 1, ""),
		"same number": bytes.Repeat(frameOf(kindRequest, 1, "wait"), 2),
		"flood":       flood,
		"deep":        deep,
	}
}

func TestGarbledMessagesEndTheConnection(t *testing.T) {
	for name, stream := range garbledStreams() {
		conn := New(bytes.NewReader(stream), io.Discard, testMux())
		if err := conn.Serve(); !errors.Is(err, ErrProtocol) {
			t.Errorf("%s: Serve gave %v", name, err)
		}
		if _, err := Call[int](t.Context(), conn, "echo", 1); !errors.Is(err, ErrProtocol) {
			t.Errorf("%s: Call gave %v", name, err)
		}
	}
}

func TestNothingIsSentAfterTheEnd(t *testing.T) {
	var sent bytes.Buffer
	conn := New(strings.NewReader(""), &sent, nil)
	if err := conn.Serve(); err != nil {
		t.Fatal(err)
	}
	if _, err := Call[int](t.Context(), conn, "echo", 1); !errors.Is(err, ErrClosed) || sent.Len() > 0 {
		t.Errorf("got %v, and sent %d bytes", err, sent.Len())
	}
}

func TestTheEndCancelsHandlers(t *testing.T) {
	mux, causes := new(Mux), make(chan error)
	Handle(mux, "wait", func(ctx context.Context, _ int) (int, error) {
		<-ctx.Done()
		causes <- context.Cause(ctx)
		return 0, nil
	})
	stream := slices.Concat(frameOf(kindRequest, 1, "wait"), frameOf(kindRequest, 2, "wait"))
	if err := New(bytes.NewReader(stream), io.Discard, mux).Serve(); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if cause := <-causes; !errors.Is(cause, ErrClosed) {
			t.Errorf("got %v", cause)
		}
	}
}

func FuzzServe(f *testing.F) {
	f.Add(slices.Concat(frameOf(kindRequest, 1, "echo"), frameOf(kindRequest, 2, "wait"), frameOf(kindCancel, 2, "")))
	for _, stream := range garbledStreams() {
		f.Add(stream)
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		conn := New(bytes.NewReader(stream), io.Discard, testMux())
		if err := conn.Serve(); err != nil && !errors.Is(err, ErrProtocol) && !errors.Is(err, ErrClosed) {
			t.Errorf("Serve gave %v", err)
		}
		if _, err := Call[int](t.Context(), conn, "echo", 1); err == nil {
			t.Error("a call succeeded after the end")
		}
	})
}
