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

// Bindings returns the Go side of the module. Each function starts with the code, a filename and two offsets.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{
		"script": func(call goja.FunctionCall) goja.Value {
			filename, source := placed(call)
			program := compile(r, filename, source)
			return r.NewFunction("run", func(call goja.FunctionCall) goja.Value { return run(r, program, call.Argument(0).ToInteger()) })
		},
		"functionMaker": func(call goja.FunctionCall) goja.Value {
			var parameters []string
			r.Check(r.VM.ExportTo(call.Argument(4), &parameters))
			filename, body := placed(call)
			return functionMaker(r, filename, body, parameters, call.Argument(5).ToInteger())
		},
	}
}

func placed(call goja.FunctionCall) (filename, source string) {
	pad := func(with string, offset goja.Value) string {
		return strings.Repeat(with, int(min(max(offset.ToInteger(), 0), maxOffset)))
	}
	return call.Argument(1).String(), pad("\n", call.Argument(2)) + pad(" ", call.Argument(3)) + syntax.WithoutShebang(call.Argument(0).String())
}

func compile(r *realm.Realm, filename, source string) *goja.Program {
	program, err := r.Host.Program(filename, source)
	r.Check(err)
	return program
}

// run gives up after timeout milliseconds, unless that is 0.
func run(r *realm.Realm, program *goja.Program, timeout int64) goja.Value {
	if timeout == 0 {
		result, err := r.VM.RunProgram(program)
		r.Check(err)
		return result
	}
	outer := r.Loader.Context()
	ctx, cancel := context.WithTimeout(outer, time.Duration(timeout)*time.Millisecond)
	defer cancel()
	var result goja.Value
	err := r.Loader.Do(ctx, func() (err error) {
		result, err = r.VM.RunProgram(program)
		return err
	})
	if err != nil && ctx.Err() != nil && outer.Err() == nil {
		r.Throw(fault.Error, "ERR_SCRIPT_EXECUTION_TIMEOUT", "Script execution timed out after %dms", timeout)
	}
	r.Check(err)
	return result
}

// functionMaker returns a function that makes the wanted one, inside the scopes that its this lists.
func functionMaker(r *realm.Realm, filename, body string, parameters []string, scopes int64) goja.Value {
	for _, name := range parameters {
		if !parser.IsIdentifier(name) {
			r.Throw(fault.SyntaxError, "", "Arg string %q is not a parameter name", name)
		}
	}
	var with strings.Builder
	for i := range scopes {
		fmt.Fprintf(&with, "with(this[%d])", i)
	}
	program := compile(r, filename, fmt.Sprintf("(function(){%sreturn function (%s) {%s\n}})", &with, strings.Join(parameters, ", "), body))
	// The body must stand alone too, or it could close its wrapper. Its depth has been checked.
	if _, err := syntax.Parse(filename, body, syntax.Options{MaxDepth: math.MaxInt}); err != nil {
		// It may only need lowering. Nothing can follow both a function and a try block, so a body that fits both closes neither.
		compile(r, filename, "(function(){try{"+body+"\n}finally{}})")
	}
	return run(r, program, 0)
}
