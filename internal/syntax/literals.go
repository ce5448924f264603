package syntax

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// literalHelper takes a literal's number. One function serves a whole file, since each runtime must make it.
const literalHelper = "%literal"

// literal is one that goja handles badly, and that comes from Go.
type literal struct {
	regExp   *goja.Program
	template []*ast.TemplateElement
}

func (t *Tree) replaceLiteral(expression ast.Expression) ast.Expression {
	switch n := expression.(type) {
	case *ast.RegExpLiteral:
		if program := quickLiteral(n); program != nil {
			return t.addLiteral(n.Idx, literal{regExp: program})
		}
	case *ast.TemplateLiteral:
		if n.Tag != nil {
			texts := t.addLiteral(n.OpenQuote, literal{template: n.Elements})
			return Call(n.Tag, n.OpenQuote, append([]ast.Expression{texts}, n.Expressions...)...)
		}
	}
	return expression
}

func (t *Tree) addLiteral(at file.Idx, added literal) ast.Expression {
	t.literals = append(t.literals, added)
	return Call(t.Helper(literalHelper, at), at, &ast.NumberLiteral{Idx: at, Value: int64(len(t.literals) - 1)})
}

// newLiteralHelper gives a tag the same frozen strings on every call. goja's own array is a new key
// for a Map each time, and its storage belongs to the program, where two runtimes would race on it.
func newLiteralHelper(vm *goja.Runtime, literals []literal) goja.Value {
	templates := map[int64]*goja.Object{}
	return vm.ToValue(func(call goja.FunctionCall) goja.Value {
		number := call.Argument(0).ToInteger()
		if program := literals[number].regExp; program != nil {
			value, err := vm.RunProgram(program)
			if err != nil {
				panic(err)
			}
			return value
		}
		if templates[number] == nil {
			templates[number] = newTemplateObject(vm, literals[number].template)
		}
		return templates[number]
	})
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
