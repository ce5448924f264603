package web_test

import (
	"context"
	"log"
	"net/http"
	"os"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web"
)

func ExampleAllow() {
	files := afero.NewMemMapFs()
	_ = afero.WriteFile(files, "/main.js", []byte(`fetch('http://127.0.0.1:8080').catch((error) => console.log(error.cause.code))`), 0o600)
	loader, err := cjs.NewRegistry(files).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{Stdout: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	defer process.Close()
	if err := web.Enable(loader, web.Config{Transport: web.Allow("api.example.com")}); err != nil {
		log.Print(err)
		return
	}
	if _, err := process.Run(context.Background(), "/main.js"); err != nil {
		log.Print(err)
	}
	// Output: ERR_ACCESS_DENIED
}

func ExampleHandler() {
	transport := web.Allow("api.example.com") // one for all runtimes, so that they share connections
	runtimes := pool.New(cjs.NewRegistry(afero.NewOsFs()), pool.Config{
		Prepare: func(_ context.Context, loader *cjs.Loader) error {
			if _, err := node.Enable(loader, node.Config{}); err != nil {
				return err
			}
			return web.Enable(loader, web.Config{Transport: transport})
		},
	})
	defer runtimes.Close()
	http.Handle("/", web.Handler(runtimes, "./server.js"))
}
