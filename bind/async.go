package bind

import (
	"github.com/dop251/goja"
)

// asyncFunc is what Async returns.
type asyncFunc struct{ fn any }

// Async marks fn, a function such as [Module] takes, to run on a goroutine of its own. The script gets a promise,
// which a wrong argument, an error or a panic rejects. The event loop stays alive meanwhile, and the promise
// is settled in the async context of the call. Without the node package, [Call] is what settles it.
//
// A leading [context.Context] ends when that of the call does, when the Process closes, or once fn has returned
// and any stream or channel among its results is finished. A sequence among them keeps it open.
//
// fn must not touch the runtime or a [goja.Value]. A script's function among its arguments may be called from any goroutine
// until fn returns: it runs on the runtime's, and its promise is awaited.
func Async(fn any) any { return asyncFunc{fn} }

func (f *function) callAsync(call goja.FunctionCall) goja.Value {
	b := f.bridge
	w := b.begin(b.loader.Context())
	in := f.newArguments()
	_, err := b.try(w, func() (goja.Value, error) { return nil, f.read(w.ctx, call, in) })
	return b.promise(w, nil, func() (outcome, error) {
		if err != nil {
			return nil, err
		}
		results, err := f.invoke(in)
		return func() (goja.Value, error) { return f.write(results) }, err
	})
}
