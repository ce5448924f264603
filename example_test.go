package cjs_test

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"log"
	"path"
	"strings"
	"testing/fstest"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

// exampleFS stands in for afero.NewOsFs(), or for an embedded folder.
func exampleFS(files map[string]string) afero.Fs {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return mount.FS(tree)
}

// printExports prints what request exports in a new runtime, or why it failed.
func printExports(registry *cjs.Registry, request string, options ...cjs.LoaderOption) {
	loader, err := registry.Enable(goja.New(), options...)
	if err != nil {
		log.Fatal(err)
	}
	exports, err := loader.Require(context.Background(), request)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(exports.Export())
}

// Load a package and call it from Go.
func Example() {
	fsys := exampleFS(map[string]string{
		"app/node_modules/greet/package.json": `{"exports": "./greet.js"}`,
		"app/node_modules/greet/greet.js":     "exports.hello = name => `Hello, ${name}!`",
	})
	ctx := context.Background()

	registry := cjs.NewRegistry(fsys, cjs.WithDir("/app"))
	loader, err := registry.Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	exports, err := loader.Require(ctx, "greet")
	if err != nil {
		log.Fatal(err)
	}
	greeting, err := loader.Call(ctx, exports, "hello", "Go")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(greeting)
	// Output: Hello, Go!
}

// Runtimes share a Registry's compiled code, but each has its own modules.
func ExampleRegistry_Enable() {
	registry := cjs.NewRegistry(exampleFS(map[string]string{
		"counter.js": `let count = 0; exports.next = () => ++count`,
	}))
	for range 2 {
		vm := goja.New()
		if _, err := registry.Enable(vm); err != nil {
			log.Fatal(err)
		}
		counts, err := vm.RunString(`[require('./counter').next(), require('./counter').next()]`)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(counts)
	}
	// Output:
	// 1,2
	// 1,2
}

func ExampleRegistry_Resolve() {
	registry := cjs.NewRegistry(exampleFS(map[string]string{
		"app/src/main.js":                         "",
		"app/node_modules/dates/package.json":     `{"exports": {"./*": "./dist/*.cjs"}}`,
		"app/node_modules/dates/dist/weekday.cjs": "",
	}))
	filename, err := registry.Resolve("dates/weekday", "/app/src/main.js")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(filename)
	// Output: /app/node_modules/dates/dist/weekday.cjs
}

