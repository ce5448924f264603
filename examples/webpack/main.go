// Webpack serves a code-split page from an embedded build. It renders with the same bundle
// that browsers get, and tells them to preload the chunks that the render used.
//
//	go generate ./examples/webpack
//	go run ./examples/webpack
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"html/template"
	"io/fs"
	"log"
	"net/http"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/webpack"
)

//go:generate npm ci --prefix app --ignore-scripts --no-audit --no-fund
//go:generate npm run --prefix app build

//go:embed all:dist
var files embed.FS

var (
	errNotBuilt = errors.New("the bundle is not built: run `go generate ./examples/webpack`, then run this again")
	errNoPage   = errors.New("no such page")
)

var layout = template.Must(template.New("").Parse(`<!doctype html>
<title>Rendered in Go</title>
{{range .Chunks}}<link rel="preload" as="script" href="{{.URL}}">
{{end}}<main id="app">{{.Body}}</main>
<script src="/static/main.js"></script>
<script>App.render(location.pathname).then(html => { app.innerHTML = html })</script>
`))

type rendering struct {
	Body   template.HTML
	Chunks []webpack.Chunk
}

func main() {
	address := flag.String("addr", "localhost:8080", "where to listen")
	flag.Parse()
	site, err := newSite()
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("open http://%s/", *address)
	log.Fatal((&http.Server{Addr: *address, Handler: site, ReadHeaderTimeout: 5 * time.Second}).ListenAndServe())
}

func newSite() (http.Handler, error) {
	build, err := fs.Sub(files, "dist")
	if _, statErr := fs.Stat(files, "dist/main.js"); err != nil || statErr != nil {
		return nil, errNotBuilt
	}
	registry := cjs.NewRegistry(mount.FS(build))
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.StripPrefix("/static/", http.FileServerFS(build)))
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 10*time.Second)
		defer cancel()
		switch page, err := render(ctx, registry, r.URL.Path); {
		case errors.Is(err, errNoPage):
			http.NotFound(w, r)
		case err != nil:
			log.Print(err)
			http.Error(w, "the page could not be rendered", http.StatusInternalServerError)
		default:
			_ = layout.Execute(w, page) // the client may have left
		}
	})
	return mux, nil
}

// render uses a new runtime, so that the chunks it loads are this page's alone.
func render(ctx context.Context, registry *cjs.Registry, path string) (*rendering, error) {
	loader, err := registry.Enable(goja.New())
	if err != nil {
		return nil, err
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		return nil, err
	}
	defer process.Close()
	page, err := webpack.Enable(loader, webpack.Config{PublicPath: "/static/"})
	if err != nil {
		return nil, err
	}
	if err := page.Run(ctx, "main.js"); err != nil {
		return nil, err
	}
	app, err := page.Library(ctx, "App")
	if err != nil {
		return nil, err
	}
	body, err := process.Call(ctx, app, "render", path)
	if err != nil {
		return nil, err
	}
	if goja.IsNull(body) {
		return nil, errNoPage
	}
	return &rendering{Body: template.HTML(body.String()), Chunks: page.Chunks()}, nil
}
