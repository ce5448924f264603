package cjs

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/stacks"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
)

// explain turns any failure into an *Error that holds nothing live but the thrown value.
// It may run a script's getters.
func (l *Loader) explain(err error) *Error {
	exception, ok := err.(*goja.Exception) //nolint:errorlint // a wrapped one has its own message
	if !ok {
		return l.explainFatal(err)
	}
	var failure *Error
	if second := l.contain(func() error { failure = l.explainValue(exception.Value()); return nil }); second != nil {
		return l.explainBriefly(err, second)
	}
	l.locate(failure, exception.Stack())
	return failure
}

// explainFatal is explain for errors that are not thrown values, and runs no script code.
func (l *Loader) explainFatal(err error) *Error {
	switch err := err.(type) { //nolint:errorlint // a wrapped one has its own message
	case uncatchable:
		return l.explainFatal(err.cause)
	case *goja.Exception:
		return l.explainBriefly(err, nil)
	case *goja.StackOverflowError:
		failure := &Error{Name: string(fault.RangeError), Code: fault.CodeLimit, cause: uncatchable{cause: err}}
		failure.Message = fmt.Sprintf("Maximum call stack size exceeded: the limit is %d frames (Limits.CallDepth)", l.registry.limits.CallDepth)
		l.locate(failure, err.Stack())
		return failure
	case *goja.InterruptedError:
		if reason, ok := err.Value().(*Error); ok {
			return reason
		}
		failure := &Error{Name: string(fault.Error), Code: "ERR_SCRIPT_EXECUTION_INTERRUPTED", cause: uncatchable{cause: err}}
		failure.Message = fmt.Sprintf("Script execution was interrupted: %v", err.Value())
		l.locate(failure, err.Stack())
		return failure
	}
	return publish(err)
}

// explainBriefly is for a thrown value that failed, with second, when it was asked about itself.
func (l *Loader) explainBriefly(err, second error) *Error {
	if isUncatchable(second) && !is[*goja.StackOverflowError](second) {
		return l.explainFatal(second)
	}
	failure := &Error{Message: "A script threw a value that cannot be printed"}
	if exception, ok := causeOf[*goja.Exception](err); ok {
		failure.thrown, failure.runtime = exception.Value(), l.vm
		l.locate(failure, exception.Stack())
	}
	return failure
}

func (l *Loader) explainValue(thrown goja.Value) *Error {
	failure := &Error{}
	object, isObject := thrown.(*goja.Object)
	if !isObject {
		failure.Message = "Uncaught " + jsvalue.Describe(thrown)
		failure.thrown, failure.runtime = thrown, l.vm
		return failure
	}
	if cause := l.goSideOf(object); cause != nil {
		if *failure = *publish(cause); is[*Error](cause) {
			failure.cause = cause // which the host may compare with
		}
	}
	failure.thrown, failure.runtime = thrown, l.vm
	failure.Name = jsvalue.StringOr(object.Get("name"), "")
	failure.Code = jsvalue.StringOr(object.Get("code"), failure.Code)
	if message := object.Get("message"); goja.IsString(message) {
		failure.Message = message.String()
	} else if text, err := object.MarshalJSON(); err == nil {
		failure.Message = "Uncaught " + string(text)
	} else {
		failure.Message = "Uncaught " + jsvalue.Describe(object)
	}
	failure.Hint = cmp.Or(failure.Hint, supplierHint(failure))
	return failure
}

// supplierHint names the package that has what a script found missing, if there is one.
func supplierHint(failure *Error) string {
	if global, ok := strings.CutSuffix(failure.Message, " is not defined"); ok && failure.Name == "ReferenceError" {
		return corenames.SupplierOfGlobal(global).Hint(global)
	}
	if member, _, ok := strings.Cut(failure.Message, " is not supported"); ok && failure.Code == "ERR_NOT_SUPPORTED" {
		return corenames.SupplierOfLeftOut(member).Hint(member)
	}
	if failure.Code == "ERR_NO_INTL" {
		return corenames.Intl.Hint("other locales and options")
	}
	return ""
}

// goSideOf returns the Go error that a thrown object, or one of its causes, was made from.
func (l *Loader) goSideOf(object *goja.Object) error {
	const mostCauses = 16
	for depth := 0; object != nil && depth < mostCauses; depth++ {
		var err error
		if carrier, ok := object.GetSymbol(l.intrinsics.goError).(*goja.Object); ok {
			side, _ := carrier.Export().(goSide)
			err = side.err
		} else if wrapped, ok := object.Get("value").(*goja.Object); ok && jsvalue.StringOr(object.Get("name"), "") == "GoError" {
			err, _ = wrapped.Export().(error)
		}
		if err != nil && depth > 0 {
			return &fault.Fault{Cause: publish(err)}
		} else if err != nil {
			return err
		}
		object, _ = object.Get("cause").(*goja.Object)
	}
	return nil
}

// locate fills in the stack, and the place if the failure has none of its own.
func (l *Loader) locate(failure *Error, frames []goja.StackFrame) {
	const mostFrames = 32
	var lines []string
	for _, frame := range frames {
		position := frame.Position()
		if position.Line == 0 || strings.HasPrefix(position.Filename, "cjs:") { // our own scripts
			continue
		}
		if len(lines) == mostFrames {
			lines = append(lines, "    ...")
			break
		}
		place := l.placeOf(position.Filename, position.Line, position.Column)
		if failure.File == "" && path.IsAbs(position.Filename) {
			failure.setPlace(place)
		}
		where := fmt.Sprintf("%s:%d:%d", place.File, place.Line, place.Column)
		if name := frame.FuncName(); name != "<anonymous>" {
			where = name + " (" + where + ")"
		}
		lines = append(lines, "    at "+where)
	}
	if len(lines) > 0 {
		failure.Stack = strings.Join(lines, "\n")
	}
}

func (l *Loader) placeOf(filename string, line, column int) fault.Place {
	rec := l.files.records[filename]
	if rec == nil || rec.source == nil {
		return fault.Place{File: cmp.Or(filename, "<eval>"), Line: line, Column: column}
	}
	return l.resolver.cache.Original(fault.PlaceAt(filename, rec.source.Text, line, column), rec.source)
}

func (l *Loader) tracer() *stacks.Tracer { return stacks.Of(ecma.RealmOf(l.vm)) }

// stackFiles tells error.stack what placeOf tells an Error.
type stackFiles struct{ l *Loader }

func (f stackFiles) ScriptName(filename string) string {
	if filename != "" && f.l.esm.has(filename) {
		return f.l.api.URLOf(filename)
	}
	return filename
}

func (f stackFiles) Original(filename string, line, column int) (fault.Place, bool) {
	rec := f.l.files.records[filename]
	if rec == nil || rec.source == nil {
		return fault.Place{}, false
	}
	generated := fault.PlaceAt(filename, rec.source.Text, line, column)
	origin := f.l.resolver.cache.Original(generated, rec.source)
	return origin, origin != generated
}
