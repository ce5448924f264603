// Package esm adds ES modules, import() and TypeScript to a [cjs.Registry], with no build step.
//
//	registry := cjs.NewRegistry(fsys, esm.Support())
//
// It follows Node: require can load an ES module, import can load CommonJS and JSON, and
// TypeScript has its types stripped. CommonJS with syntax that goja lacks is lowered and
// stays CommonJS. What is compiled is shared between the Registry's runtimes.
package esm

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/esm/internal/link"
	"github.com/cjs/cjs/esm/internal/lower"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// An Option configures [Support].
type Option struct{ apply func(*engine) }

// Support turns on ES modules, import(), TypeScript and the "module-sync" condition.
func Support(options ...Option) cjs.Option {
	var e engine
	for _, option := range options {
		if option.apply != nil {
			option.apply(&e)
		}
	}
	return seam.ModuleSupport{Engine: e}
}

// WithBundlerRules accepts what people who write for a bundler expect, and Node refuses:
//   - all of TypeScript, with enums, namespaces and parameter properties, also under node_modules;
//     an import that is only used as a type is dropped
//   - JSX in .jsx and .tsx files, for "react/jsx-runtime" unless a @jsxImportSource or @jsx comment says otherwise
//   - imports without an extension, of a folder, of "x.js" for "x.ts", and of JSON without an attribute
//
// No tsconfig.json is read, and types are not checked.
func WithBundlerRules() Option {
	return Option{func(e *engine) { e.bundler = true }}
}

type engine struct{ bundler bool }

func (e engine) Bundler() bool { return e.bundler }

func (e engine) Compile(source seam.Source, options syntax.Options) (*seam.Unit, error) {
	return lower.Compile(source, options, e.bundler)
}

func (e engine) LowerScript(filename, text, parentURL string, options syntax.Options) (*goja.Program, error) {
	tree, err := lower.Script(seam.Source{Filename: filename, Text: text}, parentURL, options)
	if err != nil {
		return nil, err
	}
	return tree.CompileProgram()
}

func (e engine) ScanExports(text string) (names, reexports []string) {
	return lex.Scan(text).CommonJSExports()
}

func (e engine) StripTypes(source seam.Source, maxDepth int) (string, error) {
	return lower.StripTypes(source, syntax.Options{MaxDepth: maxDepth})
}

func (e engine) NewLinker(host seam.Importer) seam.Linker { return link.New(host, e.bundler) }
