// Embed calls JavaScript that is compiled into the binary, node_modules and all.
//
//	go run ./examples/embed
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
	"github.com/cjs/cjs/mount"
)

// Without "all:", Go would leave out files whose names start with _ or a dot.
//
//go:embed all:app
var files embed.FS

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	registry := cjs.NewRegistry(mount.FS(files), cjs.WithDir("/app"))

	vm := goja.New()
	loader, err := registry.Enable(vm)
	if err != nil {
		return err
	}
	exports, err := loader.Require(ctx, "./permalink")
	if err != nil {
		return err
	}
	var permalink func(title string) (string, error)
	if err := vm.ExportTo(exports, &permalink); err != nil {
		return err
	}

	// Inside Do, ctx can stop the script.
	return loader.Do(ctx, func() error {
		for _, title := range []string{"Hello, World!", "Crème brûlée in 3 steps"} {
			link, err := permalink(title)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%s -> %s\n", title, link)
		}
		return nil
	})
}
