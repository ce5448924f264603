// Package webpack runs what webpack built for a browser, code-split chunks included.
//
// It gives a runtime just enough of a page for webpack's own runtime to work unchanged. Chunks are
// read from the Registry's filesystem, compiled once for all runtimes, and run on the node
// package's event loop. The page is not a DOM, and nothing is fetched from a network.
package webpack

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/node"
)

//go:embed page.js
var pageScript string

// Config says where a build is.
type Config struct {
	// Dir is webpack's output folder in the Registry's filesystem. A relative one starts at the Loader's folder.
	Dir string
	// PublicPath is the path or URL that Dir is served at: webpack's output.publicPath, or
	// any path if that is "auto" or "". The default is "/".
	PublicPath string
}

// A Page is one runtime's stand-in for a browser's page. It is for that runtime's goroutine.
type Page struct {
	loader  *cjs.Loader
	host    seam.WebpackHost
	process *node.Process
	site    site
	asEntry goja.Value
	chunks  []Chunk
}

// A Chunk is a file that the bundle asked for.
type Chunk struct {
	URL        string // for a preload tag: a path, unless PublicPath is a full URL
	Filename   string
	Stylesheet bool // and not a script
}

// Enable gives loader's runtime the globals window, self, document and location. Call [node.Enable] first.
func Enable(loader *cjs.Loader, config Config) (*Page, error) {
	host := seam.Of(loader).Webpack()
	p := &Page{loader: loader, host: host, process: node.From(loader)}
	if p.process == nil {
		return nil, host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "Chunks need an event loop: call node.Enable before webpack.Enable"))
	}
	var err error
	if p.site, err = newSite(files.Join(host.Dir(), host.Files().FromHost(config.Dir)), config.PublicPath); err != nil {
		return nil, host.Error(err)
	}
	if err := loader.Do(context.Background(), p.install); err != nil {
		return nil, err
	}
	*host.Page() = p
	return p, nil
}

// From returns the Page that [Enable] made for loader, or nil.
func From(loader *cjs.Loader) *Page {
	page, _ := (*seam.Of(loader).Webpack().Page()).(*Page)
	return page
}

func (p *Page) install() error {
	vm := p.loader.Runtime()
	body, err := p.host.Embedded("cjs:webpack/page.js", func() (string, error) { return pageScript, nil }, "exports")
	if err != nil {
		return err
	}
	exports, host := vm.NewObject(), vm.NewObject()
	if _, err := body(goja.Undefined(), exports); err != nil {
		return err
	}
	if err := errors.Join(host.Set("location", p.site.location()), host.Set("resolve", p.site.resolve), host.Set("post", p.post), host.Set("load", p.load)); err != nil {
		return err
	}
	p.asEntry, err = p.loader.Call(p.loader.Context(), exports, "install", host)
	return err
}

// post queues the first of some attempts. The next is made if that one is cut short, by a cancellation
// or a storage fault: no script sees those, and webpack would wait for the chunk.
func (p *Page) post(attempts ...goja.Callable) {
	p.process.Post(func() (err error) {
		returned := false
		defer func() {
			if cutShort := !returned || err != nil && p.host.Thrown(err) == nil; cutShort && len(attempts) > 1 {
				p.post(attempts[1:]...)
			}
		}()
		_, err = attempts[0](goja.Undefined())
		returned = true
		return err
	})
}

// load reports whether the URL leads to a file that can be read, and throws what that file throws.
func (p *Page) load(address string, stylesheet bool) bool {
	chunk, ok := p.site.locate(address)
	if !ok {
		return false
	}
	chunk.Stylesheet = stylesheet
	run, err := p.fetch(chunk)
	if err != nil && p.host.Thrown(err) != nil {
		return false
	}
	if err == nil {
		if !slices.Contains(p.chunks, chunk) {
			p.chunks = append(p.chunks, chunk)
		}
		err = run()
	}
	if err != nil {
		p.loader.Throw(err)
	}
	return true
}

func (p *Page) fetch(chunk Chunk) (run func() error, err error) {
	filename, err := p.host.FindFile(chunk.Filename)
	if err != nil || chunk.Stylesheet {
		return func() error { return nil }, err
	}
	return p.host.ReadScript(filename)
}

// Run runs entry scripts, named relative to the build's folder, as a page's script tags would.
// Their order does not matter to webpack. Chunks load once the event loop runs.
func (p *Page) Run(ctx context.Context, scripts ...string) error {
	for _, script := range scripts {
		address := p.site.base.ResolveReference(&url.URL{Path: "./" + strings.TrimPrefix(p.host.Files().FromHost(script), "/")}).String()
		entry, ok := p.site.locate(address)
		if !ok {
			return p.host.Error(fault.New(fault.Error, "ERR_INVALID_ARG_VALUE", "The script %q is outside %s", script, p.site.dir))
		}
		var failure error
		run := func() {
			failure = p.loader.Do(ctx, func() error {
				run, err := p.fetch(entry)
				if err != nil {
					return err
				}
				return run()
			})
		}
		if _, err := p.loader.Call(ctx, p.asEntry, "", address, run); err != nil || failure != nil {
			return cmp.Or(failure, err)
		}
	}
	return nil
}

// Library returns what a bundle's output.library put on the global object: Library(ctx, "A", "b")
// is A.b. If that is a promise it is awaited, and if it is not there yet, the event loop runs first.
func (p *Page) Library(ctx context.Context, names ...string) (goja.Value, error) {
	value, err := p.lookUp(ctx, names)
	if err == nil && value == nil {
		if err = p.process.Wait(ctx); err == nil {
			value, err = p.lookUp(ctx, names)
		}
	}
	if err != nil {
		return nil, err
	}
	if value == nil {
		return nil, p.host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "The bundle exposes nothing as %s", strings.Join(names, ".")).
			Hinting(`Set output.library with the type "var" or "window", and run every script of the entry, its runtime chunk included.`))
	}
	return p.process.Await(ctx, value)
}

func (p *Page) lookUp(ctx context.Context, names []string) (value goja.Value, err error) {
	err = p.loader.Do(ctx, func() error {
		value = p.loader.Runtime().GlobalObject()
		for _, name := range names {
			object, ok := value.(*goja.Object)
			if value = nil; ok && !goja.IsUndefined(object.Get(name)) {
				value = object.Get(name)
			}
		}
		return nil
	})
	return value, err
}

// Chunks returns the async chunks loaded so far, in order. A runtime loads each only once,
// so to learn what one render needs, give that render a new runtime.
func (p *Page) Chunks() []Chunk { return slices.Clone(p.chunks) }
