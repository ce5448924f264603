package bind

import (
	"reflect"
	"sync"

	"github.com/dop251/goja"
)

type (
	encoder = func(c *conversion, from reflect.Value) (goja.Value, error)
	// A decoder's into is settable and zero, and its from is never nil.
	decoder = func(c *conversion, from goja.Value, into reflect.Value) error
)

// A plan converts one Go type, for any runtime. Its functions run within Loader.Do.
// They return what does not fit as an error, and let what a script's getter throws pass as a panic.
type plan struct {
	encode encoder
	decode decoder
}

// plans remembers what depends on a type alone.
var plans sync.Map // of reflect.Type to *plan

// planOf returns t's plan. While one plan is being built, it may ask for any other, but not run it.
func planOf(t reflect.Type) *plan {
	if known, ok := plans.Load(t); ok {
		return known.(*plan)
	}
	// A type that holds itself meets this stand-in.
	build := sync.OnceValue(func() *plan { return newPlan(t) })
	standIn := &plan{
		encode: func(c *conversion, from reflect.Value) (goja.Value, error) { return build().encode(c, from) },
		decode: func(c *conversion, from goja.Value, into reflect.Value) error { return build().decode(c, from, into) },
	}
	if known, ok := plans.LoadOrStore(t, standIn); ok {
		return known.(*plan)
	}
	plans.Store(t, build())
	return build()
}

func newPlan(t reflect.Type) *plan {
	if p := livePlan(t); p != nil {
		return p
	}
	return unsupportedPlan(t)
}

func unsupportedPlan(t reflect.Type) *plan {
	return &plan{
		encode: func(c *conversion, _ reflect.Value) (goja.Value, error) {
			return nil, c.errorf("cannot convert Go type %s", t)
		},
		decode: func(c *conversion, _ goja.Value, _ reflect.Value) error {
			return c.errorf("cannot convert to Go type %s", t)
		},
	}
}
