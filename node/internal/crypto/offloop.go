package crypto

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// withCode keeps the class and code of a *fault.Fault, and gives any other error Node's general one.
func withCode(err error) error {
	if known, ok := errors.AsType[*fault.Fault](err); ok {
		return known
	}
	return &fault.Fault{Class: fault.Error, Code: "ERR_CRYPTO_OPERATION_FAILED", Message: err.Error(), Cause: err}
}

// throwCoded throws err, unless it is nil.
func throwCoded(r *realm.Realm, err error) {
	if err != nil {
		r.StopIfCancelled()
		r.Check(withCode(err))
	}
}

// offLoop runs work on a goroutine, and then calls callback(error, result) on the loop. With an undefined callback
// it waits, and returns the result or throws. Either way work may outlive a cancelled script, so it must
// read no memory of the script's. The function that it returns makes the result, on the loop.
func offLoop(r *realm.Realm, callback goja.Value, work func(ctx context.Context) (func() goja.Value, error)) goja.Value {
	ctx := r.Loader.Context()
	type outcome struct {
		result func() goja.Value
		err    error
	}
	run := func() (done outcome) {
		defer func() { // a host's Signer may panic, and nothing else on this goroutine would recover
			if value := recover(); value != nil {
				done.err = fault.New(fault.Error, "ERR_GO_PANIC", "%s", fmt.Sprint("Go panic: ", value))
			}
		}()
		done.result, done.err = work(ctx)
		return done
	}
	if callback == nil || goja.IsUndefined(callback) {
		done := realm.Abandonable(r, math.MaxInt, run)
		throwCoded(r, done.err)
		return done.result()
	}
	call, post, release := r.Function(callback), r.Loop.BindPost(), r.Loop.Hold()
	go func() {
		defer release()
		done := run()
		post(func() (err error) {
			release()
			switch {
			case done.err == nil:
				_, err = call(goja.Undefined(), goja.Null(), done.result())
			case ctx.Err() == nil: // or else its call is over, and a later one must not fail for it
				_, err = call(goja.Undefined(), r.Host.Thrown(withCode(done.err)))
			}
			return err
		})
	}()
	return goja.Undefined()
}
