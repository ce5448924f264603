package faultstest

import (
	"context"
	"fmt"
	"io"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"github.com/spf13/afero/zipfs"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

const digits = "0123456789abcdefghijklmnopqrstuvwxyz0123456789"

// app has a wrong module to fall back on at each step of resolution.
func app() tree {
	return tree{
		"app/main.js":                       `try { module.exports = require('dep') } catch { module.exports = 'fallback' }`,
		"app/main.mjs":                      "export const n = 10000",
		"app/number.json":                   "100000000000000000000",
		"app/node_modules/dep/package.json": `{"main": "lib"}`,
		"app/node_modules/dep/lib.js":       "module.exports = 10000",
		"app/node_modules/dep/lib.json":     "1",
		"app/node_modules/dep/index.js":     "module.exports = 2",
		"node_modules/dep/index.js":         "module.exports = 3",
		"data/a":                            digits,
		"data/sub/b":                        digits,
		"out/old":                           digits,
	}
}

// A backend is a filesystem with faults at its bottom.
type backend struct {
	fsys      afero.Fs
	reset     func() // nil if it is read-only
	keepsBase bool   // files of the base cannot be removed
}

func backends(t *testing.T, faults *injector) map[string]backend {
	faulty := func(fsys afero.Fs) afero.Fs { return faultyFs{fsys, faults} }
	restore := func(fsys afero.Fs) { empty(fsys, "/out"); tree{"out/old": digits}.writeTo(fsys) }
	plain := func(fsys afero.Fs) backend { return backend{fsys: faulty(fsys), reset: func() { restore(fsys) }} }
	upper, copies, origin, cache := app().inMemory(), tree{"out/old": ""}.inMemory(), app().inMemory(), afero.NewMemMapFs()
	return map[string]backend{
		"MemMapFs":   plain(app().inMemory()),
		"BasePathFs": {fsys: afero.NewBasePathFs(faulty(afero.NewOsFs()), app().onDisk(t))},
		"mount.Dir":  plain(mounted(t, app().onDisk(t))),
		"mount.FS":   {fsys: mount.FS(afero.NewIOFS(afero.NewBasePathFs(faulty(app().inMemory()), "/")))},
		"mount zip":  {fsys: faulty(mount.FS(app().asZip()))},
		"zipfs":      {fsys: faulty(zipfs.New(app().asZip()))},
		"tarfs":      {fsys: afero.NewReadOnlyFs(faulty(app().asTar()))},
		"CopyOnWriteFs, in the layer": {
			fsys: afero.NewCopyOnWriteFs(faulty(app().stale().inMemory()), faulty(upper)), reset: func() { restore(upper) }, keepsBase: true,
		},
		"CopyOnWriteFs, in the base": {
			fsys: afero.NewCopyOnWriteFs(faulty(app().inMemory()), faulty(copies)), reset: func() { empty(copies, "/") }, keepsBase: true,
		},
		"CacheOnReadFs": {
			fsys: afero.NewCacheOnReadFs(faulty(origin), faulty(cache), 0), reset: func() { restore(origin); empty(cache, "/") },
		},
	}
}

const prelude = `const fs = require('fs');
const promisify = (call) => require('util').promisify(call), pipeline = (...streams) => require('stream/promises').pipeline(...streams);
const text = async (stream) => { let all = ''; await pipeline(stream, new (require('stream').Writable)({ write(c, _, done) { all += c; done() } })); return all };
const withFile = (name, flags, use) => { const fd = fs.openSync(name, flags); try { return use(fd) } finally { fs.closeSync(fd) } };
const read = (fd, size, at) => { const into = Buffer.alloc(size); return into.toString('utf8', 0, fs.readSync(fd, into, 0, size, at)) };
const stored = (name) => fs.readFileSync(name, 'utf8');`

// A job gives want, or fails. One that writes has a second expression that gives want.
type job struct {
	run, then, want string
	loads, removes  bool
}

func jobs() []job {
	const old, fresh = "stored('/out/old')", "stored('/out/new')"
	return []job{
		{run: `require('/app/main.js')`, want: "10000", loads: true},
		{run: `require('/app/main.mjs').n`, want: "10000", loads: true},
		{run: `require('/app/number.json')`, want: "100000000000000000000", loads: true},

		{run: `fs.readFileSync('/data/a')`, want: digits},
		{run: `promisify(fs.readFile)('/data/a', 'utf8')`, want: digits},
		{run: `fs.promises.readFile('/data/a')`, want: digits},
		{run: `withFile('/data/a', 'r', (fd) => read(fd, 30, null) + read(fd, 30, null))`, want: digits},
		{run: `withFile('/data/a', 'r', (fd) => read(fd, 100, 3) + read(fd, 5, 500))`, want: digits[3:]},
		{run: `text(fs.createReadStream('/data/a', { highWaterMark: 32 }))`, want: digits},
		{run: `text(fs.createReadStream('/data/a', { start: 2, end: 40 }))`, want: digits[2:41]},
		{run: `fs.readdirSync('/data', { recursive: true })`, want: "a,sub,sub/b"},
		{run: `fs.readdirSync('/data', { withFileTypes: true }).map((e) => e.isFile())`, want: "true,false"},
		{run: `fs.promises.opendir('/data').then(async (dir) => [await dir.read(), await dir.read()].map((e) => e.name + e.isFile()))`, want: "atrue,subfalse"},
		{run: `fs.statSync('/data/a', { throwIfNoEntry: false })?.size`, want: fmt.Sprint(len(digits))},

		{run: `fs.writeFileSync('/out/old', 'content')`, then: old, want: "content"},
		{run: `promisify(fs.writeFile)('/out/new', 'content')`, then: fresh, want: "content"},
		{run: `fs.promises.appendFile('/out/old', 'more')`, then: old, want: digits + "more"},
		{run: `withFile('/out/old', 'r+', (fd) => fs.writeSync(fd, 'XY', 1))`, then: old, want: "0XY" + digits[3:]},
		{run: `fs.truncateSync('/out/old', 4)`, then: old, want: digits[:4]},
		{run: `fs.copyFileSync('/data/a', '/out/new')`, then: fresh, want: digits},
		{run: `fs.cpSync('/data/sub', '/out', { recursive: true })`, then: "stored('/out/b')", want: digits},
		{run: `fs.promises.open('/out/new', 'w').then((file) => file.writeFile('content').finally(() => file.close()))`, then: fresh, want: "content"},
		{run: `pipeline(fs.createReadStream('/data/a'), fs.createWriteStream('/out/new'))`, then: fresh, want: digits},
		{run: `void fs.createWriteStream('/out/new').end('content')`, then: fresh, want: "content"},
		{run: `fs.renameSync('/out/old', '/out/new')`, then: fresh + ` + fs.existsSync('/out/old')`, want: digits + "false", removes: true},
		{run: `fs.rmSync('/out/old', { force: true })`, then: `fs.existsSync('/out/old')`, want: "false", removes: true},
	}
}

// server evaluates expressions in a pool.
type server struct {
	*cjs.Registry
	pool *pool.Pool
}

func newServer(t *testing.T, fsys afero.Fs) server {
	registry := cjs.NewRegistry(fsys, esm.Support())
	s := server{registry, pool.New(registry, pool.Config{Size: 1, Prepare: func(ctx context.Context, loader *cjs.Loader) error {
		if _, err := node.Enable(loader, node.Config{Writable: true, Stderr: io.Discard}); err != nil {
			return err
		}
		return loader.Do(ctx, func() error {
			_, err := loader.Runtime().RunString(prelude)
			return err
		})
	}})}
	t.Cleanup(s.pool.Close)
	return s
}

func (s server) eval(ctx context.Context, expression string) (result string, err error) {
	err = s.pool.Use(ctx, func(loader *cjs.Loader) error {
		var value goja.Value
		err := loader.Do(ctx, func() (err error) {
			value, err = loader.Runtime().RunString("(async () => String(await (" + expression + ")))()")
			return err
		})
		if err == nil {
			value, err = node.From(loader).Await(ctx, value)
		}
		if err == nil {
			result = value.String()
		}
		return err
	})
	return result, err
}

func (s server) expect(t *testing.T, expression, want string) {
	t.Helper()
	if got, err := s.eval(t.Context(), expression); err != nil || got != want {
		t.Errorf("%s gave %q and the error %v, want %q", expression, got, err, want)
	}
}

func TestEachCallFails(t *testing.T) {
	t.Parallel()
	faults := &injector{}
	for name, backend := range backends(t, faults) {
		t.Run(name, func(t *testing.T) {
			s, trials, stride := newServer(t, backend.fsys), 0, 1
			if !casetest.Long {
				stride = 3 // every third kind of fault, at every ninth call
			}
			for i, job := range jobs() {
				if job.then != "" && backend.reset == nil || job.removes && backend.keepsBase {
					continue
				}
				for kind, fault := range []fault{failure, earlyEnd, brokenEnd, shortRead, shortWrite} {
					if (i+kind+len(name))%stride != 0 {
						continue
					}
					for nth := 1 + i%stride; s.try(t, backend, job, faults, fault, nth); nth += stride * stride {
						trials++
					}
				}
			}
			if t.Logf("%d faults", trials); trials < 100/(stride*stride*stride) {
				t.Error("too few calls were failed")
			}
		})
	}
}

// try reports whether the job made as many as nth calls.
func (s server) try(t *testing.T, b backend, j job, faults *injector, fault fault, nth int) bool {
	if b.reset != nil {
		b.reset()
	}
	if j.loads {
		s.Invalidate("/app")
	}
	faults.arm(fault, nth)
	got, err := s.eval(t.Context(), j.run)
	struck := faults.disarm()
	if err == nil && j.then != "" {
		if got, err = s.eval(t.Context(), j.then); err != nil {
			got = err.Error()
		}
		err = nil
	}
	if err == nil && got != j.want || err != nil && struck == "" {
		t.Errorf("%s\nwith %s at call %d (%s) gave %q and the error %v, want %q", j.run, fault, nth, struck, got, err, j.want)
	}
	if j.then == "" {
		if got, err := s.eval(t.Context(), j.run); got != j.want {
			t.Errorf("%s\nafter %s at call %d (%s) gives %q and the error %v, want %q", j.run, fault, nth, struck, got, err, j.want)
		}
	}
	return struck != ""
}
