// Package vm is the Go side of the vm module.
package vm

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/internal/syntax"
)

// Offsets are made by padding the source, so this bounds their cost.
const maxOffset = 1 << 20

// Bindings returns the Go side of the module. Each function that compiles starts with the code, a filename and two offsets.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{
		"script": func(call goja.FunctionCall) goja.Value {
			filename, source := placed(call)
			program := compile(r, filename, source, nil)
			return r.NewFunction("run", func(goja.FunctionCall) goja.Value { return run(r, program) })
		},
		"enclosed": func(call goja.FunctionCall) goja.Value {
			filename, source := placed(call)
			return run(r, compile(r, filename, source, enclose))
		},
		"within": func(call goja.FunctionCall) goja.Value {
			return within(r, call.Argument(0).ToInteger(), r.Function(call.Argument(1)), call.Arguments[2:])
		},
		"functionMaker": func(call goja.FunctionCall) goja.Value {
			var parameters []string
			r.Check(r.VM.ExportTo(call.Argument(4), &parameters))
			filename, body := placed(call)
			var edit func(*syntax.Tree)
			if call.Argument(6).ToBoolean() {
				edit = enclose
			}
			return functionMaker(r, filename, body, parameters, call.Argument(5).ToInteger(), edit)
		},
	}
}

func placed(call goja.FunctionCall) (filename, source string) {
	pad := func(with string, offset goja.Value) string {
		return strings.Repeat(with, int(min(max(offset.ToInteger(), 0), maxOffset)))
	}
	return call.Argument(1).String(), pad("\n", call.Argument(2)) + pad(" ", call.Argument(3)) + syntax.WithoutShebang(call.Argument(0).String())
}

func compile(r *realm.Realm, filename, source string, edit func(*syntax.Tree)) *goja.Program {
	program, err := r.Host.EditedProgram(filename, source, edit)
	r.Check(err)
	return program
}

func run(r *realm.Realm, program *goja.Program) goja.Value {
	result, err := r.VM.RunProgram(program)
	r.Check(err)
	return result
}

// within calls function, and gives up after timeout milliseconds, unless that is 0.
func within(r *realm.Realm, timeout int64, function goja.Callable, arguments []goja.Value) goja.Value {
	if timeout == 0 {
		result, err := function(goja.Undefined(), arguments...)
		r.Check(err)
		return result
	}
	outer := r.Loader.Context()
	ctx, cancel := context.WithTimeout(outer, time.Duration(timeout)*time.Millisecond)
	defer cancel()
	var result goja.Value
	err := r.Loader.Do(ctx, func() (err error) {
		result, err = function(goja.Undefined(), arguments...)
		return err
	})
	if err != nil && ctx.Err() != nil && outer.Err() == nil {
		r.Throw(fault.Error, "ERR_SCRIPT_EXECUTION_TIMEOUT", "Script execution timed out after %dms", timeout)
	}
	r.Check(err)
	return result
}

// functionMaker returns a function that makes the wanted one, inside the scopes that its this lists.
func functionMaker(r *realm.Realm, filename, body string, parameters []string, scopes int64, edit func(*syntax.Tree)) goja.Value {
	for _, name := range parameters {
		if !parser.IsIdentifier(name) {
			r.Throw(fault.SyntaxError, "", "Arg string %q is not a parameter name", name)
		}
	}
	var with strings.Builder
	for i := range scopes {
		fmt.Fprintf(&with, "with(this[%d])", i)
	}
	program := compile(r, filename, fmt.Sprintf("(function(){%sreturn function (%s) {%s\n}})", &with, strings.Join(parameters, ", "), body), edit)
	// The body must stand alone too, or it could close its wrapper. Its depth has been checked.
	if _, err := syntax.Parse(filename, body, syntax.Options{MaxDepth: math.MaxInt}); err != nil {
		// It may only need lowering. Nothing can follow both a function and a try block, so a body that fits both closes neither.
		compile(r, filename, "(function(){try{"+body+"\n}finally{}})", nil)
	}
	return run(r, program)
}
