package lower

import (
	"slices"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/internal/fault"
)

const bundlerHint = "Node only strips types. esm.WithBundlerRules() compiles all of TypeScript."

// refuseMoreThanTypes finds the TypeScript that Node refuses because it makes code. The source must be valid.
func (j *job) refuseMoreThanTypes() error {
	for i := 0; i < len(j.tokens); i++ {
		if j.isAmbient(i) {
			i = j.skipAmbient(i)
		} else if feature := j.generatesCode(i); feature != "" {
			return fault.New(fault.SyntaxError, "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX", "TypeScript %s is not supported in strip-only mode", feature).
				At(j.source.Place(j.tokens[i].Start())).Hinting(bundlerHint)
		}
	}
	return nil
}

func (j *job) isAmbient(i int) bool {
	return j.tokens.Match(i, "declare NAME") && !j.tokens.At(i+1).NewLine && !j.tokens.IsMember(i)
}

// skipAmbient returns the last token of a `declare` that could be mistaken for code.
func (j *job) skipAmbient(i int) int {
	if j.tokens.Match(i+1, "const enum") {
		i++
	}
	if !slices.Contains([]string{"enum", "namespace", "module", "global", "class"}, j.tokens.At(i+1).Text) {
		return i + 1
	}
	return j.tokens.Closer(j.nextBrace(i))
}

func (j *job) nextBrace(i int) int {
	for i < len(j.tokens) && j.tokens[i].Text != "{" {
		i++
	}
	return i
}

func (j *job) generatesCode(i int) (feature string) {
	tokens := j.tokens
	if j.isAngleAssertion(i) {
		return "angle-bracket type assertion"
	}
	if tokens[i].Kind != lex.Word || tokens.IsMember(i) {
		return ""
	}
	switch word := tokens[i].Text; {
	case tokens.Match(i, "enum NAME {"):
		return "enum"
	case tokens.Match(i, "import NAME ="):
		return "import equals declaration"
	case tokens.Match(i, "export =") && tokens[i].Depth == 0:
		return "export assignment"
	case (word == "namespace" || word == "module") && !tokens.At(i+1).NewLine && (tokens.Match(i+1, "NAME {") || tokens.Match(i+1, "NAME .")):
		if j.declaresValues(j.nextBrace(i)) {
			return "namespace declaration"
		}
	case tokens.Match(i, "constructor ("):
		for k, end := i+2, tokens.Closer(i+1); k < end; k++ {
			modifier := slices.Contains([]string{"public", "private", "protected", "readonly", "override"}, tokens[k].Text)
			if modifier && tokens.Match(k+1, "NAME") && (k == i+2 || tokens.Match(k-1, ",")) && tokens[k].Depth == tokens[i].Depth+1 {
				return "parameter property"
			}
		}
	}
	return ""
}

// isAngleAssertion knows `<T>value` and `<T[]>value`. Before "(", the same tokens can be type parameters.
func (j *job) isAngleAssertion(i int) bool {
	if j.tokens[i].Text != "<" || j.tokens.IsMember(i-1) || !slices.Contains([]string{"=", "(", "[", ",", "=>", "return"}, j.tokens.At(i-1).Text) {
		return false
	}
	return j.tokens.Match(i+1, "NAME [ ] >") || j.tokens.Match(i+1, "NAME >") && !j.tokens.Match(i+3, "(")
}

func (j *job) declaresValues(brace int) bool {
	for i, end := brace+1, j.tokens.Closer(brace); i < end; i++ {
		if j.isAmbient(i) {
			i = j.skipAmbient(i)
		} else if slices.Contains([]string{"const", "let", "var", "function", "class"}, j.tokens[i].Text) && j.tokens.Match(i+1, "NAME") {
			return true
		} else if j.tokens[i].Depth == j.tokens[brace].Depth+1 && (i == brace+1 || j.tokens.Match(i-1, ";")) && (j.tokens.Match(i, "NAME (") || j.tokens.Match(i, "NAME .")) {
			return true
		}
	}
	return false
}

// stripTypes turns a typed source into JavaScript.
func (j *job) stripTypes() error { return j.transform(true) }
