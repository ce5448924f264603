package bind

import (
	"errors"
	"fmt"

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
	// unguarded means outside Loader.Do, where nothing may throw. See flat.go.
	unguarded bool

	path    []level
	nesting *ecma.Nesting // the runtime's, as a getter may start another conversion
	spent   int64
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
