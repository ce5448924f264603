package mount_test

import (
	"context"
	"embed"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

//go:embed all:testdata/app
var app embed.FS

func ExampleFS() {
	source, err := afero.ReadFile(mount.FS(app), "/testdata/app/lib/_greeting.js")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", source)
	// Output: module.exports = 'hello';
}

func ExampleDir() {
	dir, err := mount.Dir("testdata/app")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = dir.Close() }()

	for _, name := range []string{"/lib/_greeting.js", "/../../example_test.go"} {
		exists, err := afero.Exists(dir, name)
		fmt.Println(name, exists, err)
	}
	// Output:
	// /lib/_greeting.js true <nil>
	// /../../example_test.go false <nil>
}

func ExampleJoin() {
	packages := mount.FS(fstest.MapFS{"greet/index.js": {Data: []byte("module.exports = name => 'hello ' + name")}})
	own := mount.FS(fstest.MapFS{"main.js": {Data: []byte("module.exports = require('greet')('tenant')")}})
	shared := cjs.NewRegistry(afero.NewMemMapFs()) // holds the compiled code

	fsys := mount.Join(map[string]afero.Fs{"/": own, "/node_modules": afero.NewReadOnlyFs(packages)})
	registry := cjs.NewRegistry(fsys, cjs.WithSharedPrograms(shared))

	loader, err := registry.Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loader.Require(context.Background(), "./main"))
	// Output: hello tenant <nil>
}
