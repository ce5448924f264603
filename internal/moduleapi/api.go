// Package moduleapi is the loader as scripts see it: module objects, require.cache, require('module'), and the
// patches and hooks that scripts install there.
//
// Most programs never look, so each part is built when a script first touches it. Until then Go's own fields
// count; from then on the object does, since scripts may edit it.
package moduleapi

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/seam"
)

// Patches is how each of the loader's steps asks whether a script has replaced it.
// If one has, the method runs the replacement and returns its result.
type Patches interface {
	Require(parent *Module, request string, isMain bool) (exports goja.Value, replaced bool, err error)
	ResolveFilename(parent *Module, request string, options ResolveOptions) (found *fscache.Resolution, replaced bool, err error)
	Load(m *Module, filename string) (replaced bool, err error)
	Handle(m *Module, filename string) (replaced bool, err error)
	Read(m *Module, filename string, declared seam.Format) (source seam.Source, replaced bool, err error)
	Compile(m *Module, source seam.Source) (result goja.Value, replaced bool, err error)
}

// Steps are the loader's own, as a script calls them. Those that a patch can wrap are given Patches that leave that one out.
type Steps interface {
	Require(patches Patches, parent *Module, request string, isMain bool) (goja.Value, error)
	ResolveFilename(parent *Module, request string, options ResolveOptions) (string, error)
	Load(patches Patches, m *Module, filename string) error
	Handle(m *Module, extension, filename string) error
	// Admit asks the policy about a file that no require has led to, and Read returns its text.
	Admit(m *Module, filename string) error
	Read(filename string) (string, error)
	Compile(patches Patches, m *Module, source seam.Source) (goja.Value, error)
}

// Resolver is the loader's resolution, in parts.
type Resolver interface {
	// Resolve notes that parent depends on the result. A nil lookup is the ordinary one.
	Resolve(parent *Module, request string, lookup *Lookup) (*fscache.Resolution, error)
	// FindPath returns "" if the request is in none of the folders.
	FindPath(request string, folders, extensions []string) (string, error)
	// FindPackage and EnclosingPackage return the name of a package.json. The latter may return "".
	FindPackage(specifier, dir string) (string, error)
	EnclosingPackage(dir string) (string, error)
	NodeModulePaths(dir string) []string

	// BuiltinName returns the canonical name of the built-in module that the runtime has for request.
	BuiltinName(request string) (name string, ok bool)
	// BuiltinNames also lists the core modules that nothing supplies.
	BuiltinNames() []string
	// CheckPrefix refuses a "node:" name that nothing supplies.
	CheckPrefix(parent *Module, request string) error
}

// Loader is all that an API needs of the loader.
type Loader interface {
	Steps
	Resolver
	// Native makes the body of a function that may run scripts, and that throws its error.
	Native(body Method) func(goja.FunctionCall) goja.Value
	Throw(error)
	seam.Scripts
	// LoadedText returns the text that this runtime last read from a file, or "".
	LoadedText(filename string) string
	// SyncBuiltins is that of seam.Linker.
	SyncBuiltins() error
	// Platform is nil without the node package.
	Platform() seam.Platform
}

// Method is a function that scripts call.
type Method = func(goja.FunctionCall) (goja.Value, error)

// Config is what a Registry's runtimes start with. Nothing edits it.
type Config struct {
	Files                               *files.System
	Engine                              seam.Engine // nil without esm.Support
	Extensions                          []string    // those with a handler, in the order they are tried
	GlobalFolders                       []string
	RequireConditions, ImportConditions []string
	CallDepth, SyntaxDepth, JSONDepth   int
}

// API belongs to one runtime.
type API struct {
	// Host makes the host's requests. It is a real parent because many packages take
	// a missing one to mean that they were run as a command.
	Host *Module
	// Main is require.main, or nil.
	Main *Module

	config *Config
	loader Loader
	vm     *goja.Runtime
	dir    string // where relative paths start

	modules    map[string]*Module // require.cache, until ownCache takes over
	cachedEver int

	constructor, prototype  *goja.Object // nil until a script looks
	ownCache, ownExtensions *goja.Object // each nil until a script touches it
	parentKey               *goja.Symbol
	originals               map[string]goja.Value // the loader's own functions by name or extension, to tell a replacement
	globalFolders           []string

	preloading bool

	sourceMapExports *goja.Object // nil until a script needs a SourceMap
	foundMaps        map[string]foundMap

	hooks  []*hook // oldest first
	hooked map[string]hookedResolution
}

// New returns the API of a runtime whose host's requests start in dir.
func New(config *Config, loader Loader, vm *goja.Runtime, dir string) *API {
	a := &API{config: config, loader: loader, vm: vm, dir: dir, modules: map[string]*Module{}, globalFolders: config.GlobalFolders}
	const hostName = "[host]"
	a.Host = a.StandIn(files.Join(dir, hostName))
	a.Host.id, a.Host.loaded = hostName, true
	return a
}

// URLOf and FilenameOf let a module that a hook made up go by its URL.
func (a *API) URLOf(filename string) string {
	if fileurl.Scheme(filename) != "" {
		return filename
	}
	return fileurl.FromPath(files.Join(a.dir, filename))
}

// FilenameOf is the inverse of URLOf.
func (a *API) FilenameOf(url string) string {
	if filename, _, err := fileurl.ToPath(url); err == nil {
		return filename
	}
	if name, ok := strings.CutPrefix(url, corenames.Prefix); ok {
		if canonical, builtin := a.loader.BuiltinName(name); builtin && canonical == name {
			return name
		}
	}
	return url
}

// Chosen makes a resolution of a name that a script chose.
func (a *API) Chosen(request, filename string) *fscache.Resolution {
	name, builtin := a.loader.BuiltinName(filename)
	if !builtin {
		name = filename
	}
	return &fscache.Resolution{Request: request, Filename: name, Builtin: builtin, FromScript: true}
}

func (a *API) absolute(name string) string { return files.Join(a.dir, a.config.Files.FromHost(name)) }

func (a *API) newFunction(name string, body Method) *goja.Object {
	return jsvalue.NewFunction(a.vm, name, a.loader.Native(body))
}

// check throws err into the running script.
func (a *API) check(err error) {
	if err != nil {
		a.loader.Throw(err)
	}
}
