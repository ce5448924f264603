package cjs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsoncheck"
	"github.com/cjs/cjs/internal/seam"
)

// An Option configures a [Registry].
type Option interface{ seam.Option }

// A LoaderOption holds for one runtime when given to [Registry.Enable], and for all when given to [NewRegistry].
type LoaderOption interface {
	Option
	configure(*loaderConfig)
}

type registryOption struct {
	seam.Sealed
	apply func(*registryConfig)
}

type loaderOption struct {
	seam.Sealed
	apply func(*loaderConfig)
}

func (o loaderOption) configure(config *loaderConfig) { o.apply(config) }

type registryConfig struct {
	engine        seam.Engine // nil without esm.Support
	compiled      *compiledCode
	limits        Limits
	handlers      []hostHandler
	globalFolders []string
	conditions    []string
	trace         func(request fscache.Request, path, detail string)
	noPrefetch    bool
	revalidate    bool
}

type hostHandler struct {
	extension string
	load      func(*Module) error
}

// loaderConfig is copied from the Registry to each Loader, so options replace its maps and slices and never edit them.
type loaderConfig struct {
	dir             string
	modules         map[string]func(*Module) error
	policies        []func(Access) error
	noGlobalRequire bool
	stockBuiltins   bool
}

// WithDir sets the folder where the host's requests start. The default is the working
// directory on [afero.OsFs] and "/" elsewhere, and a relative dir starts there.
func WithDir(dir string) LoaderOption {
	return loaderOption{apply: func(c *loaderConfig) { c.dir = dir }}
}

// WithModule adds a module written in Go. load runs once in each runtime that asks for name,
// and fills in [Module.Exports]. It comes before node_modules, and before the node package's
// module of that name; a core module's name also answers to "node:name".
func WithModule(name string, load func(*Module) error) LoaderOption {
	if core, ok := corenames.Canonical(name); ok {
		name = core
	}
	return loaderOption{apply: func(c *loaderConfig) {
		modules := map[string]func(*Module) error{}
		maps.Copy(modules, c.modules)
		modules[name] = load
		c.modules = modules
	}}
}

// WithNative is [WithModule] for a loader written for goja_nodejs, which is given the module object.
func WithNative(name string, load func(runtime *goja.Runtime, module *goja.Object)) LoaderOption {
	return WithModule(name, func(m *Module) error {
		load(m.loader.vm, m.state.Plain())
		return nil
	})
}

// WithoutGlobalRequire leaves the global object alone. Modules still get their own require.
func WithoutGlobalRequire() LoaderOption {
	return loaderOption{apply: func(c *loaderConfig) { c.noGlobalRequire = true }}
}

// WithStockBuiltins leaves the runtime's built-ins as goja has them. Without it, [Registry.Enable]
// replaces those that differ from Node's, such as RegExp.
func WithStockBuiltins() LoaderOption {
	return loaderOption{apply: func(c *loaderConfig) { c.stockBuiltins = true }}
}

// WithExtension has load handle the files that end in extension, such as ".yaml". It reads
// [Module.Source], then calls [Module.SetExports] or [Module.Compile]. A request may leave
// the extension out, and it is tried after ".js", ".json" and ".node", which can be replaced too.
func WithExtension(extension string, load func(*Module) error) Option {
	extension = "." + strings.TrimPrefix(extension, ".")
	return registryOption{apply: func(c *registryConfig) { c.handlers = append(c.handlers, hostHandler{extension, load}) }}
}

// WithGlobalFolders adds folders to search after the node_modules folders, as NODE_PATH does.
func WithGlobalFolders(dirs ...string) Option {
	return registryOption{apply: func(c *registryConfig) { c.globalFolders = append(c.globalFolders, dirs...) }}
}

// WithConditions turns on conditions in "exports" and "imports", besides "node", "node-addons",
// "default", and "require" or "import". A leading "!" turns one off, so a browser build
// is chosen by WithConditions("browser", "!node").
func WithConditions(conditions ...string) Option {
	return registryOption{apply: func(c *registryConfig) { c.conditions = append(c.conditions, conditions...) }}
}

