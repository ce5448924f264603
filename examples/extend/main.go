// Extend runs a script with a module, a global and a part of a core module that a package of its own supplies.
//
//	go run ./examples/extend
package main

import (
	"context"
	"embed"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/examples/extend/directory"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
)

//go:embed all:app
var files embed.FS

var services = map[string]string{"db": "192.0.2.1", "cache": "192.0.2.2"}

func findService(_ context.Context, name string) (string, error) {
	if address, ok := services[name]; ok {
		return address, nil
	}
	return "", fmt.Errorf("there is no service %q", name)
}

func main() {
	if err := run(context.Background(), os.Stdout, findService); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, find directory.Find) error {
	loader, err := cjs.NewRegistry(mount.FS(files), cjs.WithDir("/app")).Enable(goja.New())
	if err != nil {
		return err
	}
	process, err := node.Enable(loader, node.Config{Stdout: out})
	if err != nil {
		return err
	}
	defer process.Close()

	if err := directory.Enable(loader, find); err != nil {
		return err
	}
	_, err = process.Run(ctx, "./main.js")
	return err
}
