package classes

import (
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/casing"
)

// stringMethods are the locale methods of String.prototype.
var stringMethods = ecma.NewPatches(
	localeCompare,
	caseMethod("toLocaleLowerCase", casing.Lower),
	caseMethod("toLocaleUpperCase", casing.Upper),
)

// toString spares a string the copy of its header that goja's conversion makes.
func toString(r *ecma.Realm, value goja.Value) goja.String {
	if text, ok := value.(goja.String); ok {
		return text
	}
	return r.ToString(value)
}

func thisString(r *ecma.Realm, this goja.Value, method string) goja.String {
	if this == nil || ecma.IsNullish(this) {
		panic(r.TypeError("%s called on null or undefined", method))
	}
	return toString(r, this)
}

func caseMethod(name string, casingFor func(language string) func(string) string) ecma.Patch {
	method := "String.prototype." + name
	return ecma.Method(name, 0, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		text, tag := thisString(r, call.This, method), ecma.State[Defaults](r).Locale
		if requested := localeList(r, call.Argument(0)); len(requested) > 0 {
			tag = requested[0]
		}
		language, _, _ := strings.Cut(tag, "-")
		if change := casingFor(language); change != nil {
			return changeCase(r, text, change)
		}
		return stock(goja.FunctionCall{This: text})
	})
}

// changeCase keeps lone surrogates, which a Go string cannot hold.
func changeCase(r *ecma.Realm, text goja.String, change func(string) string) goja.String {
	result, start, length := ecma.Builder{Realm: r}, 0, text.Length()
	for i := 0; i < length; i++ {
		unit := rune(text.CharAt(i))
		if !utf16.IsSurrogate(unit) {
			continue
		}
		if i+1 < length && utf16.DecodeRune(unit, rune(text.CharAt(i+1))) > 0xffff {
			i++
			continue
		}
		result.Add(r.String(change(text.Substring(start, i).String())))
		result.AddRange(text, i, i+1)
		start = i + 1
	}
	result.Add(r.String(change(text.Substring(start, length).String())))
	return result.String()
}
