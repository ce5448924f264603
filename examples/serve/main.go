// Serve runs a hono app, with a streamed React page, from one binary.
//
//	go generate ./examples/serve
//	go run ./examples/serve
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"io/fs"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web"
)

//go:generate npm ci --prefix app --ignore-scripts --no-audit --no-fund

//go:embed all:app
var files embed.FS

var errNotInstalled = errors.New("the npm packages are not installed: run `go generate ./examples/serve`, then run this again")

func main() {
	address := flag.String("addr", "localhost:8080", "where to listen")
	flag.Parse()
	runtimes, err := newPool(findStock)
	if err == nil {
		err = runtimes.Warm(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("open http://%s/?item=tea or http://%[1]s/api/stock/tea", *address)
	log.Fatal((&http.Server{Addr: *address, Handler: web.Handler(runtimes, "./server.js"), ReadHeaderTimeout: 5 * time.Second}).ListenAndServe())
}

func newPool(findStock func(item string) int) (*pool.Pool, error) {
	if _, err := fs.Stat(files, "app/node_modules"); err != nil {
		return nil, errNotInstalled
	}
	warehouse := bind.Module(map[string]any{"findStock": bind.Async(findStock)})
	registry := cjs.NewRegistry(mount.FS(files), cjs.WithDir("/app"), esm.Support(), cjs.WithModule("warehouse", warehouse))
	return pool.New(registry, pool.Config{Prepare: prepare}), nil
}

// prepare runs once for each runtime, so that no request pays for loading hono and React.
func prepare(ctx context.Context, loader *cjs.Loader) error {
	if _, err := node.Enable(loader, node.Config{Stderr: os.Stderr, Env: []string{"NODE_ENV=production"}}); err != nil {
		return err
	}
	if err := web.Enable(loader, web.Config{}); err != nil {
		return err
	}
	_, err := loader.Require(ctx, "./server.js")
	return err
}

// findStock stands for a slow database. The runtime serves other requests meanwhile.
func findStock(item string) int {
	time.Sleep(500 * time.Millisecond)
	return len(item)
}
