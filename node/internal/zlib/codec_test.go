package zlib

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

const partialFlush = 1

func eachFormat(t *testing.T, test func(*testing.T, settings)) {
	for format, window := range map[string]int{"raw": 15, "zlib": 15, "gzip": 15, "brotli": 22, "zstd": 22} {
		t.Run(format, func(t *testing.T) { test(t, settings{format: format, level: 5, window: window, pledgedSize: -1}) })
	}
}

// sample mixes text, noise and runs.
func sample(random *rand.Rand, size int) (data []byte) {
	for len(data) < size {
		kind := random.IntN(3)
		for range random.IntN(1 + size/8) {
			switch kind {
			case 0:
				data = fmt.Appendf(data, `{"id":%d},`, random.IntN(500))
			case 1:
				data = append(data, byte(random.Uint32()))
			default:
				data = append(data, 0)
			}
		}
		data = append(data, '\n')
	}
	return data[:size]
}

func run(ctx context.Context, c codec, input []byte, flush int) (output []byte, err error) {
	if err := c.write(ctx, input, flush); err != nil {
		return nil, err
	}
	for {
		piece, err := c.read(ctx, 16<<10)
		if output = append(output, piece...); len(piece) == 0 {
			return output, err
		}
	}
}

func mustRun(t *testing.T, c codec, input []byte, flush int) []byte {
	t.Helper()
	output, err := run(t.Context(), c, input, flush)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func TestWhatIsFlushedComesOutHoweverItIsCut(t *testing.T) {
	eachFormat(t, func(t *testing.T, s settings) {
		random := rand.New(rand.NewPCG(1, 2))
		for round := range 30 {
			s.level, s.dictionary = random.IntN(10), sample(random, random.IntN(2)*500)
			if s.format != "brotli" && s.format != "zstd" {
				s.window = min(9+random.IntN(12), maxWindowBits)
			}
			e, d := &encoder{settings: s}, newDecoder(s)
			for _, flush := range []int{partialFlush, partialFlush, finish} {
				want := sample(random, random.IntN(1<<random.IntN(19)))
				var got []byte
				for piece := range slices.Chunk(mustRun(t, e, want, flush), 1<<random.IntN(12)) {
					got = append(got, mustRun(t, d, piece, noFlush)...)
				}
				if !bytes.Equal(got, want) {
					t.Fatalf("round %d: got %d bytes that differ from the %d written", round, len(got), len(want))
				}
			}
			mustRun(t, d, nil, finish)
		}
	})
}

func TestInflaterAgreesWithGoOnDamagedData(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	s := settings{format: "raw", level: 9, window: maxWindowBits, pledgedSize: -1}
	for range 40 {
		sound := mustRun(t, &encoder{settings: s}, sample(random, random.IntN(2000)), finish)
		for range 200 {
			data := bytes.Clone(sound)
			data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			want, wantErr := io.ReadAll(flate.NewReader(bytes.NewReader(data)))
			got, err := run(t.Context(), newDecoder(s), data, finish)
			if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
				t.Fatalf("% x: got %d bytes and %v, want %d and %v", data, len(got), err, len(want), wantErr)
			}
		}
	}
}

func TestGzipHeaderFieldsArePassedOver(t *testing.T) {
	var file bytes.Buffer
	writer := gzip.NewWriter(&file)
	writer.Header = gzip.Header{Name: "name", Comment: "comment", Extra: []byte{0, 1, 2}}
	if _, err := writer.Write([]byte("text")); errors.Join(err, writer.Close()) != nil {
		t.Fatal("cannot write the file")
	}
	d := newDecoder(settings{format: "auto"})
	var got []byte
	for piece := range slices.Chunk(bytes.Repeat(file.Bytes(), 2), 1) {
		got = append(got, mustRun(t, d, piece, noFlush)...)
	}
	if mustRun(t, d, nil, finish); string(got) != "texttext" {
		t.Errorf("got %q", got)
	}
}

// synctest fails if a goroutine is left.
func TestAnAbandonedStreamKeepsNoGoroutineOrThread(t *testing.T) {
	eachFormat(t, func(t *testing.T, s settings) {
		synctest.Test(t, func(t *testing.T) {
			e, d := &encoder{settings: s}, newDecoder(s)
			mustRun(t, d, mustRun(t, e, []byte("before"), partialFlush), noFlush)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			if got := mustRun(t, d, mustRun(t, e, []byte("after"), partialFlush), noFlush); string(got) != "after" {
				t.Errorf("got %q", got)
			}
		})
	})
}

// A countdown is a context that ends once it has been asked often enough.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestCodecsHeedTheContextAtEachStep(t *testing.T) {
	const steps = 8
	data := make([]byte, 4*steps*stepSize)
	eachFormat(t, func(t *testing.T, s settings) {
		ctx := &countdown{Context: t.Context()}
		ctx.left.Store(steps)
		e := &encoder{settings: s}
		if _, err := run(ctx, e, data, finish); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the encoder gave %v", err)
		}
		if _, err := run(t.Context(), e, nil, finish); err == nil {
			t.Error("the encoder went on after it had lost input")
		}

		ctx.left.Store(steps)
		d := newDecoder(s)
		if err := d.write(ctx, mustRun(t, &encoder{settings: s}, data, finish), finish); err != nil {
			t.Fatal(err)
		}
		if _, err := d.read(ctx, len(data)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the decoder gave %v", err)
		}
	})
}

func TestSlowWorkIsAbandoned(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := abandonable(ctx, func() error {
		cancel()
		<-t.Context().Done()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