// A Registry trusts what it has read until it is told of a change.
func ExampleRegistry_Invalidate() {
	fsys := afero.NewMemMapFs()
	publish := func(text string) {
		if err := afero.WriteFile(fsys, "/version.json", []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
	registry := cjs.NewRegistry(fsys)

	publish("1")
	printExports(registry, "./version")
	publish("2")
	printExports(registry, "./version")
	registry.Invalidate("/version.json")
	printExports(registry, "./version")
	// Output:
	// 1
	// 1
	// 2
}

// Evicting a file also evicts the modules that depend on it, and no others.
func ExampleLoader_Evict() {
	registry := cjs.NewRegistry(exampleFS(map[string]string{
		"page.js":   `print('page'); require('./layout'); require('./theme')`,
		"layout.js": `print('layout')`,
		"theme.js":  `print('theme')`,
	}))
	vm := goja.New()
	if err := vm.Set("print", func(text string) { fmt.Println(text) }); err != nil {
		log.Fatal(err)
	}
	loader, err := registry.Enable(vm)
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		if _, err := loader.Require(context.Background(), "./page"); err != nil {
			log.Fatal(err)
		}
		loader.Evict("/theme.js")
	}
	// Output:
	// page
	// layout
	// theme
	// page
	// theme
}

func ExampleLoader_RunMain() {
	registry := cjs.NewRegistry(exampleFS(map[string]string{
		"tool.js": `if (require.main === module) print('started ' + __filename)`,
	}))
	vm := goja.New()
	if err := vm.Set("print", func(text string) { fmt.Println(text) }); err != nil {
		log.Fatal(err)
	}
	loader, err := registry.Enable(vm)
	if err != nil {
		log.Fatal(err)
	}
	if err := loader.RunMain(context.Background(), "./tool"); err != nil {
		log.Fatal(err)
	}
	// Output: started /tool.js
}

// A deadline stops a script that would never return, and the runtime takes further calls.
// [cjs.Loader.Interrupted] says what may have been lost.
func ExampleLoader_Do() {
	vm := goja.New()
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(vm)
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	err = loader.Do(ctx, func() error {
		_, err := vm.RunString(`for (;;) {}`)
		return err
	})
	fmt.Println(errors.Is(err, context.DeadlineExceeded))
	fmt.Println(vm.RunString(`6 * 7`))
	// Output:
	// true
	// 42 <nil>
}

// Given to NewRegistry, a module is there for every runtime. Given to Enable,
// it is there for one.
func ExampleWithModule() {
	tenant := func(name string) cjs.LoaderOption {
		return cjs.WithModule("tenant", func(m *cjs.Module) error {
			m.SetExports(m.Loader().Runtime().ToValue(name))
			return nil
		})
	}
	fsys := exampleFS(map[string]string{"title.js": `module.exports = 'Report for ' + require('tenant')`})
	registry := cjs.NewRegistry(fsys, tenant("everyone"))

	printExports(registry, "./title", tenant("Acme"))
	printExports(registry, "./title")
	// Output:
	// Report for Acme
	// Report for everyone
}

// A module written for goja_nodejs plugs in unchanged.
func ExampleWithNative() {
	shout := func(vm *goja.Runtime, module *goja.Object) {
		if err := module.Set("exports", strings.ToUpper); err != nil {
			panic(vm.NewGoError(err))
		}
	}
	fsys := exampleFS(map[string]string{"main.js": `module.exports = require('shout')('hello')`})
	printExports(cjs.NewRegistry(fsys, cjs.WithNative("shout", shout)), "./main")
	// Output: HELLO
}

// Let scripts require settings files. A real program would call a YAML library
// where this one splits lines.
func ExampleWithExtension() {
	loadYAML := func(m *cjs.Module) error {
		source, err := m.Source()
		if err != nil {
			return err
		}
		settings := map[string]string{}
		for line := range strings.Lines(string(source)) {
			key, value, ok := strings.Cut(line, ":")
			if !ok {
				return fmt.Errorf("%s: no colon in %q", m.Filename(), line)
			}
			settings[key] = strings.TrimSpace(value)
		}
		m.SetExports(m.Loader().Runtime().ToValue(settings))
		return nil
	}
	fsys := exampleFS(map[string]string{
		"server.yaml": "host: example.com\nport: 8080\n",
		"main.js":     `const { host, port } = require('./server'); module.exports = host + ':' + port`,
	})
	printExports(cjs.NewRegistry(fsys, cjs.WithExtension(".yaml", loadYAML)), "./main")
	// Output: example.com:8080
}

// goja cannot load a compiled addon, but Go can stand in for one, and the
// package around it runs unchanged.
func ExampleWithExtension_nativeAddon() {
	loadAddon := func(m *cjs.Module) error {
		if path.Base(m.Filename()) != "crc.node" {
			return fmt.Errorf("%s has no Go implementation", m.Filename())
		}
		exports := m.Exports().ToObject(m.Loader().Runtime())
		return exports.Set("crc32", func(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) })
	}
	fsys := exampleFS(map[string]string{
		"node_modules/crc/build/crc.node": "\x7fELF",
		"node_modules/crc/index.js":       `module.exports = text => require('./build/crc.node').crc32(text).toString(16)`,
		"main.js":                         `module.exports = require('crc')('123456789')`,
	})
	printExports(cjs.NewRegistry(fsys, cjs.WithExtension(".node", loadAddon)), "./main")
	// Output: cbf43926
}

// Choose a package's browser build.
func ExampleWithConditions() {
	fsys := exampleFS(map[string]string{
		"node_modules/random/package.json": `{"exports": {"node": "./node.js", "browser": "./browser.js"}}`,
		"node_modules/random/node.js":      `module.exports = 'for Node'`,
		"node_modules/random/browser.js":   `module.exports = 'for browsers'`,
	})
	printExports(cjs.NewRegistry(fsys), "random")
	printExports(cjs.NewRegistry(fsys, cjs.WithConditions("browser", "!node")), "random")
	// Output:
	// for Node
	// for browsers
}

// Search a folder after every node_modules, as Node does with NODE_PATH.
func ExampleWithGlobalFolders() {
	fsys := exampleFS(map[string]string{"opt/plugins/audit.js": `module.exports = __filename`})
	printExports(cjs.NewRegistry(fsys, cjs.WithGlobalFolders("/opt/plugins")), "audit")
	// Output: /opt/plugins/audit.js
}

func ExampleError() {
	loader, err := cjs.NewRegistry(exampleFS(map[string]string{
		"main.js":   `require('./report')`,
		"report.js": `require('left-pad')`,
	})).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	err = loader.RunMain(context.Background(), "./main")
	if failure, ok := errors.AsType[*cjs.Error](err); ok {
		fmt.Println(failure.Code, failure.Request, failure.RequireStack)
	}
	// Output: MODULE_NOT_FOUND left-pad [/report.js /main.js]
}

func ExampleError_syntax() {
	loader, err := cjs.NewRegistry(exampleFS(map[string]string{
		"total.js": "const price = 5;\nconst total = price * ;\n",
	})).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	_, err = loader.Require(context.Background(), "./total")
	if failure, ok := errors.AsType[*cjs.Error](err); ok {
		fmt.Printf("%s at %s:%d:%d\n%s\n", failure.Name, failure.File, failure.Line, failure.Column, failure.Excerpt)
	}
	// Output:
	// SyntaxError at /total.js:2:23
	// const total = price * ;
}
