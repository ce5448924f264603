package pool_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

// site is a pool over files that a test can edit. Its runtimes load /app.js, which exports a function.
type site struct {
	*pool.Pool
	t        *testing.T
	fs       afero.Fs
	registry *cjs.Registry
}

func newSite(t *testing.T, files map[string]string, prepared func(context.Context, *cjs.Loader) error) *site {
	return newSiteOn(t, afero.NewMemMapFs(), files, prepared)
}

func newSiteOn(t *testing.T, fsys afero.Fs, files map[string]string, prepared func(context.Context, *cjs.Loader) error) *site {
	s := &site{t: t, fs: fsys, registry: cjs.NewRegistry(fsys, cjs.WithDir("/"))}
	for name, text := range files {
		s.write(name, text)
	}
	s.Pool = pool.New(s.registry, pool.Config{Size: 2, Prepare: func(ctx context.Context, loader *cjs.Loader) error {
		if _, err := node.Enable(loader, node.Config{Writable: true}); err != nil {
			return err
		}
		if _, err := loader.Require(ctx, "./app"); err != nil || prepared == nil {
			return err
		}
		return prepared(ctx, loader)
	}})
	t.Cleanup(s.Close)
	return s
}

func (s *site) write(name, text string) {
	if err := afero.WriteReader(s.fs, name, strings.NewReader(text)); err != nil {
		s.t.Error(err)
	}
}

func (s *site) call() (text string, err error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), 30*time.Second)
	defer cancel()
	err = s.Use(ctx, func(loader *cjs.Loader) error {
		app, err := loader.Require(ctx, "./app")
		if err == nil {
			if app, err = node.From(loader).Call(ctx, app, ""); err == nil {
				text = app.String()
			}
		}
		return err
	})
	return text, err
}

func (s *site) want(answers ...string) {
	s.t.Helper()
	for i, want := range answers {
		if got, err := s.call(); err != nil || got != want {
			s.t.Fatalf("use %d gave %q, %v; want %q", i+1, got, err, want)
		}
	}
}

func TestWorkStartedWhileLoadingKeepsTheRuntime(t *testing.T) {
	for _, work := range []string{
		"setInterval(() => {}, 3)",
		"setTimeout(() => {}, 1e6)",
		"require('fs').createWriteStream('/log').write('started')",
		"(function again() { setTimeout(again, 3) })()",
		"setImmediate(() => setInterval(() => {}, 3))",
		"require('fs').readFile(__filename, () => setInterval(() => {}, 3))",
	} {
		for when, app := range map[string]string{
			"in Prepare":          "require('./work'); module.exports = () => ++uses",
			"in a use":            "module.exports = () => (require('./work'), ++uses)",
			"and fired in a use":  "require('./work'); module.exports = () => new Promise(done => setTimeout(done, 10, ++uses))",
			"in a use that waits": "module.exports = () => (require('./work'), new Promise(done => setTimeout(done, 10, ++uses)))",
		} {
			t.Run(work+" "+when, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					newSite(t, map[string]string{"/app.js": "let uses = 0;" + app, "/work.js": work}, nil).want("1", "2", "3")
				})
			})
		}
	}
}

func TestHoldOfPrepareKeepsTheRuntime(t *testing.T) {
	newSite(t, map[string]string{"/app.js": "let uses = 0; module.exports = () => ++uses"}, func(_ context.Context, loader *cjs.Loader) error {
		node.From(loader).Hold()
		return nil
	}).want("1", "2")
}

func TestWorkOfAUseIsNotTakenForTheRuntimes(t *testing.T) {
	newSite(t, map[string]string{"/app.js": `let uses = 0; const own = setInterval(() => {}, 1e6);
		module.exports = () => { clearInterval(own); setTimeout(() => {}, 1e6); return ++uses }`}, nil).want("1", "1")
}

func TestUseThatGivesUpWaitingForAModulesTimer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t, map[string]string{"/app.js": "const ready = new Promise(done => setTimeout(done, 1e6)); module.exports = () => ready"}, nil)
		if _, err := s.call(); !errors.Is(err, context.DeadlineExceeded) || s.Stats().Idle != 0 {
			t.Errorf("got %v, %+v", err, s.Stats())
		}
	})
}

func TestPrepareWritesAFileThatItLoaded(t *testing.T) {
	s := newSite(t, map[string]string{"/built.json": `"old"`, "/app.js": `let uses = 0; const built = require('./built');
		require('fs').writeFileSync('/built.json', '"new"'); module.exports = () => built + ++uses`}, nil)
	s.want("new1", "new2")
	// This has a second runtime prepared, whose write must not retire the first.
	if err := s.Use(t.Context(), func(*cjs.Loader) error { s.want("new1"); return nil }); err != nil || s.Stats().Idle != 2 {
		t.Errorf("got %v, %+v", err, s.Stats())
	}
	s.registry.Invalidate("/built.json")
	s.want("new1")
}

func TestPrepareInvalidatesAFileThatItLoaded(t *testing.T) {
	newSite(t, map[string]string{"/app.js": "module.exports = () => 1"}, func(_ context.Context, loader *cjs.Loader) error {
		loader.Registry().Invalidate("/app.js")
		return nil
	}).want("1", "1")
}

