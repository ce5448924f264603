package cjs

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
)

// Throw throws err into the running script, and does not return. Call it from a Go function
// that a script has called. An [*Error] that a script threw is that same value again, and a
// cancellation stays uncatchable; goja would wrap either in a GoError if it were returned.
// Any other *Error keeps its Name, Code and Message.
func (l *Loader) Throw(err error) {
	if exception, ok := err.(*goja.Exception); ok { //nolint:errorlint // a wrapped one has more to say
		panic(exception)
	}
	if thrown := l.thrown(err); thrown != nil {
		panic(thrown)
	}
	if isUncatchable(err) {
		panic(err)
	}
	panic(uncatchable{cause: err})
}

func (l *Loader) valueOrThrow(value goja.Value, err error) goja.Value {
	if err != nil {
		l.Throw(err)
	}
	return value
}

// thrown returns the value that a script catches for err, or nil if it cannot catch it.
func (l *Loader) thrown(err error) goja.Value {
	if isFatal(err) || l.Context().Err() != nil && errors.Is(safeCause(err), l.Context().Err()) {
		return nil
	}
	switch err := err.(type) { //nolint:errorlint // a wrapped one has more to say
	case *goja.Exception:
		return err.Value()
	case *Error:
		if err.runtime == l.vm {
			return err.thrown
		}
	}
	return l.newError(err)
}

// newError builds the error that scripts see, which keeps err for when it reaches Go again.
func (l *Loader) newError(err error) *goja.Object {
	failure := asFault(err)
	constructor, standard := l.intrinsics.errors[failure.Class]
	if !standard {
		constructor = l.intrinsics.errors[fault.Error]
	}
	object, constructErr := l.vm.New(constructor, l.vm.ToValue(failure.Message))
	jsvalue.Must(constructErr)
	if !standard {
		jsvalue.Must(object.DefineDataProperty("name", l.vm.ToValue(string(failure.Class)), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	define := func(name string, value goja.Value) {
		jsvalue.Must(object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	if failure.Code != "" {
		define("code", l.vm.ToValue(failure.Code))
	}
	// Node's own errors print their code, except the one that its native side throws.
	if strings.HasPrefix(failure.Code, "ERR_") && failure.Code != "ERR_DLOPEN_FAILED" {
		l.tracer().ShowCode(object, failure.Code)
		toString := jsvalue.NewFunction(l.vm, "toString", func(call goja.FunctionCall) goja.Value {
			return l.vm.ToValue(jsvalue.Property(call.This, "name").String() + " [" + failure.Code + "]: " + jsvalue.Property(call.This, "message").String())
		})
		jsvalue.Must(object.DefineDataProperty("toString", toString, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	if failure.ShowsRequireStack {
		define("requireStack", jsvalue.NewStringArray(l.vm, failure.RequireStack))
	}
	for _, extra := range failure.Properties {
		define(extra.Name, l.vm.ToValue(extra.Value))
	}
	if failure.Class == fault.SyntaxError && failure.Place.Line > 0 {
		place := failure.Place
		header := place.File + ":" + strconv.Itoa(place.Line) + "\n" + fault.Underlined(place.Excerpt, place.Caret) + "\n\n"
		jsvalue.Must(object.Set("stack", header+jsvalue.Property(object, "stack").String()))
	}
	jsvalue.Must(object.DefineDataPropertySymbol(l.intrinsics.goError, l.vm.NewDynamicObject(goSide{err}), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return object
}

// goSide carries a Go error through JavaScript as an object with no properties.
type goSide struct{ err error }

func (goSide) Get(string) goja.Value       { return nil }
func (goSide) Set(string, goja.Value) bool { return false }
func (goSide) Has(string) bool             { return false }
func (goSide) Delete(string) bool          { return false }
func (goSide) Keys() []string              { return nil }

// uncatchable passes through a script's catch and finally, as an interrupt does:
// goja knows such errors by a method that only embedding can supply.
type uncatchable struct {
	*goja.StackOverflowError
	cause error
}

func (u uncatchable) Error() string  { return u.cause.Error() }
func (u uncatchable) String() string { return u.cause.Error() }
func (u uncatchable) Unwrap() error  { return u.cause }

// findCause looks along err's causes. It stops at a thrown value, whose Unwrap would run script code.
func findCause(err error, match func(error) bool) error {
	for ; err != nil; err = errors.Unwrap(err) {
		if match(err) {
			return err
		}
		if _, thrown := err.(*goja.Exception); thrown { //nolint:errorlint // this is the walk itself
			break
		}
	}
	return nil
}

func is[T error](err error) bool {
	_, ok := err.(T) //nolint:errorlint // findCause does the unwrapping
	return ok
}

func causeOf[T error](err error) (found T, ok bool) {
	found, ok = findCause(err, is[T]).(T) //nolint:errorlint // findCause does the unwrapping
	return found, ok
}

// safeCause is err, or nil if printing or unwrapping err would run script code.
func safeCause(err error) error {
	if _, thrown := causeOf[*goja.Exception](err); thrown {
		return nil
	}
	return err
}

func isUncatchable(err error) bool {
	return findCause(err, func(e error) bool {
		return is[uncatchable](e) || is[*goja.InterruptedError](e) || is[*goja.StackOverflowError](e)
	}) != nil
}

// isFatal reports whether err is a cancellation, a Go panic, a storage fault or a stack overflow.
func isFatal(err error) bool {
	failure, ok := causeOf[*fault.Fault](err)
	return ok && failure.Fatal || isUncatchable(err) || err == context.Canceled || err == context.DeadlineExceeded //nolint:errorlint // the loader's own, which it does not wrap
}
