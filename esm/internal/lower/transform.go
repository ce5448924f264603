package lower

import (
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/sourcemaps"
)

// chainSlack allows for the estimate counting more levels than a syntax tree has.
const chainSlack = 4

// transform has esbuild compile what only a bundler's rules allow: JSX, decorators, and TypeScript that makes code.
// Import and export statements stay. It uses Transform and not Build, which would read source maps from the host's disk.
func (j *job) transform(typed bool) error {
	// esbuild has no depth limit, and overflowing Go's stack would end the process.
	if brackets, chain := j.tokens.Nesting(); brackets > j.options.MaxDepth || chain > chainSlack*j.options.MaxDepth {
		return j.options.TooDeep(j.source.Filename)
	}
	options := api.TransformOptions{
		Supported:      map[string]bool{"decorators": !j.bundler},
		Define:         map[string]string{"this": topLevelThis},
		Charset:        api.CharsetUTF8,
		LegalComments:  api.LegalCommentsNone,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
	}
	if typed {
		j.configureTypeScript(&options)
	}
	// esbuild would follow the file's own map, if that is inline, and the last such comment counts.
	result := api.Transform(j.text+"\n//# sourceMappingURL=none", options)
	if len(result.Errors) > 0 {
		return j.explain(result.Errors[0], typed)
	}
	j.text = mendReprint(string(result.Code), j.text, j.tokens)
	j.tokens, j.origin = lex.Scan(j.text), j.origins(result.Map)
	return nil
}

func (j *job) configureTypeScript(options *api.TransformOptions) {
	options.Loader = api.LoaderTS
	switch path.Ext(j.source.Filename) {
	case ".tsx":
		options.Loader = api.LoaderTSX
	case ".jsx":
		options.Loader = api.LoaderJSX
	default:
		return
	}
	if !strings.Contains(j.text, "@jsx ") {
		options.JSX = api.JSXAutomatic
	}
	// The import that JSX adds must not turn a CommonJS file into an ES module.
	if j.format == seam.CommonJS || j.format == "" && j.looksLikeCommonJS() {
		options.Format = api.FormatCommonJS
	}
}

func (j *job) looksLikeCommonJS() bool {
	return !slices.ContainsFunc(j.tokens, func(t lex.Token) bool {
		return t.Depth == 0 && (t.Text == "import" || t.Text == "export" || t.Text == "await")
	})
}

func (j *job) explain(message api.Message, typed bool) error {
	failure := fault.New(fault.SyntaxError, "", "%s", message.Text).At(fault.Place{File: j.source.Filename})
	if typed {
		failure.Code = "ERR_INVALID_TYPESCRIPT_SYNTAX"
	}
	if at := message.Location; at != nil {
		failure.Place = j.source.Place(sourcemaps.NewLines(j.source.Text).Offset(at.Line, 0) + at.Column)
	}
	if !typed && j.startsJSX(message.Location) {
		return failure.Hinting(jsxHint)
	}
	return failure
}

// startsJSX reports whether a syntax error is at a "<" that esbuild gets past when it reads JSX.
func (j *job) startsJSX(at *api.Location) bool {
	if at == nil || !strings.HasPrefix(at.LineText[min(at.Column, len(at.LineText)):], "<") {
		return false
	}
	return !slices.ContainsFunc(api.Transform(j.text, api.TransformOptions{Loader: api.LoaderJSX}).Errors, func(again api.Message) bool {
		return again.Location != nil && again.Location.Line == at.Line && again.Location.Column == at.Column
	})
}

// origins returns the function that leads from the generated text to the source.
func (j *job) origins(mapText []byte) func(offset int) int {
	consumer, err := sourcemap.Parse("", mapText)
	if err != nil { // a file with no code has no mappings
		return func(int) int { return 0 }
	}
	generated, original := sourcemaps.NewLines(j.text), sourcemaps.NewLines(j.source.Text)
	latest := 0
	return func(offset int) int {
		if _, _, line, column, ok := consumer.Source(generated.Position(offset)); ok {
			latest = original.Offset(line, column)
		}
		return latest
	}
}
