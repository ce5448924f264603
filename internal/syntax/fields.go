package syntax

import "github.com/dop251/goja/ast"

// fieldMender makes up for goja, which takes super in a class field's initializer only inside a function.
type fieldMender struct{ usesSuper []bool } // for each enclosing field

func (f *fieldMender) enter(node ast.Node) {
	switch node.(type) {
	case *ast.FieldDefinition:
		f.usesSuper = append(f.usesSuper, false)
	case *ast.SuperExpression:
		if len(f.usesSuper) > 0 {
			f.usesSuper[len(f.usesSuper)-1] = true
		}
	}
}

func (f *fieldMender) leave(node ast.Node) {
	field, ok := node.(*ast.FieldDefinition)
	if !ok {
		return
	}
	last := len(f.usesSuper) - 1
	usesSuper := f.usesSuper[last]
	f.usesSuper = f.usesSuper[:last]
	switch field.Initializer.(type) {
	case nil, *ast.ArrowFunctionLiteral, *ast.FunctionLiteral, *ast.ClassLiteral: // these take the field's name
	default:
		if usesSuper {
			at := field.Initializer.Idx0()
			arrow := &ast.ArrowFunctionLiteral{Start: at, ParameterList: &ast.ParameterList{}, Body: &ast.ExpressionBody{Expression: field.Initializer}}
			field.Initializer = Call(arrow, at)
		}
	}
}
