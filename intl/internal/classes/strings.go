package classes

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/dop251/goja"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/cjs/cjs/internal/ecma"
)

// stringMethods are the locale methods of String.prototype.
var stringMethods = ecma.NewPatches(
	localeCompare,
	caseMethod("toLocaleLowerCase", cases.Lower),
	caseMethod("toLocaleUpperCase", cases.Upper),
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

func caseMethod(name string, casing func(language.Tag, ...cases.Option) cases.Caser) ecma.Patch {
	method := "String.prototype." + name
	return ecma.Method(name, 0, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		text, tag := thisString(r, call.This, method), ecma.State[Defaults](r).Locale
		if requested := localeList(r, call.Argument(0)); len(requested) > 0 {
			tag = requested[0]
		}
		switch code, _, _ := strings.Cut(tag, "-"); code {
		case "az", "el", "lt", "tr": // the languages with rules of their own
			change := casing(language.Make(code)).String
			if code == "lt" && name == "toLocaleLowerCase" {
				return changeCase(r, text, func(text string) string { return change(keepDots(text)) })
			}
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

// keepDots lowers each Lithuanian I or J with an accent above, and adds its dot. x/text would put that after any mark below.
func keepDots(text string) string {
	var result strings.Builder
	for i, c := range text {
		if strings.ContainsRune("IJĮ", c) && hasMarkAbove(text[i+len(string(c)):]) {
			result.WriteRune(unicode.ToLower(c))
			c = '\u0307'
		}
		result.WriteRune(c)
	}
	return result.String()
}

// hasMarkAbove is Unicode's More_Above, for the text after a letter.
func hasMarkAbove(text string) bool {
	const above = 230
	for i := range text {
		if class := norm.NFD.PropertiesString(text[i:]).CCC(); class == 0 || class == above {
			return class == above
		}
	}
	return false
}
