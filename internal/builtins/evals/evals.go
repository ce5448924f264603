// Package evals lets the text given to eval and Function use the syntax that files can. goja hands
// that text straight to its own compiler, which lacks import(), async generators, using and newer regexps.
package evals

import (
	"errors"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/syntax"
)

// Filename is what goja calls such text.
const Filename = "<eval>"

// Compiler compiles a global script as the loader does, once edit has seen its tree.
type Compiler func(text string, edit func(*syntax.Tree)) (*goja.Program, error)

type evals struct {
	*ecma.Realm
	compile  Compiler
	stock    goja.Value // the global eval
	prepared *prepared  // between prepare and the run that its text starts
}

var prepareHelper = ecma.NewHidden(syntax.EvalHelper)

// Install supplies the helper for a direct eval and, unless stock, replaces Function and the indirect eval.
func Install(realm *ecma.Realm, compile Compiler, stock bool) {
	e := &evals{Realm: realm, compile: compile, stock: realm.VM.GlobalObject().Get("eval")}
	prepareHelper.Set(e.VM, e.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		if call.Argument(0) != e.stock {
			return call.Argument(1)
		}
		return e.prepare(call.Argument(1), true, call.Argument(2).ToBoolean())
	}))
	if stock {
		return
	}
	// A direct eval is known by the function's identity, so it cannot be replaced by another.
	if function, ok := e.stock.(*goja.Object); ok {
		var indirect ecma.Call
		indirect = gojafields.SwapCall(function, func(call goja.FunctionCall) goja.Value {
			return ecma.Invoke(indirect, call.This, e.prepare(call.Argument(0), false, false))
		})
	}
	samples := e.Evaluate(sampleFunctions()).(*goja.Object)
	var function *goja.Object
	for i, keywords := range [...]string{"function", "async function", "function*"} {
		// The host may have put something else there, to forbid making functions.
		prototype := samples.GetIdx(int64(i)).(*goja.Object).Prototype()
		if constructor, ok := prototype.Get("constructor").(*goja.Object); ok && constructor.Get("prototype") == goja.Value(prototype) {
			e.replaceConstructor(constructor, keywords)
			if i == 0 {
				function = constructor
			} else if function != nil { // goja has the others inherit from Function.prototype
				_ = constructor.SetPrototype(function) // unless the host has frozen them
			}
		}
	}
}

var sampleFunctions = ecma.Program("[() => {}, async () => {}, function* () {}]")

func (e *evals) replaceConstructor(constructor *goja.Object, keywords string) {
	var stock ecma.Construct
	construct := func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		texts := make([]goja.Value, len(args))
		for i, argument := range args {
			texts[i] = e.ToString(argument)
		}
		function := e.newFunction(keywords, texts)
		if function == nil {
			return stock(texts, newTarget)
		}
		if newTarget != nil && newTarget != constructor {
			ecma.Must(function.SetPrototype(ecma.PrototypeFor(newTarget, function.Prototype())))
		}
		return function
	}
	if stock = gojafields.SwapConstruct(constructor, construct); stock != nil {
		gojafields.SwapCall(constructor, func(call goja.FunctionCall) goja.Value { return construct(call.Arguments, nil) })
	}
}

// newFunction returns nil for a text that only goja can read whole.
func (e *evals) newFunction(keywords string, texts []goja.Value) *goja.Object {
	var parameters []string
	for _, text := range texts {
		parameters = append(parameters, text.String())
	}
	body := ""
	if last := len(parameters) - 1; last >= 0 {
		parameters, body = parameters[:last], parameters[last]
	}
	head := "(" + keywords + " anonymous(" + strings.Join(parameters, ",") + "\n) "
	text := head + "{\n" + body + "\n})"
	if mayHaveLostSurrogates(text) {
		return nil
	}
	whole := false
	program, err := e.compile(text, func(tree *syntax.Tree) {
		// Neither the parameters nor the body may end early and go on as something else.
		_ = tree.Walk(syntax.Visitor{Enter: func(node ast.Node) {
			if f, ok := node.(*ast.FunctionLiteral); ok && int(f.Body.LeftBrace) == len(head)+1 && int(f.Body.RightBrace) == len(text)-1 {
				whole, f.Name = true, nil // the body cannot see the name
			}
		}})
	})
	if err != nil {
		panic(e.failure(err))
	}
	if !whole {
		panic(e.SyntaxError(e.ASCII("Arg string terminates parameters early")))
	}
	function := e.Evaluate(program).(*goja.Object)
	ecma.Must(function.DefineDataProperty("name", e.ASCII("anonymous"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return function
}

// mayHaveLostSurrogates is true of a text whose lone surrogates became U+FFFD on the way to UTF-8.
func mayHaveLostSurrogates(text string) bool { return strings.Contains(text, "\uFFFD") }

func (e *evals) failure(err error) *goja.Object {
	failure, ok := err.(*fault.Fault) //nolint:errorlint // a thrown value must not be unwrapped
	switch {
	case !ok:
		panic(err)
	case failure.Code == fault.CodeLimit:
		return e.RangeError("Maximum call stack size exceeded")
	}
	return e.SyntaxError(e.String(failure.Message))
}

func isRegExpError(err error) bool {
	failure, ok := err.(*fault.Fault) //nolint:errorlint // a thrown value must not be unwrapped
	return ok && errors.Is(failure, syntax.ErrInvalidRegExp)
}
