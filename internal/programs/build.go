package programs

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsoncheck"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// ExportNames is the format that stands for the scan of a CommonJS file for the names that it exports.
const ExportNames seam.Format = "names"

// Build compiles a source, and keeps nothing. observe sees the tree, and may be nil.
func (c *Compiler) Build(source seam.Source, observe func(*syntax.Tree)) (*seam.Unit, error) {
	options := syntax.Options{MaxDepth: c.SyntaxDepth, Observe: observe}
	plain, typed := source.Format.Untyped()
	switch {
	case source.Format == seam.JSON:
		return c.buildJSON(source)
	case source.Format == seam.GlobalScript:
		program, err := syntax.CompileShared(source.Filename, source.Text, options)
		if c.mayLower(err) {
			return c.Engine.Compile(source, options)
		}
		return &seam.Unit{Program: program}, err
	case c.Engine == nil && plain == seam.ESModule:
		return nil, refuseESModule(source.Filename)
	case c.Engine != nil && source.Format == ExportNames:
		names, reexports := c.Engine.ScanExports(source.Text)
		return &seam.Unit{Names: names, Reexports: reexports}, nil
	case c.Engine != nil && (typed || plain == seam.ESModule):
		return c.Engine.Compile(source, options)
	}
	script, err := syntax.CompileFunction(source.Filename, source.Text, options, syntax.WrapperParameters()...)
	if c.mayLower(err) {
		return c.Engine.Compile(source, options)
	}
	if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Class == fault.SyntaxError {
		failure.Hint = func() string { return syntaxHint(failure.Place) }
	}
	return &seam.Unit{Script: script}, err
}

// BuildGlobal compiles a script with no wrapper for one runtime. edit may be nil. If the script has to be lowered,
// its import() starts from parentURL, and the runtime needs Linker.DefineHelpers.
func (c *Compiler) BuildGlobal(filename, text string, edit func(*syntax.Tree), parentURL func() string) (_ *goja.Program, lowered bool, _ error) {
	options := syntax.Options{MaxDepth: c.SyntaxDepth, EditProgram: edit}
	tree, err := syntax.ParseProgram(filename, text, options)
	// edit is to see one tree only, so whatever may need lowering goes there at once.
	if err == nil && (c.Engine == nil || !strings.Contains(text, "async")) {
		program, err := tree.CompileProgram()
		return program, false, err
	} else if err != nil && !c.mayLower(err) {
		return nil, false, err
	}
	program, err := c.Engine.LowerScript(filename, text, parentURL(), options)
	return program, err == nil, err
}

// mayLower reports whether goja may have failed on syntax that the esm package handles.
func (c *Compiler) mayLower(err error) bool {
	return c.Engine != nil && fault.IsSyntax(err) && !errors.Is(err, syntax.ErrInvalidRegExp)
}

// buildJSON checks that a text is safe to parse. A small one is also compiled as a literal,
// which each runtime evaluates several times as fast as it would parse the text.
func (c *Compiler) buildJSON(source seam.Source) (*seam.Unit, error) {
	if failure := jsoncheck.Check(source.Filename, source.Text, c.JSONDepth); failure != nil {
		if failure.Code == "" {
			failure.Message = source.Filename + ": " + failure.Message
		}
		return nil, failure
	}
	compiled := &seam.Unit{}
	// In a literal, the key __proto__ would set the prototype, however it is escaped.
	const small = 16 << 10
	if len(source.Text) <= small && !strings.Contains(source.Text, "__proto__") && !strings.Contains(source.Text, `\u`) {
		compiled.Literal, _ = syntax.CompileProgram(source.Filename, "("+source.Text+")", syntax.Options{MaxDepth: c.SyntaxDepth})
	}
	return compiled, nil
}

func refuseESModule(filename string) error {
	reason := `its package.json says "type": "module"`
	if strings.HasSuffix(filename, ".mjs") {
		reason = "it ends in .mjs"
	}
	return fault.New(fault.Error, "ERR_REQUIRE_ESM", "require() of ES Module %s not supported: %s", filename, reason).Hinting(fault.ESMHint)
}

var (
	needsLowering  = regexp.MustCompile(`^(import|export|await|using)\b`)
	asyncGenerator = regexp.MustCompile(`\basync\s*(function\s*)?\*`)
)

// syntaxHint says so if a file failed on syntax that the esm package handles.
func syntaxHint(place fault.Place) string {
	line := []rune(place.Excerpt)
	words := strings.Fields(string(line[:place.Caret]))
	switch {
	case needsLowering.MatchString(string(line[place.Caret:])), len(words) > 0 && needsLowering.MatchString(words[len(words)-1]), asyncGenerator.MatchString(place.Excerpt):
		return "This is ES module syntax, or other syntax that goja lacks. " + fault.ESMHint
	case slices.Contains([]string{".ts", ".cts", ".mts"}, path.Ext(place.File)):
		return "This is a TypeScript file. " + fault.ESMHint
	}
	return ""
}
