package main

import (
	"context"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"runtime/pprof"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web"
)

// serve is the Go counterpart of testdata/serving/node.js.
func serve(dir, profile string) error {
	files, err := mount.Dir(dir)
	if err != nil {
		return err
	}
	runtimes := pool.New(cjs.NewRegistry(files, esm.Support()), pool.Config{Prepare: func(_ context.Context, loader *cjs.Loader) error {
		if _, err := node.Enable(loader, node.Config{Stderr: os.Stderr}); err != nil {
			return err
		}
		return web.Enable(loader, web.Config{})
	}})
	defer runtimes.Close()
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	server := httptest.NewServer(web.Handler(runtimes, "/app.js"))
	defer server.Close()
	fmt.Println(server.Listener.Addr())
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}
