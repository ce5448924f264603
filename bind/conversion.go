package bind

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

// A conversion is the state of one value's way to or from a script. After an error it is of no more use.
type conversion struct {
	loader *cjs.Loader
	vm     *goja.Runtime
	realm  *ecma.Realm
	// root starts the path in errors, as "argument 1" does in "argument 1.total: ...". It may be "".
	root string
	// unguarded means outside Loader.Do, where nothing may throw. See flat.go.
	unguarded bool

	path    []level
	nesting *ecma.Nesting // the runtime's, as a getter may start another conversion
	spent   int64
}

// newConversion is for use within Loader.Do.
func newConversion(loader *cjs.Loader, root string) *conversion {
	vm := loader.Runtime()
	return &conversion{loader: loader, vm: vm, realm: ecma.RealmOf(vm), root: root}
}

// encode converts any Go value.
func (c *conversion) encode(value any) (goja.Value, error) {
	if value == nil {
		return goja.Null(), nil
	}
	from := reflect.ValueOf(value)
	return planOf(from.Type()).encode(c, from)
}

// decode fills into, which is settable and zero. A nil from is undefined.
func (c *conversion) decode(from goja.Value, into reflect.Value) error {
	if from == nil {
		from = goja.Undefined()
	}
	return planOf(into.Type()).decode(c, from, into)
}

// errorf returns a TypeError that starts with the path. %w gives it a cause.
func (c *conversion) errorf(format string, args ...any) error {
	return c.failure(fault.TypeError, "", fmt.Errorf(format, args...))
}

func (c *conversion) failure(class fault.Class, code string, what error) error {
	message := what.Error()
	if where := c.where(); where != "" {
		message = where + ": " + message
	}
	return &fault.Fault{Class: class, Code: code, Message: message, Cause: errors.Unwrap(what)}
}

// mismatch is the error for a value of the wrong kind.
func (c *conversion) mismatch(want string, got goja.Value) error {
	if c.unguarded {
		return errNeedsGuard
	}
	return c.errorf("want %s, got %s", want, c.kindOf(got))
}
