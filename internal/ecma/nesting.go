package ecma

import (
	"reflect"

	"github.com/dop251/goja"
)

// MaxNesting is about as deep as V8's built-ins go on Node's stack.
const MaxNesting = 5000

// Nesting counts recursion in built-ins, which goja's call depth leaves out and which would overflow Go's stack.
// A realm's is State[Nesting].
type Nesting struct{ Depth int }

// Enter goes one level deeper, or throws.
func (n *Nesting) Enter(r *Realm) {
	if n.Depth >= MaxNesting {
		panic(r.StackExceeded())
	}
	n.Depth++
}

// Restore goes back to a depth. Defer it, so that a throw does too.
func (n *Nesting) Restore(depth int) { n.Depth = depth }

// StackExceeded returns V8's error for recursion without end.
func (r *Realm) StackExceeded() *goja.Object { return r.RangeError("Maximum call stack size exceeded") }

// CatchOverflow, when deferred, throws StackExceeded in place of goja's overflow, which no script can catch.
func (r *Realm) CatchOverflow() {
	switch thrown := recover().(type) {
	case nil:
	case *goja.StackOverflowError:
		panic(r.StackExceeded())
	default:
		panic(thrown)
	}
}

// IsArray is Array.isArray.
func (r *Realm) IsArray(o *goja.Object) bool {
	for o.ExportType() == proxyType {
		if o = o.Export().(goja.Proxy).Target(); o == nil {
			panic(r.TypeError("Cannot perform 'IsArray' on a proxy that has been revoked"))
		}
	}
	return o.ClassName() == "Array"
}

var proxyType = reflect.TypeFor[goja.Proxy]()
