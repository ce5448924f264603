// Package wasm gives a [cjs.Loader] WebAssembly, which wazero compiles to machine code. It needs no other package.
package wasm

import (
	"cmp"
	"context"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/wasm/internal/classes"
)

const defaultMemoryLimit = 1 << 30

// Config bounds what modules may take, and says where their machine code is kept.
type Config struct {
	// MemoryLimit is how many bytes all of the runtime's memories may hold together. The default is 1 GiB.
	// Past it, the instruction memory.grow gives -1, and JavaScript gets a RangeError.
	MemoryLimit int64
	// CacheDir is a folder of the host's that keeps machine code across restarts. What is in it is run unchecked,
	// so no script may be able to write there. By default nothing is kept.
	CacheDir string
}

// Enable adds WebAssembly to loader's runtime. Each part is built when a script first uses it.
func Enable(loader *cjs.Loader, config Config) error {
	host, r := seam.Of(loader).Node(), ecma.RealmOf(loader.Runtime())
	if ecma.State[classes.Settings](r).Loader != nil {
		return host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "wasm.Enable was already called for this Loader"))
	}
	if config.MemoryLimit < 0 {
		return host.Error(fault.New(fault.RangeError, "ERR_INVALID_ARG_VALUE", "wasm.Enable: the MemoryLimit %d is negative", config.MemoryLimit))
	}
	return loader.Do(context.Background(), func() error {
		classes.Install(r, classes.Settings{Loader: loader, MemoryLimit: cmp.Or(config.MemoryLimit, defaultMemoryLimit), CacheDir: config.CacheDir})
		return nil
	})
}
