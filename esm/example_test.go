package esm_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
)

func ExampleSupport() {
	files := fstest.MapFS{"greet.ts": {Data: []byte("export const greet = (name: string) => `Hello, ${name}`")}}
	loader, err := cjs.NewRegistry(mount.FS(files), esm.Support()).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	namespace, err := loader.Require(ctx, "./greet.ts")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loader.Call(ctx, namespace, "greet", "Go"))
	// Output: Hello, Go <nil>
}

func ExampleWithBundlerRules() {
	files := fstest.MapFS{
		"plugin.ts": {Data: []byte("import { Level } from './level'; export default () => Level[1]")},
		"level.ts":  {Data: []byte("export enum Level { Info, Warning }")},
	}
	loader, err := cjs.NewRegistry(mount.FS(files), esm.Support(esm.WithBundlerRules())).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	plugin, err := loader.Require(ctx, "./plugin")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(loader.Call(ctx, plugin, "default"))
	// Output: Warning <nil>
}
