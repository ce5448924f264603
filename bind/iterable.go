package bind

import (
	"context"
	"reflect"
	"runtime"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// isSequence reports whether t is an iter.Seq or an iter.Seq2, or has the form of one.
func isSequence(t reflect.Type) bool { return t.Kind() == reflect.Func && (t.CanSeq() || t.CanSeq2()) }

// A cursor pulls from a sequence. The two goroutines take turns, so the sequence may call a script's functions.
// iter.Pull would crash the program if a runtime moved between goroutines that are locked to their threads.
type cursor struct {
	resume  chan struct{}
	yielded chan []reflect.Value // closed when the sequence has returned
	// These may be read once yielded is closed.
	panicValue any
	complete   bool
}

func startCursor(ctx context.Context, sequence reflect.Value) *cursor {
	c := &cursor{resume: make(chan struct{}), yielded: make(chan []reflect.Value)}
	wanted := func() bool {
		select {
		case <-c.resume:
			return true
		case <-ctx.Done():
			return false
		}
	}
	go func() {
		defer close(c.yielded)
		defer func() { c.panicValue = recover() }()
		more := wanted()
		if !more {
			return
		}
		sequence.Call([]reflect.Value{reflect.MakeFunc(sequence.Type().In(0), func(item []reflect.Value) []reflect.Value {
			if more {
				c.yielded <- item
				more = wanted()
			}
			return []reflect.Value{reflect.ValueOf(more)}
		})})
		c.complete = more
	}()
	return c
}

// next returns nil once the sequence has returned, and passes on its panic.
func (c *cursor) next() []reflect.Value {
	select {
	case c.resume <- struct{}{}:
	case <-c.yielded:
	}
	return c.wait()
}

func (c *cursor) wait() []reflect.Value {
	item := <-c.yielded
	if item == nil && c.panicValue != nil {
		panic(c.panicValue)
	}
	return item
}

// newIterable starts the sequence afresh for each loop over it.
func (b *bridge) newIterable(sequence reflect.Value) goja.Value {
	sequence = reflect.ValueOf(sequence.Interface())
	if w := b.converting; w != nil {
		w.users.Add(1) // it may rest on the context of the Async function that returned it
	}
	object := b.vm.NewObject()
	b.engine.ReplaceSymbol(object, goja.SymIterator, 0, func(goja.FunctionCall) goja.Value { return b.newIterator(sequence) })
	return object
}

// An iterator is one loop over a sequence.
type iterator struct {
	bridge   *bridge
	ctx      context.Context
	release  func()
	cursor   *cursor
	fails    bool // it is a Seq2 whose second value is an error
	running  bool
	finished bool
}

func (b *bridge) newIterator(sequence reflect.Value) goja.Value {
	w, yield := b.begin(b.loader.Context()), sequence.Type().In(0)
	it := &iterator{bridge: b, ctx: w.ctx, release: w.cancel, cursor: startCursor(w.ctx, sequence)}
	it.fails = yield.NumIn() == 2 && yield.In(1) == reflect.TypeFor[error]()
	runtime.AddCleanup(it, func(cancel func()) { cancel() }, w.cancel)
	object := b.vm.CreateObject(b.engine.IteratorPrototype())
	ecma.Define(object, "next", b.engine.NewFunction("next", 0, it.next))
	ecma.Define(object, "return", b.engine.NewFunction("return", 1, func(call goja.FunctionCall) goja.Value {
		defer it.enter()()
		it.finish()
		return b.engine.IteratorResult(call.Argument(0), true)
	}))
	return object
}

// enter refuses a script's function that the sequence calls, as that would wait for itself.
func (it *iterator) enter() (leave func()) {
	if it.running {
		panic(it.bridge.engine.TypeError("The iterator is already running"))
	}
	it.running = true
	return func() { it.running = false }
}

func (it *iterator) next(goja.FunctionCall) goja.Value {
	b := it.bridge
	defer it.enter()()
	if it.finished {
		return b.engine.IteratorResult(goja.Undefined(), true)
	}
	it.finished = true // stays so if the sequence panics
	item := it.cursor.next()
	it.finished = false
	var value goja.Value
	var err error
	switch {
	case item == nil && it.cursor.complete:
		it.finish()
		return b.engine.IteratorResult(goja.Undefined(), true)
	case item == nil && it.ctx.Err() != nil:
		err = aborted(it.ctx)
	case item == nil:
		err = panicked(nil)
	case it.fails && !item[1].IsNil():
		err = item[1].Interface().(error)
	case it.fails || len(item) == 1:
		value, err = checkItem(b.encode(item[0]))
	default:
		value, err = checkItem(b.encodeTuple(item))
	}
	if err != nil {
		it.finish()
		b.check(err)
	}
	return b.engine.IteratorResult(value, false)
}

// finish returns once the sequence has, so its deferred calls have run.
func (it *iterator) finish() {
	if it.release(); !it.finished {
		it.finished = true
		it.cursor.wait()
	}
}

func checkItem(value goja.Value, err error) (goja.Value, error) {
	if err != nil {
		return nil, wrongValue(err, "ERR_INVALID_RETURN_VALUE", "An item of the Go iterable")
	}
	return value, nil
}
