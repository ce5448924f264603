package classes

import (
	"context"
	"errors"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/wasm/internal/engine"
)

var validateMember = ecma.Patch{Name: "validate", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
	return ecma.Descriptor{Enumerable: true, Value: r.NewFunction("validate", 1, func(call goja.FunctionCall) goja.Value {
		loader, source := ecma.State[Settings](r).Loader, copyBufferSource(r, "WebAssembly.validate()", call.Argument(0))
		_, err := engineOf(r).Compile(loader.Context(), source)
		if _, invalid := errors.AsType[engine.InvalidError](err); err != nil && !invalid {
			throwFailure(r, err)
		}
		return r.Bool(err == nil)
	})}
}}

var compileMember = ecma.Patch{Name: "compile", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
	return ecma.Descriptor{Enumerable: true, Value: r.NewFunction("compile", 1, func(call goja.FunctionCall) goja.Value {
		return compileLater(r, "WebAssembly.compile()", call.Argument(0), func(code *engine.Module) goja.Value { return newModule(r, code) })
	})}
}}

// engineOf returns the engine of the realm's Registry.
func engineOf(r *ecma.Realm) *engine.Engine {
	settings := ecma.State[Settings](r)
	shared, err := engine.For(settings.Loader, engine.Config{CacheDir: settings.CacheDir})
	if err != nil {
		throwFailure(r, err)
	}
	return shared
}

// compileNow takes over source, and throws a CompileError if that is no module. caller starts the message.
func compileNow(r *ecma.Realm, caller string, source []byte) *engine.Module {
	code, err := engineOf(r).Compile(ecma.State[Settings](r).Loader.Context(), source)
	checkCompiled(r, caller, source, err)
	return code
}

// compileLater compiles a buffer source, off the event loop if there is one. It returns a promise of what finish returns or throws.
func compileLater(r *ecma.Realm, caller string, bufferSource goja.Value, finish func(*engine.Module) goja.Value) goja.Value {
	promise, resolve, reject := r.VM.NewPromise()
	var source []byte
	var shared *engine.Engine
	if thrown := r.VM.Try(func() { source, shared = copyBufferSource(r, caller, bufferSource), engineOf(r) }); thrown != nil {
		ecma.Must(reject(thrown.Value()))
		return r.VM.ToValue(promise)
	}
	settle := func(code *engine.Module, err error) error {
		var result goja.Value
		if thrown := r.VM.Try(func() { checkCompiled(r, caller, source, err); result = finish(code) }); thrown != nil {
			return reject(thrown.Value())
		}
		return resolve(result)
	}
	loader := ecma.State[Settings](r).Loader
	platform := seam.Of(loader).Node().Platform()
	if platform == nil {
		code, err := shared.Compile(loader.Context(), source)
		// finish may read imports and run a start function, which must wait until the caller has returned.
		ecma.Invoke(ecma.Callable(r.Evaluate(inJob())), nil, r.VM.ToValue(func(goja.FunctionCall) goja.Value {
			ecma.Must(settle(code, err))
			return goja.Undefined()
		}))
		return r.VM.ToValue(promise)
	}
	release, post := platform.Hold(), platform.BindPost()
	go func() {
		defer release()
		// The promise may outlive the call that made it. Whoever waits for it has a context of their own.
		code, err := shared.Compile(context.Background(), source)
		post(func() error {
			release() // before a pool can take the hold for leftover work
			return settle(code, err)
		})
	}()
	return r.VM.ToValue(promise)
}

var inJob = ecma.Program(`async (job) => { await undefined; job(); }`)

func checkCompiled(r *ecma.Realm, caller string, source []byte, err error) {
	switch _, invalid := errors.AsType[engine.InvalidError](err); {
	case invalid && len(source) == 0:
		panic(compileError.new(r, "%s: BufferSource argument is empty", caller))
	case invalid:
		panic(compileError.new(r, "%s: %v", caller, err))
	case err != nil:
		throwFailure(r, err)
	}
}

// throwFailure throws what is no fault of a module's. The end of the context cannot be caught.
func throwFailure(r *ecma.Realm, err error) {
	loader := ecma.State[Settings](r).Loader
	if ctx := loader.Context(); ctx.Err() != nil {
		err = loader.Do(ctx, func() error { return nil })
	}
	loader.Throw(err)
}
