package seam

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/syntax"
)

// Format is how a source is to be read, under Node's names. The zero value leaves it to the syntax.
type Format string

// The formats. TypeScript is also the suffix of "commonjs-typescript" and "module-typescript".
const (
	CommonJS   Format = "commonjs"
	ESModule   Format = "module"
	TypeScript Format = "typescript"
	JSON       Format = "json"
	Builtin    Format = "builtin"
	// Wasm is a WebAssembly module, whose Source has the file's bytes as its Text.
	Wasm Format = "wasm"
	// GlobalScript has no wrapper.
	GlobalScript Format = "script"
	// Custom is a file that one of the host's extension handlers loads.
	Custom Format = "addon"
)

// Typed returns the TypeScript counterpart of f.
func (f Format) Typed() Format {
	if f == "" {
		return TypeScript
	}
	return f + "-" + TypeScript
}

// Untyped returns f without TypeScript, and whether it had that.
func (f Format) Untyped() (plain Format, typed bool) {
	text, typed := strings.CutSuffix(string(f), string(TypeScript))
	return Format(strings.TrimSuffix(text, "-")), typed
}

// Source is all that a compiled program depends on.
type Source struct {
	Filename, Text string
	Format         Format
}

// Unit is a compiled file. It is immutable and shared between runtimes.
type Unit struct {
	Script *syntax.Script
	Module *ModuleInfo // nil for CommonJS
	// Lowered means that it took an Engine to compile the file.
	Lowered bool

	Literal *goja.Program   // for JSON, or nil if that must be parsed
	Program *syntax.Program // for a global script, which has nothing else

	// Names and Reexports are the result of Engine.ScanExports, in a Unit of their own.
	Names, Reexports []string
}

// The helpers that lowered code asks its runtime for.
const (
	// HelperRuntime holds what async generators, for await and using are lowered to.
	HelperRuntime = "%runtime"
	// HelperImportFrom takes a URL, and returns the import() of a global script there.
	HelperImportFrom = "%importFrom"
	HelperImport     = "%import"
	HelperMeta       = "%meta"
)

// ModuleInfo is an ES module's imports and exports.
//
// Its Script is a generator function that takes the object from which it reads its imports.
// The first step declares the module's variables and yields their getters; the rest
// runs its body, and yields whatever that awaits.
type ModuleInfo struct {
	Requests []Request
	Imports  map[string]Import // by local name
	Locals   map[string]Local  // by exported name
	Forwards map[string]Import // by exported name
	Stars    []int             // the requests of `export * from`
	Async    bool
}

// Request is the right-hand side of an import statement.
type Request struct {
	Specifier  string
	Attributes map[string]string
	At         int // offset in the file
	// SourcePhase marks `import source`, which neither links nor runs the module.
	SourcePhase bool
}

// Import is a name of another module, or its whole namespace.
type Import struct {
	Request   int
	Name      string
	Namespace bool
	At        int
}

// Local is an exported variable.
type Local struct {
	Getter   int
	Constant bool // once the module has run
}

// ModuleSupport is the Option that the esm package makes.
type ModuleSupport struct {
	Sealed
	Engine
}

// Engine is what the esm package adds to a Registry. It is safe for concurrent use.
type Engine interface {
	// Bundler reports whether a bundler's looser rules hold.
	Bundler() bool
	// Compile takes what is not CommonJS that goja can run as it stands.
	Compile(source Source, options syntax.Options) (*Unit, error)
	// LowerScript is syntax.CompileProgram for a global script with import(), async generators or using.
	// import() resolves from parentURL, or from the host if that is "". Call Linker.DefineHelpers before running it.
	LowerScript(filename, text, parentURL string, options syntax.Options) (*goja.Program, error)
	// ScanExports finds in CommonJS text the names that Node offers to import, and the requests whose names it offers too.
	ScanExports(text string) (names, reexports []string)
	// StripTypes erases types in place, whatever the rules for files are.
	StripTypes(source Source, maxDepth int) (string, error)
	NewLinker(Importer) Linker
}

// Linker holds one runtime's ES modules.
type Linker interface {
	// Import is import() in the module at parentURL, or in the host if that is "".
	Import(specifier, parentURL string) (promise goja.Value, err error)
	// Helper returns the value of one of a Script's helpers, for the module at url.
	Helper(name, url string) goja.Value
	// DefineHelpers gives the runtime the hidden globals that a lowered global script needs. It may be called again.
	DefineHelpers() error

	// Has reports whether url is loaded as an ES module, and Running whether that is under way.
	Has(url string) bool
	Running(url string) bool
	// Require returns what require gives for an ES module. loaded may be nil if Has(url).
	Require(target Target, loaded *Loaded) (goja.Value, error)
	// Start runs the main module. If that awaits, it returns a promise of its end.
	Start(target Target, loaded *Loaded) (*goja.Promise, error)

	// SyncBuiltins gives the imports of built-in modules the values that those have now. It may throw.
	SyncBuiltins() error
	// Forget drops the modules of these files.
	Forget(filenames map[string]bool)
	// Abandon drops the modules that are awaiting, after an interrupt has dropped the jobs that would resume them.
	Abandon()
}

// Target is a resolved import.
type Target struct {
	URL      string
	Filename string // "" unless URL is a file's
	Format   Format // if resolution knows it
	// Attributes replace the request's, unless they are nil.
	Attributes map[string]string
}

// Loaded is a Target's source. Unit is set for an ES module, and Names for CommonJS.
type Loaded struct {
	Source
	Unit  *Unit
	Names []string
}

// Place returns the place of an offset in the source.
func (s Source) Place(at int) fault.Place { return fault.PlaceOf(s.Filename, s.Text, at) }

// Importer is the Loader as its Linker sees it.
type Importer interface {
	Errors
	Scripts
	Disk
	Runtime() *goja.Runtime
	Throw(error)

	ResolveImport(request Request, parentURL string) (Target, error)
	LoadImport(target Target, request Request) (*Loaded, error)
	// Exports runs a module that is not an ES module, as require would.
	Exports(target Target, loaded *Loaded) (goja.Value, error)
	// ImportTracer is Platform.Tracer for import().
	ImportTracer() goja.Value
	// Loading reports whether a require of the file is under way.
	Loading(filename string) bool
	// ForgetFailed forgets what was read for a file that failed to load.
	ForgetFailed(filename string)
}

// UnsettledMain is the failure of a main module whose top-level await nothing is left to end.
func UnsettledMain() error {
	return fault.New(fault.Error, "ERR_UNSETTLED_TOP_LEVEL_AWAIT", "The main module is waiting in a top-level await, and no work is left that could end it")
}
