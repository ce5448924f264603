package syntax

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// literal makes, in one runtime, the function that stands for one of a file's literals.
type literal func(vm *goja.Runtime) func(goja.FunctionCall) goja.Value

// replaceLiteral has the literals that goja handles badly come from Go.
func (t *Tree) replaceLiteral(expression ast.Expression) ast.Expression {
	switch n := expression.(type) {
	case *ast.RegExpLiteral:
		if program := quickLiteral(n); program != nil {
			return Call(t.addLiteral(n.Idx, regExpLiteral(program)), n.Idx)
		}
	case *ast.TemplateLiteral:
		if n.Tag != nil {
			texts := Call(t.addLiteral(n.OpenQuote, templateLiteral(n.Elements)), n.OpenQuote)
			return Call(n.Tag, n.OpenQuote, append([]ast.Expression{texts}, n.Expressions...)...)
		}
	}
	return expression
}

func (t *Tree) addLiteral(at file.Idx, maker literal) ast.Expression {
	if t.literals == nil {
		t.literals = map[string]literal{}
	}
	name := "%" + strconv.Itoa(len(t.literals))
	t.literals[name] = maker
	t.helpers = append(t.helpers, name)
	return Name(name, at)
}

func regExpLiteral(program *goja.Program) literal {
	return func(vm *goja.Runtime) func(goja.FunctionCall) goja.Value {
		return func(goja.FunctionCall) goja.Value {
			value, err := vm.RunProgram(program)
			if err != nil {
				panic(err)
			}
			return value
		}
	}
}

// templateLiteral gives a tag the same frozen strings on every call. goja's own array is a new key
// for a Map each time, and its storage belongs to the program, where two runtimes would race on it.
func templateLiteral(elements []*ast.TemplateElement) literal {
	return func(vm *goja.Runtime) func(goja.FunctionCall) goja.Value {
		var texts *goja.Object
		return func(goja.FunctionCall) goja.Value {
			if texts == nil {
				texts = newTemplateObject(vm, elements)
			}
			return texts
		}
	}
}

func newTemplateObject(vm *goja.Runtime, elements []*ast.TemplateElement) *goja.Object {
	cooked, raw := make([]any, len(elements)), make([]any, len(elements))
	for i, element := range elements {
		cooked[i], raw[i] = goja.Undefined(), strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(element.Literal)
		if element.Valid {
			cooked[i] = stringValue(vm, element.Parsed)
		}
	}
	texts, rawTexts := vm.NewArray(cooked...), vm.NewArray(raw...)
	err := texts.DefineDataProperty("raw", rawTexts, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	if freeze, ok := goja.AssertFunction(vm.GlobalObject().Get("Object").ToObject(vm).Get("freeze")); ok && err == nil {
		if _, err = freeze(goja.Undefined(), rawTexts); err == nil {
			_, err = freeze(goja.Undefined(), texts)
		}
	}
	if err != nil {
		panic(err)
	}
	return texts
}

func stringValue(vm *goja.Runtime, text unistring.String) goja.Value {
	if units := text.AsUtf16(); units != nil {
		return goja.StringFromUTF16(units[1:]) // after the byte order mark
	}
	return vm.ToValue(string(text))
}
