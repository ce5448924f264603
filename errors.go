package cjs

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

// Error is every failure of this module's packages. It is safe to keep, print and unwrap on any
// goroutine. [errors.Is] reaches the cause: a context's error, a filesystem's, or a Go module's own.
type Error struct {
	Name    string // the JavaScript class, such as "TypeError"; "" if a script threw something else
	Code    string // Node's code, such as "MODULE_NOT_FOUND", or the thrown error's; may be ""
	Message string
	Hint    string // the likely cause or the remedy, where that is known

	Request      string   // the request that failed, if one did
	RequireStack []string // the file that made it, the file that required that, and so on

	File         string // where it went wrong, through source maps, if that is known
	Line, Column int    // from 1; 0 if unknown
	Excerpt      string // that line, shortened if it is very long
	Stack        string // one "at" line for each frame, innermost first

	caret   int
	inText  bool // the fault is in the excerpt itself, not in what it did
	cause   error
	thrown  goja.Value
	runtime *goja.Runtime
}

// Error returns the message, the place and the hint, and for a syntax error the offending line.
func (e *Error) Error() string {
	var excerpt string
	if e.inText {
		excerpt = fault.Underlined(e.Excerpt, e.caret)
	}
	return joinLines(e.headline(), prefixed("    at ", e.place()), excerpt, prefixed("Hint: ", e.Hint))
}

// Detail returns a report for a terminal or a log: the source excerpt, the message, the stack and the hint.
func (e *Error) Detail() string {
	var source string
	if excerpt := fault.Underlined(e.Excerpt, e.caret); excerpt != "" || e.inText {
		source = joinLines(e.place(), excerpt) + "\n"
	}
	return joinLines(source, e.headline(), e.Stack, prefixed("Hint: ", e.Hint))
}

// Unwrap returns the Go error behind e, or nil.
func (e *Error) Unwrap() error { return e.cause }

// Value returns what the script threw, or nil if it was not a script that failed.
// Unlike e, the value belongs to its runtime's goroutine.
func (e *Error) Value() goja.Value { return e.thrown }

func (e *Error) headline() string {
	name := e.Name
	if e.Code != "" {
		name = strings.TrimSpace(name + " [" + e.Code + "]")
	}
	if name == "" || e.Message == "" {
		return name + e.Message
	}
	return name + ": " + e.Message
}

func (e *Error) place() string {
	if e.Line == 0 {
		return e.File
	}
	return fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
}

func (e *Error) setPlace(place fault.Place) {
	e.File, e.Line, e.Column, e.Excerpt, e.caret = place.File, place.Line, place.Column, place.Excerpt, place.Caret
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func joinLines(parts ...string) string {
	var text string
	for _, part := range parts {
		text += prefixed("\n", part)
	}
	return strings.TrimPrefix(text, "\n")
}

// asFault gives any Go error a class and a code.
func asFault(err error) *fault.Fault {
	switch err := err.(type) { //nolint:errorlint // a wrapped one has its own message
	case *fault.Fault:
		return err
	case *goPanic:
		return err.Fault
	case uncatchable:
		return asFault(err.cause)
	case *Error:
		return &fault.Fault{
			Class: cmp.Or(fault.Class(err.Name), fault.Error), Code: err.Code, Message: err.Message,
			Request: err.Request, RequireStack: err.RequireStack, Cause: err,
		}
	}
	failure := &fault.Fault{Class: fault.Error, Message: err.Error(), Cause: safeCause(err)}
	if inner, ok := causeOf[*Error](err); ok {
		failure.Code, failure.Request, failure.RequireStack = inner.Code, inner.Request, inner.RequireStack
	}
	return failure
}

// publish turns a Go error into an *Error. It needs no runtime.
func publish(err error) *Error {
	if published, ok := err.(*Error); ok { //nolint:errorlint // a wrapped one has its own message
		return published
	}
	failure := asFault(err)
	published := &Error{
		Name: string(cmp.Or(failure.Class, fault.Error)), Code: failure.Code, Message: failure.Message,
		Request: failure.Request, RequireStack: failure.RequireStack,
		inText: failure.Place.File != "", cause: failure.Cause,
	}
	published.setPlace(failure.Place)
	if failure.Hint != nil {
		published.Hint = failure.Hint()
	}
	if panicked, ok := causeOf[*goPanic](err); ok {
		published.Stack = strings.TrimSpace(panicked.stack)
	}
	if isFatal(err) {
		published.cause = uncatchable{cause: cmp.Or(failure.Cause, error(failure))}
	}
	return published
}
