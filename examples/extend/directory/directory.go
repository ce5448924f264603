// Package directory lets scripts look up the host's services. It shows how a package of your own adds to cjs.
package directory

import (
	"context"
	"errors"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

// Find returns a service's address. It runs on a goroutine of its own, and must return once ctx ends.
type Find func(ctx context.Context, name string) (address string, err error)

// Enable gives scripts the module "directory", a global of that name, and dns.lookup. Call it after [node.Enable].
func Enable(loader *cjs.Loader, find Find) error {
	process := node.From(loader)
	if process == nil {
		return errors.New("directory: call node.Enable first")
	}
	ctx, cancel := context.WithCancel(context.Background())
	d := &directory{vm: loader.Runtime(), process: process, find: find, open: ctx}
	process.OnClose(func() {
		cancel()
		d.lookups.Wait()
	})
	// None of these three runs until a script asks for it.
	return errors.Join(
		loader.Define("directory", func(m *cjs.Module) error {
			return m.Exports().ToObject(d.vm).Set("find", d.promise)
		}),
		loader.DefineGlobal("directory", func() (goja.Value, error) {
			return loader.Require(loader.Context(), "directory")
		}),
		process.Extend("dns", func(exports *goja.Object) error {
			return exports.Set("lookup", d.lookup)
		}),
	)
}

type directory struct {
	vm      *goja.Runtime
	process *node.Process
	find    Find
	open    context.Context // ends when the Process closes
	lookups sync.WaitGroup
}

// start looks name up off the event loop, and calls done on it, in the async context of the script that asked.
func (d *directory) start(name string, done func(address string, err error) error) {
	post, release := d.process.BindPost(), d.process.Hold()
	d.lookups.Go(func() {
		defer release()
		address, err := d.find(d.open, name)
		post(func() error { return done(address, err) })
	})
}

// promise is directory.find(name).
func (d *directory) promise(name string) *goja.Promise {
	promise, resolve, reject := d.vm.NewPromise()
	d.start(name, func(address string, err error) error {
		if err != nil {
			return reject(d.vm.NewGoError(err))
		}
		return resolve(address)
	})
	return promise
}

// lookup is dns.lookup(name, callback), without Node's options.
func (d *directory) lookup(name string, second goja.Value) {
	callback, ok := goja.AssertFunction(second)
	if !ok {
		panic(d.vm.NewTypeError("dns.lookup takes a name and a callback"))
	}
	d.start(name, func(address string, err error) error {
		if err != nil {
			_, err = callback(goja.Undefined(), d.vm.NewGoError(err))
		} else {
			_, err = callback(goja.Undefined(), goja.Null(), d.vm.ToValue(address))
		}
		return err
	})
}
