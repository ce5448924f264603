package bind

import (
	"context"
	"fmt"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/internal/seam"
)

// A bridge is what the living values of one runtime have in common. It is for the runtime's goroutine.
type bridge struct {
	loader *cjs.Loader
	vm     *goja.Runtime
	engine *ecma.Realm
	host   seam.NodeHost

	open     context.Context // see whileOpen
	observer ecma.Call
	running  int         // calls of bound functions
	idle     *conversion // one that has succeeded, or nil

	// converting is the work whose arguments or results are being converted, or nil.
	converting *work
}

func bridgeOf(loader *cjs.Loader) *bridge {
	engine := ecma.RealmOf(loader.Runtime())
	b := ecma.State[bridge](engine)
	if b.loader == nil {
		*b = bridge{loader: loader, vm: engine.VM, engine: engine, host: seam.Of(loader).Node()}
	}
	return b
}

// node returns nil if the runtime does not have the node package.
func (b *bridge) node() *realm.Realm { return *ecma.State[*realm.Realm](b.engine) }

func (b *bridge) loop() *loop.Loop {
	if node := b.node(); node != nil {
		return node.Loop
	}
	bare := ecma.State[*loop.Loop](b.engine) // where a pool finds it
	if *bare == nil {
		*bare = loop.NewBare(b.loader)
	}
	return *bare
}

// convertFor sets b.converting, and returns what to go back to.
func (b *bridge) convertFor(w *work) (outer *work) {
	outer, b.converting = b.converting, w
	return outer
}

// inScript counts a bound function that is itself a promise's handler, and so has no script below it.
func (b *bridge) inScript() bool { return b.running > 0 || len(b.vm.CaptureCallStack(1, nil)) > 0 }

func (b *bridge) check(err error) {
	if err != nil {
		b.loader.Throw(catchable(err))
	}
}

// catchable keeps a timeout of the function's own from passing for the end of the call, which no script can catch.
func catchable(err error) error {
	if err == context.Canceled || err == context.DeadlineExceeded { //nolint:errorlint // only the bare ones are mistaken
		return fmt.Errorf("%w", err)
	}
	return err
}

func aborted(ctx context.Context) error {
	failure := &fault.Fault{Class: "AbortError", Code: "ABORT_ERR", Message: "The operation was aborted: " + context.Cause(ctx).Error(), Cause: ctx.Err()}
	return failure.Hinting("Go's work ends with the context of the call that started it, even if that call loaded a module. Await it there, or start it when it is needed.")
}
