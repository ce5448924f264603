package syntax

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// Under the i flag, goja's regexp compiler folds the case of every character that \D, \W, \S
// or a dot can match, which takes 20 to 40 ms for each. Their negated spellings take microseconds.

// respell returns a pattern that matches the same and compiles quickly, or "" if there is no gain.
func respell(pattern, flags string) string {
	if !strings.Contains(flags, "i") {
		return ""
	}
	var out strings.Builder
	inClass := false
	for i := 0; i < len(pattern); i++ {
		text := pattern[i : i+1]
		if text == `\` && i+1 < len(pattern) {
			i++
			text = pattern[i-1 : i+1]
		}
		switch {
		case text == "[" || text == "]":
			inClass = text == "["
		case inClass:
		case text == `\D` || text == `\S` || text == `\W` && !strings.Contains(flags, "u"):
			text = "[^" + strings.ToLower(text) + "]"
		case text == "." && !strings.Contains(flags, "s") && !strings.Contains(pattern, "(?s"):
			text = `[^\n\r\u2028\u2029]`
		}
		out.WriteString(text)
	}
	if out.Len() == len(pattern) {
		return ""
	}
	return out.String()
}

// quickLiteral returns a program that evaluates to the literal's regular expression, or nil if the literal is best left alone.
func quickLiteral(literal *ast.RegExpLiteral) *goja.Program {
	quick := respell(literal.Pattern, literal.Flags)
	if quick == "" {
		return nil
	}
	expression := &ast.RegExpLiteral{Idx: 1, Pattern: quick, Flags: literal.Flags}
	program, err := goja.CompileAST(&ast.Program{Body: []ast.Statement{Statement(expression)}}, false)
	if err != nil || !setRegExpSource(program, literal.Pattern) {
		return nil
	}
	return program
}

// setRegExpSource gives a program's literal the source that its author wrote. goja has no
// API for that, so this writes a private field, and reports false if goja has no such field.
func setRegExpSource(program *goja.Program, source string) bool {
	code := reflect.ValueOf(program).Elem().FieldByName("code")
	for i := 0; code.Kind() == reflect.Slice && i < code.Len(); i++ {
		instruction := code.Index(i)
		for instruction.Kind() == reflect.Interface || instruction.Kind() == reflect.Pointer {
			instruction = instruction.Elem()
		}
		if instruction.Kind() != reflect.Struct || instruction.Type().Name() != "newRegexp" {
			continue
		}
		if field := instruction.FieldByName("src"); field.CanAddr() && field.Type() == reflect.TypeFor[goja.String]() {
			var text goja.StringBuilder
			text.WriteUTF8String(source)
			*(*goja.String)(unsafe.Pointer(field.UnsafeAddr())) = text.String()
			return true
		}
	}
	return false
}

// groupDepth returns how deeply a pattern's groups and classes nest. The regexp compiler recurses on both.
func groupDepth(pattern string) (deepest int) {
	groups, classes := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			classes++
		case c == ']':
			classes = 0
		case c == '(' && classes == 0:
			groups++
		case c == ')' && classes == 0:
			groups--
		}
		deepest = max(deepest, groups+classes)
	}
	return deepest
}
