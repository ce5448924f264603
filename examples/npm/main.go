// Npm renders release notes with two packages from npm, semver and markdown-it,
// which "cjs pack" cuts down to be embedded. Building it needs npm; running it does not.
//
//	go generate ./examples/npm
//	go run ./examples/npm
package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

//go:generate npm ci --prefix app --ignore-scripts --no-audit --no-fund
//go:generate go run ../../cmd/cjs pack app/release-notes.js -o packed/files

// "cjs pack --go main" would write this declaration, but then a fresh clone would not compile.
// Without "all:", Go would leave out files whose names start with _ or a dot.
//
//go:embed all:packed
var files embed.FS

var errNotInstalled = errors.New("the npm packages are not installed: run `go generate ./examples/npm`, then run this again")

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), files, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, tree fs.FS, out io.Writer) error {
	if _, err := fs.Stat(tree, "packed/files"); errors.Is(err, fs.ErrNotExist) {
		return errNotInstalled
	}
	registry := cjs.NewRegistry(mount.FS(tree), cjs.WithDir("/packed/files/app"))

	vm := goja.New()
	loader, err := registry.Enable(vm)
	if err != nil {
		return err
	}
	exports, err := loader.Require(ctx, "./release-notes")
	if err != nil {
		return err
	}
	var releaseNotes func(notes map[string]string, versionRange string) (string, error)
	if err := vm.ExportTo(exports, &releaseNotes); err != nil {
		return err
	}

	notes := map[string]string{
		"1.9.0":  "Adds `--watch`.",
		"1.10.0": "Starts **twice** as fast.",
		"2.0.0":  "Drops the old format.",
	}
	// Inside Do, ctx can stop the script.
	return loader.Do(ctx, func() error {
		html, err := releaseNotes(notes, "^1.2")
		if err != nil {
			return err
		}
		_, err = fmt.Fprint(out, html)
		return err
	})
}
