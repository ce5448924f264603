package syntax

import "github.com/dop251/goja/ast"

// EvalHelper is the global function that readies the text of a direct eval. It takes
// what is being called, the text, and whether the call is in strict code.
const EvalHelper = "%eval"

// prepareEval turns eval(text) into eval(%eval(eval, text, strict)), which is still a direct eval.
func prepareEval(call *ast.CallExpression, strict bool) {
	if !IsName(call.Callee, "eval") || len(call.ArgumentList) == 0 {
		return
	}
	if _, spread := call.ArgumentList[0].(*ast.SpreadElement); !spread {
		at := call.LeftParenthesis
		call.ArgumentList[0] = Call(Name(EvalHelper, at), at, Name("eval", at), call.ArgumentList[0], &ast.BooleanLiteral{Idx: at, Value: strict})
	}
}
