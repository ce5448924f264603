package node_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
)

func ExampleEnable() {
	files := fstest.MapFS{"main.js": {Data: []byte(`
		const { createHash } = require('node:crypto');
		setTimeout(() => console.log(createHash('md5').update(process.env.NAME).digest('hex')), 1);
	`)}}
	loader, err := cjs.NewRegistry(mount.FS(files)).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{Stdout: os.Stdout, Env: []string{"NAME=a"}})
	if err != nil {
		log.Fatal(err)
	}
	defer process.Close()

	fmt.Println(process.Run(context.Background(), "./main.js"))
	// Output:
	// 0cc175b9c0f1b6a831c399e269772661
	// 0 <nil>
}

// A module written in Go does its work on another goroutine, and settles a promise on the event loop.
func ExampleProcess_Hold() {
	shout := cjs.WithModule("shout", func(m *cjs.Module) error {
		vm, process := m.Loader().Runtime(), node.From(m.Loader())
		m.SetExports(vm.ToValue(func(text string) *goja.Promise {
			promise, resolve, _ := vm.NewPromise()
			release := process.Hold()
			go func() {
				defer release()
				result := strings.ToUpper(text)
				process.Post(func() error { return resolve(result) })
			}()
			return promise
		}))
		return nil
	})
	files := fstest.MapFS{"main.js": {Data: []byte(`module.exports = require('shout')('hello')`)}}
	loader, err := cjs.NewRegistry(mount.FS(files), shout).Enable(goja.New())
	if err != nil {
		log.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer process.Close()

	ctx := context.Background()
	promise, err := loader.Require(ctx, "./main.js")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(process.Await(ctx, promise))
	// Output: HELLO <nil>
}

// The host fills in a function that is left out. Its callback runs in the caller's async context.
func ExampleProcess_Extend() {
	files := fstest.MapFS{"main.js": {Data: []byte(`
		const request = new (require('node:async_hooks').AsyncLocalStorage)();
		request.run('request 7', () => {
			require('node:dns').lookup('db', (error, address) => console.log(request.getStore(), address));
		});
	`)}}
	vm := goja.New()
	loader, err := cjs.NewRegistry(mount.FS(files)).Enable(vm)
	if err != nil {
		log.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{Stdout: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	defer process.Close()

	lookup := func(name string, callback goja.Callable) {
		post, release := process.BindPost(), process.Hold()
		go func() {
			defer release()
			address := name + ".example"
			post(func() error {
				_, err := callback(goja.Undefined(), goja.Null(), vm.ToValue(address))
				return err
			})
		}()
	}
	if err := process.Extend("dns", func(exports *goja.Object) error { return exports.Set("lookup", lookup) }); err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(process.Run(context.Background(), "./main.js"))
	// Output:
	// request 7 db.example
	// 0 <nil>
}
