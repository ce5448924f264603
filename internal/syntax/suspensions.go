package syntax

import (
	"errors"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// parseText is goja.Parse, but for a fault of that. In a function that is a parameter's default, it takes an await or
// a yield in parentheses to be among the parameters, as in (load = async () => (await f()).body) => {}.
// It parses on after that error, so its tree will do.
func parseText(filename, text string, maxDepth int) (*ast.Program, error) {
	program, err := goja.Parse(filename, text, parser.WithDisableSourceMaps)
	if first, ok := errors.AsType[*goja.CompilerSyntaxError](err); !ok || !blamesSuspension(first.Message) {
		return program, err
	}
	program, all := parser.ParseFile(nil, filename, text, 0, parser.WithDisableSourceMaps)
	complaints, _ := errors.AsType[parser.ErrorList](all)
	wrong := slices.IndexFunc(complaints, func(complaint *parser.Error) bool { return !blamesSuspension(complaint.Message) })
	if wrong < 0 {
		allowed := restoreTree(program, maxDepth)
		wrong = slices.IndexFunc(complaints, func(complaint *parser.Error) bool { return !allowed[file.Idx(complaint.Offset+1)] })
	}
	if wrong < 0 {
		return program, nil
	}
	complaint := complaints[wrong]
	return nil, &goja.CompilerSyntaxError{CompilerError: goja.CompilerError{Message: complaint.Message, File: complaint.File, Offset: complaint.Offset}}
}

// blamesSuspension goes by the text, since goja's errors have no codes. The recorded cases hold the wording.
func blamesSuspension(message string) bool {
	return message == "Illegal await-expression in formal parameters of async function" || message == "Yield expression not allowed in formal parameter"
}

// restoreTree unwraps the sequences of one that parentheses become after an error.
// It returns where an await or a yield is in the body of a function of its kind.
func restoreTree(program *ast.Program, maxDepth int) (allowed map[file.Idx]bool) {
	type owner struct {
		body             ast.Node
		async, generator bool
		inBody           bool
	}
	allowed, owners := map[file.Idx]bool{}, []owner{{}}
	_ = Visitor{
		Enter: func(node ast.Node) {
			top := &owners[len(owners)-1]
			top.inBody = top.inBody || node == top.body
			switch n := node.(type) {
			case *ast.FunctionLiteral:
				owners = append(owners, owner{body: n.Body, async: n.Async, generator: n.Generator})
			case *ast.ArrowFunctionLiteral:
				owners = append(owners, owner{body: n.Body, async: n.Async})
			case *ast.AwaitExpression:
				allowed[n.Await] = top.inBody && top.async
			case *ast.YieldExpression:
				allowed[n.Yield] = top.inBody && top.generator
			}
		},
		Leave: func(node ast.Node) {
			switch node.(type) {
			case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
				owners = owners[:len(owners)-1]
			}
		},
		Replace: func(e ast.Expression) ast.Expression {
			if parenthesized, ok := e.(*ast.SequenceExpression); ok && len(parenthesized.Sequence) == 1 {
				return parenthesized.Sequence[0]
			}
			return e
		},
	}.walk(block(program.Body...), maxDepth) // a tree that is too deep is refused when it is compiled
	return allowed
}
