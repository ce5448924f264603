package webpack_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/webpack"
)

// entry loads scripts as webpack's runtime does.
const entry = `var App = { load: src => new Promise(resolve => {
	const script = document.createElement('script'), timer = setTimeout(resolve, 120000);
	script.src = src;
	script.onload = script.onerror = event => { clearTimeout(timer); script.parentNode.removeChild(script); resolve(event.type + ' ' + window.ran) };
	document.head.appendChild(script);
}), from: document.currentScript.src }`

func build() fstest.MapFS {
	return fstest.MapFS{
		"secret.js":          {Data: []byte("ran = 'secret'")},
		"dist-other/a.js":    {Data: []byte("ran = 'other'")},
		"dist/js/app.js":     {Data: []byte(entry)},
		"dist/a b.js":        {Data: []byte("var ran = 'a'")},
		"dist/denied.js":     {Data: []byte("ran = 'denied'")},
		"dist/throws.js":     {Data: []byte("throw new Error('in a chunk')\n//# sourceMappingURL=throws.js.map")},
		"dist/throws.js.map": {Data: []byte(`{"version": 3, "sources": ["webpack://app/./src/cart.js"], "mappings": "AAEA"}`)},
	}
}

func open(t *testing.T, registry *cjs.Registry, out io.Writer, config webpack.Config, scripts ...string) (*webpack.Page, *node.Process) {
	t.Helper()
	loader, err := registry.Enable(goja.New(), cjs.WithoutGlobalRequire())
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{Stdout: out})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	page, err := webpack.Enable(loader, config)
	if err == nil {
		err = page.Run(t.Context(), scripts...)
	}
	if err != nil {
		t.Fatal(err)
	}
	if webpack.From(loader) != page {
		t.Fatal("From does not give the Page")
	}
	return page, process
}

func load(t *testing.T, page *webpack.Page, process *node.Process, src string) (goja.Value, error) {
	t.Helper()
	app, err := page.Library(t.Context(), "App")
	if err != nil {
		t.Fatal(err)
	}
	return process.Call(t.Context(), app, "load", src)
}

func TestURLs(t *testing.T) {
	registry := cjs.NewRegistry(mount.FS(build()), cjs.WithPolicy(func(access cjs.Access) error {
		if access.Filename == "/dist/denied.js" {
			return errors.New("no")
		}
		return nil
	}))
	const found, refused = "load a [{/static/a%20b.js /dist/a b.js false}]", "error undefined []"
	for src, want := range map[string]string{
		"/static/a b.js": found, "a%20b.js#top": found, "https://localhost/static/js/../a b.js": found,
		"a b.js?v=1": "load a [{/static/a%20b.js?v=1 /dist/a b.js false}]",
		"absent.js":  refused, "js": refused, "denied.js": refused, "/a b.js": refused, "/static-other/a.js": refused,
		"../secret.js": refused, "%2e%2e/secret.js": refused, "..%2fsecret.js": refused, `..\secret.js`: refused, "%zz": refused,
		"//example.com/static/a b.js": refused, "file:///secret.js": refused, "data:text/javascript,ran=1": refused,
	} {
		page, process := open(t, registry, nil, webpack.Config{Dir: "dist", PublicPath: "/static"}, "js/app.js")
		result, err := load(t, page, process, src)
		if got := fmt.Sprint(result, " ", page.Chunks()); got != want || err != nil || process.Wait(t.Context()) != nil {
			t.Errorf("%s: got %s, %v; want %s", src, got, err, want)
		}
	}
	if compiles := registry.Stats().Compiles; compiles != 2 {
		t.Errorf("two scripts were compiled %d times", compiles)
	}
}

func TestPublicPathOnAnotherOrigin(t *testing.T) {
	page, process := open(t, cjs.NewRegistry(mount.FS(build())), nil, webpack.Config{Dir: "/dist", PublicPath: "https://cdn.example/v1/"}, "js/app.js")
	from, err := page.Library(t.Context(), "App", "from")
	if _, loadErr := load(t, page, process, "https://cdn.example/v1/a b.js"); err != nil || loadErr != nil {
		t.Fatal(err, loadErr)
	}
	if got := fmt.Sprint(from, " ", page.Chunks()[0].URL); got != "https://cdn.example/v1/js/app.js https://cdn.example/v1/a%20b.js" {
		t.Error(got)
	}
}

