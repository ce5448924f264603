// Ssr serves a React page that is rendered inside the Go process.
//
//	go generate ./examples/ssr
//	go run ./examples/ssr
package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"flag"
	"io"
	"io/fs"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

//go:generate npm ci --prefix app --ignore-scripts --no-audit --no-fund

//go:embed all:app
var files embed.FS

var errNotInstalled = errors.New("the npm packages are not installed: run `go generate ./examples/ssr`, then run this again")

func main() {
	address := flag.String("addr", "localhost:8080", "where to listen")
	flag.Parse()
	site, err := newSite()
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("open http://%s/?name=you", *address)
	log.Fatal((&http.Server{Addr: *address, Handler: site, ReadHeaderTimeout: 5 * time.Second}).ListenAndServe())
}

type site struct{ runtimes *pool.Pool }

func newSite() (*site, error) {
	if _, err := fs.Stat(files, "app/node_modules"); err != nil {
		return nil, errNotInstalled
	}
	registry := cjs.NewRegistry(mount.FS(files), cjs.WithDir("/app"), cjs.WithModule("greetings", greetings))
	return &site{pool.New(registry, pool.Config{Prepare: prepare})}, nil
}

// prepare runs once for each runtime, so that no request pays for loading React.
func prepare(ctx context.Context, loader *cjs.Loader) error {
	if _, err := node.Enable(loader, node.Config{Stderr: os.Stderr, Env: []string{"NODE_ENV=production"}}); err != nil {
		return err
	}
	_, err := loader.Require(ctx, "./page")
	return err
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 30*time.Second)
	defer cancel()
	html, err := s.render(ctx, cmp.Or(r.URL.Query().Get("name"), "world"))
	if err != nil {
		log.Print(err)
		http.Error(w, "the page could not be rendered", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, html) // the client may have left
}

func (s *site) render(ctx context.Context, name string) (html string, err error) {
	err = s.runtimes.Use(ctx, func(loader *cjs.Loader) error {
		if html, err = renderPage(ctx, loader, name); err != nil {
			return err
		}
		// React cleans up after it has answered, and a runtime with work pending is not used again.
		return node.From(loader).Wait(ctx)
	})
	return html, err
}

func renderPage(ctx context.Context, loader *cjs.Loader, name string) (string, error) {
	page, err := loader.Require(ctx, "./page")
	if err != nil {
		return "", err
	}
	html, err := node.From(loader).Call(ctx, page, "render", name)
	if err != nil {
		return "", err
	}
	return html.String(), nil
}

// greetings stands for a database: it answers from another goroutine.
func greetings(m *cjs.Module) error {
	vm, process := m.Loader().Runtime(), node.From(m.Loader())
	return m.Exports().ToObject(vm).Set("findGreeting", func() *goja.Promise {
		promise, resolve, _ := vm.NewPromise()
		release := process.Hold()
		go func() {
			defer release()
			process.Post(func() error { return resolve("Hello") })
		}()
		return promise
	})
}
