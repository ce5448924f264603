package syntax

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// templateHelper takes a template's number. One function serves a whole file, since each runtime must make it.
const templateHelper = "%template"

type template = []*ast.TemplateElement

func (t *Tree) replaceTemplate(tagged *ast.TemplateLiteral) ast.Expression {
	at := tagged.OpenQuote
	texts := Call(t.Helper(templateHelper, at), at, &ast.NumberLiteral{Idx: at, Value: int64(len(t.templates))})
	t.templates = append(t.templates, tagged.Elements)
	return Call(tagged.Tag, at, append([]ast.Expression{texts}, tagged.Expressions...)...)
}

// newTemplateHelper gives a tag the same frozen strings on every call. goja's own array is a new key
// for a Map each time, and its storage belongs to the program, where two runtimes would race on it.
func newTemplateHelper(vm *goja.Runtime, templates []template) goja.Value {
	made := map[int64]*goja.Object{}
	return vm.ToValue(func(call goja.FunctionCall) goja.Value {
		number := call.Argument(0).ToInteger()
		if made[number] == nil {
			made[number] = newTemplateObject(vm, templates[number])
		}
		return made[number]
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