func TestFailureLeftByPrepareFailsThePreparation(t *testing.T) {
	for code, want := range map[string]string{
		"Promise.reject(new Error('left'))":               "left",
		"setImmediate(() => { throw new Error('left') })": "left",
		"require('fs').promises.readFile('/absent')":      "ENOENT",
	} {
		s := newSite(t, map[string]string{"/app.js": code}, nil)
		err := s.Use(t.Context(), func(*cjs.Loader) error { return errors.New("the runtime was lent") })
		if err == nil || !strings.Contains(err.Error(), want) || s.Stats().Prepared != 0 {
			t.Errorf("%s: got %v, %+v", code, err, s.Stats())
		}
	}
}

func TestPrepareThatIgnoresAnInterrupt(t *testing.T) {
	s := newSite(t, map[string]string{"/app.js": "module.exports = () => 1", "/deep.js": "(function f() { f() })()"}, func(ctx context.Context, loader *cjs.Loader) error {
		_, _ = loader.Require(ctx, "./deep")
		return nil
	})
	if _, err := s.call(); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("got %v", err)
	}
}

func TestInterruptThatTheLoaderDoesNotSee(t *testing.T) {
	s := newSite(t, map[string]string{"/app.js": "let uses = 0; module.exports = () => ++uses"}, nil)
	s.want("1")
	_ = s.Use(t.Context(), func(loader *cjs.Loader) error {
		loader.Runtime().Interrupt("stop")
		_, err := loader.Runtime().RunString("for (;;);")
		return err
	})
	s.want("1")
}

func TestFixAfterAFailedPrepare(t *testing.T) {
	for name, text := range map[string]string{
		"/node_modules/dep/lib/a.js":     "exports.ok = true",
		"/node_modules/dep/package.json": `{"main": "lib/b"}`,
		"/node_modules/dep.js":           "exports.ok = true",
	} {
		s := newSite(t, map[string]string{
			"/app.js":                        "if (!require('dep').ok) throw new Error('broken'); module.exports = () => 'fixed'",
			"/node_modules/dep/package.json": `{"main": "lib/a"}`, "/node_modules/dep/lib/a.js": "", "/node_modules/dep/lib/b.js": "exports.ok = true",
		}, nil)
		if _, err := s.call(); err == nil {
			t.Fatal("it did not fail")
		}
		s.write(name, text)
		s.want("fixed")
	}
}

func TestDataThatScriptsRead(t *testing.T) {
	for _, c := range []struct{ read, changed, before, after string }{
		{"fs.readFileSync('/views/a', 'utf8')", "/views/a", "old1", "newer1"},
		{"fs.promises.readFile('views/a', 'utf8')", "/views/a", "old1", "newer1"},
		{"fs.statSync('/views/a').size", "/views/a", "31", "51"},
		{"fs.readdirSync('/views').join()", "/views/b", "a1", "a,b1"},
		{"fs.existsSync('/views/more')", "/views/more/b", "false1", "true1"},
		{"fs.promises.readFile('/views/b', 'utf8').catch(() => 'none')", "/views/b", "none1", "newer1"},
		{"fs.readFileSync('/views/a', 'utf8')", "/views/b", "old1", "old2"},
		{"fs.existsSync('/views')", "/views/b", "true1", "true2"},
	} {
		for when, start := range map[string]string{"while loading": "read()", "on first use": "undefined"} {
			t.Run(c.read+" "+when, func(t *testing.T) {
				s := newSite(t, map[string]string{"/views/a": "old", "/app.js": "const fs = require('fs'), read = () => " + c.read +
					"; let uses = 0, kept = " + start + "; module.exports = async () => String(await (kept ??= read())) + ++uses"}, nil)
				s.want(c.before)
				s.write(c.changed, "newer")
				s.registry.Invalidate(c.changed)
				s.want(c.after)
			})
		}
	}
}

func TestDataBehindALink(t *testing.T) {
	root := t.TempDir()
	if err := os.Symlink("real", filepath.Join(root, "views")); err != nil {
		t.Skip(err)
	}
	s := newSiteOn(t, afero.NewBasePathFs(afero.NewOsFs(), root), map[string]string{
		"/real/a": "old", "/app.js": "const kept = require('fs').readFileSync('/views/a', 'utf8'); module.exports = () => kept",
	}, nil)
	s.want("old")
	s.write("/real/a", "new")
	s.registry.Invalidate("/real/a")
	s.want("new")
}

func TestDataThatScriptsWriteKeepsTheRuntime(t *testing.T) {
	newSite(t, map[string]string{"/log": "", "/app.js": `const fs = require('fs'); fs.statSync('/log'); let uses = 0;
		module.exports = () => (fs.appendFileSync('/log', 'x'), ++uses)`}, nil).want("1", "2", "3")
}

func TestEvictReachesTheModuleThatRead(t *testing.T) {
	s := newSite(t, map[string]string{
		"/a": "old", "/view.js": "module.exports = require('fs').readFileSync('/a', 'utf8')",
		"/app.js": "const view = require('./view'); module.exports = () => view",
	}, nil)
	s.want("old")
	s.write("/a", "new")
	if err := s.Use(t.Context(), func(loader *cjs.Loader) error { loader.Evict("/a"); return nil }); err != nil {
		t.Fatal(err)
	}
	s.want("new")
}
