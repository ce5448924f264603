// Package streaming makes WebAssembly.compileStreaming and instantiateStreaming.
// They use the runtime's own Response, so nothing here links the web package.
package streaming

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/jsvalue"
)

//go:embed streaming.js
var source string

var program = ecma.Program(source)

// Of returns the streaming form of buffered, which is the function of the namespace that has this name: compile or instantiate.
func Of(r *ecma.Realm, name string, buffered goja.Value) goja.Value {
	describe := r.VM.ToValue(func(call goja.FunctionCall) goja.Value { return r.String(jsvalue.DescribeType(call.Argument(0))) })
	return ecma.Invoke(r.Function(r.Evaluate(program())), goja.Undefined(), r.String(name), buffered, describe)
}
