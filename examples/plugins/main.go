// Plugins is a shop whose tenants each price an order with a TypeScript plugin of their own.
//
//	go run ./examples/plugins
//	go run ./examples/plugins -watch    # then edit app/tenants/acme/plugin.ts
package main

//go:generate go run . -declare app/shop.d.ts

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/watch"
)

var sample = Order{
	Email:  "ada@example.com",
	Placed: time.Date(2026, time.May, 4, 12, 0, 0, 0, time.UTC),
	Items:  []Item{{"teapot", 3000}, {"tea", 1000}},
}

func main() {
	dir := flag.String("app", "examples/plugins/app", "the `folder` of tenants and node_modules")
	keepOn := flag.Bool("watch", false, "price the order again after each edit")
	declare := flag.String("declare", "", "write the shop module's types to this `file`, and exit")
	flag.Parse()

	var err error
	if *declare != "" {
		err = os.WriteFile(*declare, []byte(bind.Declarations("shop", shop)), 0o600)
	} else {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		err = run(ctx, os.Stdout, *dir, *keepOn)
		stop()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, dir string, keepOn bool) error {
	app, err := mount.Dir(dir)
	if err != nil {
		return err
	}
	defer func() { _ = app.Close() }()

	compiled := cjs.NewRegistry(app, esm.Support())
	acme, globex := newTenant("acme", app, compiled), newTenant("globex", app, compiled)
	defer acme.runtimes.Close()
	defer globex.runtimes.Close()

	edited := make(chan struct{}, 1)
	watcher, err := watch.Dir(dir, watch.Config{
		Registries: []*cjs.Registry{acme.registry, globex.registry},
		OnReload: func([]string) {
			select {
			case edited <- struct{}{}:
			default:
			}
		},
	})
	if err != nil {
		return err
	}
	defer func() { _ = watcher.Close() }()

	for {
		show(ctx, out, acme)
		show(ctx, out, globex)
		if !keepOn {
			return nil
		}
		select {
		case <-edited:
		case <-ctx.Done():
			return nil
		}
	}
}

func show(ctx context.Context, out io.Writer, t *tenant) {
	// Warm reports a broken plugin, while the last good version serves on.
	if err := t.runtimes.Warm(ctx); err != nil {
		fmt.Fprintf(out, "%s: cannot load: %v\n", t.name, err)
	}
	if bill, err := t.checkout(ctx, sample); err != nil {
		fmt.Fprintf(out, "%s: %v\n", t.name, err)
	} else {
		fmt.Fprintf(out, "%s: %d cents. %s\n", t.name, bill.Cents, bill.Note)
	}
}
