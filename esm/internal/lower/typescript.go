package lower

import (
	"errors"
	"path"
	"strings"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/esm/internal/strip"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

const (
	bundlerHint = "Node only strips types. esm.WithBundlerRules() compiles all of TypeScript."
	jsxHint     = "JSX needs the extension .jsx or .tsx, and esm.WithBundlerRules()."
)

// StripTypes erases a text's types in place, and compiles nothing.
func StripTypes(source seam.Source, options syntax.Options) (string, error) {
	text, err := strip.Types(source.Text, strip.Options{MaxDepth: options.MaxDepth})
	if errors.Is(err, strip.ErrTooDeep) {
		return "", options.TooDeep(source.Filename)
	}
	if refusal, ok := errors.AsType[*strip.Error](err); ok {
		return "", fault.New(fault.SyntaxError, refusal.Code, "%s", refusal.Message).At(source.Place(refusal.Offset))
	}
	return text, err
}

// stripTypes turns a typed source into JavaScript: in place, unless a bundler's rules ask for more than that can do.
func (j *job) stripTypes() error {
	if !j.bundler && strings.Contains(j.source.Filename, "/node_modules/") {
		return fault.New(fault.Error, "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING",
			`Stripping types is unsupported for files under node_modules, for "%s"`, j.source.Filename).Hinting(bundlerHint)
	}
	text, err := strip.Types(j.text, strip.Options{MaxDepth: j.options.MaxDepth, Bundler: j.bundler, JSX: j.allowsJSX()})
	if errors.Is(err, strip.ErrTooDeep) {
		return j.options.TooDeep(j.source.Filename)
	}
	if j.bundler && (err != nil || j.isMoreThanStripped(text)) {
		return j.transform(true)
	}
	if failure, ok := errors.AsType[*strip.Error](err); ok {
		return j.explainRefusal(failure)
	}
	j.text, j.tokens = text, lex.Scan(text)
	return err
}

func (j *job) allowsJSX() bool {
	extension := path.Ext(j.source.Filename)
	return j.bundler && (extension == ".tsx" || extension == ".jsx")
}

// isMoreThanStripped knows that a .jsx file has no types, and that imports become require where JSX meets CommonJS.
func (j *job) isMoreThanStripped(stripped string) bool {
	return path.Ext(j.source.Filename) == ".jsx" && stripped != j.text ||
		j.allowsJSX() && j.format == seam.CommonJS && !j.looksLikeCommonJS()
}

func (j *job) explainRefusal(refusal *strip.Error) error {
	failure := fault.New(fault.SyntaxError, refusal.Code, "%s", refusal.Message).At(j.source.Place(refusal.Offset))
	switch {
	case refusal.Code == strip.CodeUnsupported:
		return failure.Hinting(bundlerHint)
	case j.seemsToHaveJSX():
		return failure.Hinting(jsxHint)
	}
	return failure
}

// seemsToHaveJSX looks for a tag where an operand belongs, and for the end of an element.
func (j *job) seemsToHaveJSX() bool {
	if !strings.Contains(j.text, "</") && !strings.Contains(j.text, "/>") {
		return false
	}
	for i := range j.tokens {
		switch j.tokens.At(i - 1).Text {
		case "", "=", "(", "=>", "return", "default":
			if j.tokens.Match(i, "< >") || j.tokens.Match(i, "< NAME") {
				return true
			}
		}
	}
	return false
}
