package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// Named builds `{[name]: value}[name]`, which gives an anonymous function or class the name that it would have had.
func Named(name unistring.String, value ast.Expression) ast.Expression {
	switch v := value.(type) {
	case *ast.ArrowFunctionLiteral:
	case *ast.FunctionLiteral:
		if v.Name != nil {
			return value
		}
	case *ast.ClassLiteral:
		if v.Name != nil {
			return value
		}
	default:
		return value
	}
	at := value.Idx0()
	property := &ast.PropertyKeyed{Key: Text(name, at), Kind: ast.PropertyKindValue, Value: value, Computed: true}
	holder := &ast.ObjectLiteral{LeftBrace: at, RightBrace: at, Value: []ast.Property{property}}
	return &ast.BracketExpression{Left: holder, Member: Text(name, at), LeftBracket: at, RightBracket: at}
}

// keepClassName hides from goja a class that has a name, which it would replace with a computed key.
func keepClassName(property *ast.PropertyKeyed) {
	if class, ok := property.Value.(*ast.ClassLiteral); ok && property.Computed && class.Name != nil {
		property.Value = sequence(class)
	}
}
