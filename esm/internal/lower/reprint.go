package lower

import (
	"strings"
	"unicode"

	"github.com/cjs/cjs/esm/internal/lex"
)

// topLevelThis stands in for `this`, which esbuild would make undefined on seeing a mere `import type`.
const topLevelThis = "__cjsTopLevelThis"

// mendReprint undoes what esbuild changes unasked. Nothing moves, but for the columns of esbuild's own helpers.
func mendReprint(code, source string, sourceTokens lex.Tokens) string {
	written := map[string]bool{}
	for word := range strings.FieldsFuncSeq(source, func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		written[word] = true
	}
	tokens := lex.Scan(code)
	needed := neededRenames(tokens, sourceTokens)
	var mended strings.Builder
	copied, inHelper := 0, false
	for i, t := range tokens {
		if t.Depth == 0 && (i == 0 || tokens.Match(i-1, ";")) {
			name := tokens.At(i + 1).Text
			inHelper = t.Text == "var" && strings.HasPrefix(name, "__") && !written[name]
		}
		if t.Kind != lex.Word || tokens.IsMember(i) {
			continue
		}
		word := t.Text
		switch {
		case word == topLevelThis:
			word = "this"
		case inHelper && isHelpersGlobal(word):
			word = "globalThis." + word
		case !inHelper && !written[word]:
			if original := unnumbered(word, written); original != "" && !needed[original] && !needed[word] {
				word = original
			}
		}
		if word != t.Text {
			mended.WriteString(code[copied:t.Start()] + word + strings.Repeat(" ", max(0, len(t.Text)-len(word))))
			copied = t.End()
		}
	}
	return mended.String() + code[copied:]
}

func isHelpersGlobal(word string) bool {
	switch word {
	case "Object", "Symbol", "Reflect", "TypeError", "Error", "WeakMap", "WeakSet":
		return true
	}
	return false
}

// unnumbered returns the author's name for a variable that esbuild numbered because it shadows another, or "".
// A function takes its name from its variable.
func unnumbered(word string, written map[string]bool) string {
	for !strings.HasPrefix(word, "_") && len(word) > 1 && unicode.IsDigit(rune(word[len(word)-1])) {
		if word = word[:len(word)-1]; written[word] {
			return word
		}
	}
	return ""
}

// neededRenames returns the names that esbuild's own code refers to, and so must stay apart from what shadows them.
func neededRenames(tokens, sourceTokens lex.Tokens) map[string]bool {
	needed := map[string]bool{}
	for _, name := range [...]string{"jsx", "jsxs", "Fragment", "createElement", "require", "module", "exports", "NaN", "Infinity"} {
		needed[name] = true
	}
	for i, t := range sourceTokens {
		if t.Text == "enum" || t.Text == "namespace" || t.Text == "module" {
			for k := i + 1; sourceTokens.Match(k, "NAME") && (k == i+1 || sourceTokens.IsMember(k)); k += 2 {
				needed[sourceTokens[k].Text] = true
			}
		}
	}
	for i := range tokens {
		// A function in a block becomes `let f2 = function() {}; var f = f2`.
		if tokens.Match(i, "NAME = NAME") && strings.HasPrefix(tokens[i+2].Text, tokens[i].Text) && !tokens.IsMember(i) &&
			(tokens.Match(i-1, "var") || tokens.Match(i-1, ",")) {
			needed[tokens[i+2].Text] = true
		}
	}
	return needed
}
