// Sandbox calls a plugin that takes all the memory it can, and then calls it again.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/sandbox"
)

const plugin = `
exports.hoard = () => new Uint8Array(2 ** 31).fill(1).length;
exports.add = (a, b) => a + b;
`

func main() {
	sandbox.Main(func(fsys afero.Fs) (*cjs.Loader, error) { // first in main; this function runs in each worker
		return cjs.NewRegistry(fsys).Enable(goja.New())
	})
	if err := run(mount.FS(fstest.MapFS{"plugin.js": {Data: []byte(plugin)}})); err != nil {
		log.Fatal(err)
	}
}

func run(plugins afero.Fs) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()

	box, err := sandbox.Start(ctx, sandbox.Config{Fs: plugins, Memory: 256 << 20})
	if err != nil {
		return err
	}
	defer box.Close()

	_, err = sandbox.Call[int](ctx, box, "./plugin", "hoard")
	fmt.Println(errors.Is(err, sandbox.ErrMemory)) // true

	sum, err := sandbox.Call[int](ctx, box, "./plugin", "add", 1, 2) // in a new worker
	if err != nil {
		return err
	}
	fmt.Println(sum) // 3
	return nil
}