func TestChunkThatThrowsIsReportedThroughItsMap(t *testing.T) {
	page, process := open(t, cjs.NewRegistry(mount.FS(build())), nil, webpack.Config{Dir: "/dist"}, "js/app.js")
	_, err := load(t, page, process, "throws.js")
	if failure, ok := errors.AsType[*cjs.Error](err); !ok || failure.File != "webpack://app/./src/cart.js" || failure.Line != 3 {
		t.Errorf("got %v", err)
	}
	// This would take two minutes if onload did not clear the timer.
	if err := process.Wait(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestRelativePublicPath(t *testing.T) {
	page, process := open(t, cjs.NewRegistry(mount.FS(build())), nil, webpack.Config{Dir: "/dist", PublicPath: "assets/"}, "js/app.js")
	result, err := load(t, page, process, "assets/a b.js")
	origin, _ := page.Library(t.Context(), "location", "origin")
	if got := fmt.Sprint(result, " ", err, " ", page.Chunks()[0].URL, " ", origin); got != "load a <nil> /assets/a%20b.js https://localhost" {
		t.Error(got)
	}
}

// failingFs fails to open the chunk "a b.js" with each of its errors in turn.
type failingFs struct {
	afero.Fs
	errs []error
}

func (f *failingFs) Open(name string) (afero.File, error) {
	if name != "/dist/a b.js" || len(f.errs) == 0 {
		return f.Fs.Open(name)
	}
	err := f.errs[0]
	f.errs = f.errs[1:]
	return nil, err
}

func TestChunkThatCannotBeRead(t *testing.T) {
	for want, errs := range map[string][]error{
		"error undefined, 0 faults, 0 chunks": {fs.ErrPermission},
		"load a, 1 faults, 1 chunks":          {syscall.EIO},
		"error undefined, 2 faults, 0 chunks": {syscall.EIO, syscall.EIO},
	} {
		loader, err := cjs.NewRegistry(&failingFs{mount.FS(build()), errs}).Enable(goja.New())
		if err != nil {
			t.Fatal(err)
		}
		process, _ := node.Enable(loader, node.Config{})
		page, _ := webpack.Enable(loader, webpack.Config{Dir: "/dist"})
		if err := page.Run(t.Context(), "js/app.js"); err != nil {
			t.Fatal(err)
		}
		promise, _ := loader.Call(t.Context(), loader.Runtime().Get("App"), "load", "a b.js")
		result, err := process.Await(t.Context(), promise)
		faults := 0
		for ; errors.Is(err, syscall.EIO); faults++ {
			result, err = process.Await(t.Context(), promise)
		}
		if got := fmt.Sprintf("%v, %d faults, %d chunks", result, faults, len(page.Chunks())); got != want || err != nil {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
		process.Close()
	}
}

func TestMistakesAreNamed(t *testing.T) {
	registry := cjs.NewRegistry(mount.FS(build()))
	page, _ := open(t, registry, nil, webpack.Config{Dir: "/dist", PublicPath: "/static/"})
	bare, err := registry.Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	_, noLoop := webpack.Enable(bare, webpack.Config{})
	_, noLibrary := page.Library(t.Context(), "App", "render")
	for want, err := range map[string]error{
		"node.Enable": noLoop, "nothing as App.render": noLibrary,
		"/dist/absent.js": page.Run(t.Context(), "absent.js"), "is outside /dist": page.Run(t.Context(), "../secret.js"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func Example() {
	loader, err := cjs.NewRegistry(mount.FS(build())).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer process.Close()

	ctx := context.Background()
	page, err := webpack.Enable(loader, webpack.Config{Dir: "/dist", PublicPath: "/static/"})
	if err == nil {
		err = page.Run(ctx, "js/app.js")
	}
	var app goja.Value
	if err == nil {
		app, err = page.Library(ctx, "App")
	}
	if err == nil {
		_, err = process.Call(ctx, app, "load", "a b.js")
	}
	fmt.Println(page.Chunks()[0].URL, err)
	// Output: /static/a%20b.js <nil>
}
