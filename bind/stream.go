package bind

import (
	"context"
	"io"
	"reflect"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

const chunkSize = 64 << 10

// A source gives items that take waiting for. Nothing is read before a script asks for it.
type source struct {
	bridge *bridge
	// receive is called on one goroutine at a time, and returns nil at the end.
	receive func(context.Context) (outcome, error)
	release func() // may be called again, on any goroutine

	wanted   context.Context // ends when the script has had enough
	stop     func()
	previous chan struct{} // closed when the latest request has been answered
}

func (b *bridge) newSource(release func(), receive func(context.Context) (outcome, error)) *source {
	wanted, stop := context.WithCancel(context.Background())
	return &source{bridge: b, receive: receive, release: release, wanted: wanted, stop: stop}
}

// next returns a promise of an iterator result. Requests are answered in their order.
func (s *source) next(goja.FunctionCall) goja.Value {
	b := s.bridge
	end := func() (goja.Value, error) { return b.engine.IteratorResult(goja.Undefined(), true), nil }
	w, previous := b.begin(b.loader.Context()), s.previous
	s.previous = make(chan struct{})
	return b.promise(w, s.previous, func() (outcome, error) {
		if previous != nil {
			<-previous
		}
		if s.wanted.Err() != nil {
			return end, nil
		}
		ctx, cancel := context.WithCancel(w.ctx)
		defer cancel()
		defer context.AfterFunc(s.wanted, cancel)()
		item, err := s.receive(ctx)
		switch {
		case err != nil && s.wanted.Err() == nil:
			return nil, err
		case item == nil:
			s.release()
			return end, nil
		}
		return func() (goja.Value, error) {
			value, err := checkItem(item())
			if err != nil {
				return nil, err
			}
			return b.engine.IteratorResult(value, false), nil
		}, nil
	})
}

// finish is an iterator's return method. Its promise settles once the source is released.
func (s *source) finish(call goja.FunctionCall) goja.Value {
	b, value := s.bridge, call.Argument(0)
	s.stop()
	return b.promise(b.begin(b.loader.Context()), nil, func() (outcome, error) {
		s.release()
		return func() (goja.Value, error) { return b.engine.IteratorResult(value, true), nil }, nil
	})
}

func (s *source) iterator() *goja.Object {
	engine, object := s.bridge.engine, s.bridge.vm.NewObject()
	ecma.Define(object, "next", engine.NewFunction("next", 0, s.next))
	ecma.Define(object, "return", engine.NewFunction("return", 1, s.finish))
	engine.ReplaceSymbol(object, goja.SymAsyncIterator, 0, func(goja.FunctionCall) goja.Value { return object })
	return object
}

// newChannel gives each loop over the channel an iterator of its own, so that one can go on where another broke off.
func (b *bridge) newChannel(channel reflect.Value) goja.Value {
	channel = reflect.ValueOf(channel.Interface())
	release := func() {}
	if b.converting != nil {
		_, release = b.lease()
	}
	receive := func(ctx context.Context) (outcome, error) {
		chosen, item, open := reflect.Select([]reflect.SelectCase{
			{Dir: reflect.SelectRecv, Chan: channel}, {Dir: reflect.SelectRecv, Chan: reflect.ValueOf(ctx.Done())},
		})
		switch {
		case chosen != 0:
			return nil, ctx.Err()
		case !open:
			return nil, nil
		}
		return func() (goja.Value, error) { return b.encode(item) }, nil
	}
	object := b.vm.NewObject()
	b.engine.ReplaceSymbol(object, goja.SymAsyncIterator, 0, func(goja.FunctionCall) goja.Value {
		return b.newSource(release, receive).iterator()
	})
	return object
}

var streamProgram = ecma.Program(`(Readable, chunks) => new Readable({
	read() {
		chunks.next().then(({ done, value }) => this.push(done ? null : value)).catch((error) => this.destroy(error));
	},
	destroy(error, done) {
		chunks.return().then(() => done(error), done);
	},
})`)

// newStream returns a stream.Readable, or without node an async iterable of chunks.
func (b *bridge) newStream(reader io.Reader) goja.Value {
	leased, leave := b.lease()
	closeReader := sync.OnceValue(func() error {
		if closer, ok := reader.(io.Closer); ok {
			return closer.Close()
		}
		return nil
	})
	context.AfterFunc(leased, func() { _ = closeReader() })
	release := func() { _ = closeReader(); leave() }

	var buffer []byte
	var failure error // comes after the bytes that came with it
	chunks := b.newSource(release, func(ctx context.Context) (outcome, error) {
		// Closing is the only way to end a Read.
		defer context.AfterFunc(ctx, release)()
		for failure == nil {
			if leased.Err() != nil {
				failure = aborted(leased)
				break
			}
			if buffer == nil {
				buffer = make([]byte, chunkSize)
			}
			var n int
			if n, failure = reader.Read(buffer); n > 0 {
				chunk := slices.Clone(buffer[:n])
				return func() (goja.Value, error) { return b.encode(reflect.ValueOf(chunk)) }, nil
			}
		}
		defer release()
		if failure == io.EOF { //nolint:errorlint // a wrapped one is a failure
			return nil, closeReader()
		}
		return nil, failure
	}).iterator()
	if b.node() == nil {
		return chunks
	}
	readable := b.host.Platform().Core("stream").ToObject(b.vm).Get("Readable")
	return ecma.Invoke(ecma.Callable(b.engine.Evaluate(streamProgram())), goja.Undefined(), readable, chunks)
}
