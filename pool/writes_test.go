package pool_test

import (
	"context"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

func TestUseFinishesWritesOrFails(t *testing.T) {
	for _, test := range []struct{ source, want, failure string }{
		{source: `fs.createWriteStream('out').end('new')`, want: "new"},
		{source: `fs.createWriteStream('out').end('new'); setTimeout(() => {}, 1e6)`, want: "new"},
		{source: `fs.createReadStream('in', { highWaterMark: 1 }).pipe(fs.createWriteStream('out'))`, want: "input"},
		{source: `fs.promises.writeFile('tmp', 'new').then(() => fs.promises.rename('tmp', 'out'))`, want: "new"},
		{source: `fs.createWriteStream('none/out').end('new')`, failure: "ENOENT"},
		{source: `fs.promises.writeFile('none/out', 'new')`, failure: "ENOENT"},
		{source: `fs.promises.writeFile('out', [require('timers/promises').setTimeout(1e6, 'new')])`, failure: "cut short"},
		{source: `const s = new (require('stream').PassThrough)(); s.pipe(fs.createWriteStream('out')); s.write('half'); setTimeout(() => s.end('rest'), 1e6)`, want: "half", failure: "'/out' was still open"},
		{source: `fs.promises.open('out', 'w').then((file) => setTimeout(() => file.write('new'), 1e6))`, failure: "'/out' was still open"},
		{source: `globalThis.log = fs.createWriteStream('out'); log.write('line')`, want: "line"},
	} {
		fsys := afero.NewMemMapFs()
		for name, content := range map[string]string{"/in": "input", "/main.js": "const fs = require('fs'); exports.handle = () => {" + test.source + "}"} {
			if err := afero.WriteFile(fsys, name, []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		p := pool.New(cjs.NewRegistry(fsys), pool.Config{Prepare: func(_ context.Context, loader *cjs.Loader) error {
			_, err := node.Enable(loader, node.Config{Writable: true})
			return err
		}})
		err := p.Use(t.Context(), func(loader *cjs.Loader) error {
			exports, err := loader.Require(t.Context(), "./main")
			if err == nil {
				_, err = loader.Call(t.Context(), exports, "handle")
			}
			return err
		})
		got, _ := afero.ReadFile(fsys, "/out")
		if string(got) != test.want || (err == nil) != (test.failure == "") || err != nil && !strings.Contains(err.Error(), test.failure) {
			t.Errorf("%s: got %q and %v, want %q and %q", test.source, got, err, test.want, test.failure)
		}
		p.Close()
	}
}

func TestLogOpenedByPrepareIsNotLost(t *testing.T) {
	run := func(ctx context.Context, loader *cjs.Loader, source string) error {
		return loader.Do(ctx, func() error {
			_, err := loader.Runtime().RunString(source)
			return err
		})
	}
	fsys := afero.NewMemMapFs()
	p := pool.New(cjs.NewRegistry(fsys), pool.Config{Prepare: func(ctx context.Context, loader *cjs.Loader) error {
		if _, err := node.Enable(loader, node.Config{Writable: true}); err != nil {
			return err
		}
		return run(ctx, loader, `var log = require('fs').createWriteStream('/log')`)
	}})
	defer p.Close()
	err := p.Use(t.Context(), func(loader *cjs.Loader) error {
		return run(t.Context(), loader, `log.write('line'); setTimeout(() => {}, 1e6)`)
	})
	if got, _ := afero.ReadFile(fsys, "/log"); string(got) != "line" || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
}
