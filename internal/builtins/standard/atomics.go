package standard

import (
	_ "embed"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

//go:embed atomics.js
var atomicsSource string

var atomicsScript = ecma.Program(atomicsSource)

// pollInterval is how long a wait may take to notice an interrupt.
const pollInterval = 5 * time.Millisecond

func newAtomics(r *ecma.Realm) goja.Value {
	memoryOf := func(call goja.FunctionCall) goja.Value {
		if memory, shared := buffersOf(r).memory.Get(call.Argument(0)); shared {
			return memory
		}
		return goja.Undefined()
	}
	sleep := func(call goja.FunctionCall) goja.Value {
		const century = 100 * 365 * 24 * time.Hour // a longer Duration could overflow
		total := time.Duration(min(call.Argument(0).ToFloat()*float64(time.Millisecond), float64(century)))
		for start := time.Now(); time.Since(start) < total; r.Poll() {
			time.Sleep(min(total-time.Since(start), pollInterval))
		}
		return goja.Undefined()
	}
	return run(r, atomicsScript, r.VM.ToValue(memoryOf), r.VM.ToValue(sleep))
}
