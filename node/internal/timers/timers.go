// Package timers gives scripts the event loop's queues.
package timers

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	procedure := func(body func(goja.FunctionCall)) func(goja.FunctionCall) goja.Value {
		return func(call goja.FunctionCall) goja.Value {
			body(call)
			return goja.Undefined()
		}
	}
	timer := func(call goja.FunctionCall) *loop.Timer { return call.Argument(0).Export().(*loop.Timer) }
	return realm.Bindings{
		"newTimer": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(r.Loop.NewTimer(r.Function(call.Argument(0))))
		},
		"schedule": procedure(func(call goja.FunctionCall) {
			r.Loop.Schedule(timer(call), time.Duration(call.Argument(1).ToInteger())*time.Millisecond)
			r.Loop.Trace(timer(call), "Timeout", call.Argument(2))
		}),
		"scheduleImmediate": procedure(func(call goja.FunctionCall) {
			r.Loop.ScheduleImmediate(timer(call))
			r.Loop.Trace(timer(call), "Immediate", call.Argument(1))
		}),
		"cancel":    procedure(func(call goja.FunctionCall) { r.Loop.Clear(timer(call)) }),
		"reference": procedure(func(call goja.FunctionCall) { r.Loop.Reference(timer(call), call.Argument(1).ToBoolean()) }),
		"nextTick": procedure(func(call goja.FunctionCall) {
			// The arguments are a window on the engine's stack.
			r.Loop.NextTick(r.Function(call.Argument(0)), slices.Clone(call.Arguments[1:]))
		}),
		"afterIO": procedure(func(call goja.FunctionCall) {
			kind := "IOREQUEST"
			if goja.IsString(call.Argument(1)) {
				kind = call.Argument(1).String()
			}
			r.Loop.AfterIO(r.Function(call.Argument(0)), kind)
		}),
		"report": procedure(func(call goja.FunctionCall) { r.Loop.Report(call.Argument(0)) }),
	}
}