// activeConditions takes "require" or "import".
func (c *registryConfig) activeConditions(kind string) []string {
	active := []string{kind, "node", "node-addons"}
	if c.engine != nil {
		active = append(active, "module-sync")
	}
	for _, condition := range c.conditions {
		name, off := strings.CutPrefix(condition, "!")
		active = slices.DeleteFunc(active, func(other string) bool {
			return other == name || off && name == "node" && other == "node-addons"
		})
		if !off {
			active = append(active, name)
		}
	}
	return active
}

// WithRevalidation has each new runtime resolve requests and read files afresh, so that it
// sees edits without [Registry.Invalidate]. A file that is unchanged is not compiled again.
func WithRevalidation() Option {
	return registryOption{apply: func(c *registryConfig) { c.revalidate = true }}
}

// WithSharedPrograms has the Registry use the compiled code of other and add to it, so that tenants with
// their own filesystems compile a text once, whatever its path. Each file keeps its own name, and each Registry
// its files, options and limits. The shared code counts towards the [Limits].CacheSize of other, which may be nil to share nothing.
func WithSharedPrograms(other *Registry) Option {
	return registryOption{apply: func(c *registryConfig) {
		if c.compiled = nil; other != nil {
			c.compiled = other.compiled
		}
	}}
}

// Step is one thing that resolution tried, as [WithTrace] reports it.
type Step struct {
	Request string // as it was written
	Dir     string // the folder of the module that asked
	Path    string // the file, folder or package.json that was looked at
	Detail  string // what came of it, worded for people
}

// WithTrace reports every step of every resolution, on the goroutine that asked for it.
// A resolution that the Registry remembers is one step.
func WithTrace(trace func(Step)) Option {
	return registryOption{apply: func(c *registryConfig) {
		if c.trace = nil; trace != nil {
			c.trace = func(request fscache.Request, path, detail string) {
				trace(Step{Request: request.Specifier, Dir: request.Dir, Path: path, Detail: detail})
			}
		}
	}}
}

// Limits bounds what a file or a script can make the host do. A zero field keeps its default.
// Passing one of the first four fails the load with the code ERR_LIMIT_EXCEEDED.
type Limits struct {
	// FileSize is the largest module or package.json, in bytes. The default is 64 MiB.
	FileSize int64
	// SyntaxDepth is how deep a file's syntax tree may be. The default is 5,000.
	SyntaxDepth int
	// JSONDepth is how deeply a JSON file may nest. The default, and the most, is 10,000.
	JSONDepth int
	// CallDepth is the runtime's stack size in frames; a require takes two. The default is 3,000.
	CallDepth int
	// CacheSize is roughly how many bytes the Registry keeps before it drops what was
	// used least recently. The default is 1 GiB.
	CacheSize int64
}

// WithLimits changes the fields of limits that are above zero.
func WithLimits(limits Limits) Option {
	return registryOption{apply: func(c *registryConfig) { c.limits = limits.or(c.limits) }}
}

func defaultLimits() Limits {
	return Limits{FileSize: 64 << 20, SyntaxDepth: 5_000, JSONDepth: jsoncheck.MaxDepth, CallDepth: 3_000, CacheSize: 1 << 30}
}

func (l Limits) or(fallback Limits) Limits {
	return Limits{
		FileSize:    cmp.Or(max(l.FileSize, 0), fallback.FileSize),
		SyntaxDepth: cmp.Or(max(l.SyntaxDepth, 0), fallback.SyntaxDepth),
		JSONDepth:   min(cmp.Or(max(l.JSONDepth, 0), fallback.JSONDepth), jsoncheck.MaxDepth),
		CallDepth:   cmp.Or(max(l.CallDepth, 0), fallback.CallDepth),
		CacheSize:   cmp.Or(max(l.CacheSize, 0), fallback.CacheSize),
	}
}
