package syntax

import (
	"math"
	"slices"

	"github.com/dop251/goja/ast"
)

// mendDefaults makes up for two faults in the default of a plain parameter. goja does not name a function after it.
// And from a parameter that is mentioned before it is bound, as in (a = () => b, b = 1), goja loses arguments:
// those with defaults throw when they are read, and the arguments object lacks the others.
func mendDefaults(parameters *ast.ParameterList) {
	first := slices.IndexFunc(parameters.List, func(parameter *ast.Binding) bool { return parameter.Initializer != nil })
	if first < 0 {
		return
	}
	if mentionsEarly(parameters.List) {
		bindInPattern(parameters, first)
		return
	}
	for _, parameter := range parameters.List[first:] {
		if name, plain := parameter.Target.(*ast.Identifier); plain {
			parameter.Initializer = Named(name.Name, parameter.Initializer)
		}
	}
}

func mentionsEarly(parameters []*ast.Binding) bool {
	var unbound []*ast.Binding
	early := false
	visitor := Visitor{Enter: func(node ast.Node) {
		if short, ok := node.(*ast.PropertyShort); ok {
			node = &short.Name
		}
		if use, ok := node.(*ast.Identifier); ok && !early {
			early = use.Name == "eval" || slices.ContainsFunc(unbound, func(later *ast.Binding) bool { return IsName(later.Target, use.Name) })
		}
	}}
	for i, parameter := range parameters {
		unbound = parameters[i:]
		_ = visitor.walk(parameter, math.MaxInt) // the walk that this is part of has bounded the depth
	}
	return early
}

// bindInPattern moves the parameters that do not count in the function's length into a pattern: (a, ...[b = () => c, c = 1]).
func bindInPattern(parameters *ast.ParameterList, first int) {
	pattern := &ast.ArrayPattern{LeftBracket: parameters.Opening, RightBracket: parameters.Closing, Rest: parameters.Rest}
	for _, parameter := range parameters.List[first:] {
		element := ast.Expression(parameter.Target)
		if parameter.Initializer != nil {
			element = Assign(element, parameter.Initializer)
		}
		pattern.Elements = append(pattern.Elements, element)
	}
	parameters.List, parameters.Rest = parameters.List[:first], pattern
}
