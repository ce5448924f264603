package main

import (
	"context"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

const (
	plugin  = "./plugin.ts"
	timeout = 10 * time.Second
)

// A tenant sees its own folder and the shared node_modules, and nothing of other tenants.
type tenant struct {
	name     string
	registry *cjs.Registry
	runtimes *pool.Pool
}

func newTenant(name string, app afero.Fs, compiled *cjs.Registry) *tenant {
	files := mount.Join(map[string]afero.Fs{
		"/":             afero.NewBasePathFs(app, "/tenants/"+name),
		"/node_modules": afero.NewBasePathFs(app, "/node_modules"),
	})
	registry := cjs.NewRegistry(files,
		esm.Support(),
		cjs.WithSharedPrograms(compiled),
		cjs.WithModule("shop", bind.Module(shop)),
	)
	return &tenant{name, registry, pool.New(registry, pool.Config{Size: 2, Prepare: prepare, KeepLastGood: true})}
}

func prepare(ctx context.Context, loader *cjs.Loader) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if _, err := node.Enable(loader, node.Config{}); err != nil {
		return err
	}
	_, err := loader.Require(ctx, plugin)
	return err
}

// checkout may be called from any goroutine.
func (t *tenant) checkout(ctx context.Context, order Order) (Bill, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return pool.Call[Bill](ctx, t.runtimes, plugin, "checkout", order)
}
