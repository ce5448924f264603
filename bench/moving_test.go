package bench

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/dop251/goja"
	"github.com/dop251/goja_nodejs/console"
	"github.com/dop251/goja_nodejs/url"
	"github.com/dop251/goja_nodejs/util"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

// It is in this module so that the library's go.mod need not name goja_nodejs.
func Example_movingFromGojaNodejs() {
	files := fstest.MapFS{"main.js": {Data: []byte(`
		console.log('%s has %d', 'port', new URL('https://example.com:8080/').port);
	`)}}
	printLine := func(line string) { fmt.Println(line) }
	printer := console.StdPrinter{StdoutPrint: printLine, StderrPrint: printLine}

	registry := cjs.NewRegistry(mount.FS(files),
		cjs.WithNative("console", console.RequireWithPrinter(printer)),
		cjs.WithNative("util", util.Require), // console asks the global require for it
		cjs.WithNative("url", url.Require),
	)
	vm := goja.New()
	loader, err := registry.Enable(vm)
	if err != nil {
		log.Fatal(err)
	}
	console.Enable(vm)
	url.Enable(vm)
	if _, err := loader.Require(context.Background(), "./main"); err != nil {
		log.Fatal(err)
	}
	// Output: port has 8080
}
