package pool_test

import (
	"testing"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/pool"
)

// loadedByAScript returns a pool in which main.js has required ./helper, and the host has not.
func loadedByAScript(t *testing.T) (afero.Fs, *cjs.Registry, *pool.Pool) {
	t.Helper()
	fsys := afero.NewMemMapFs()
	writeScript(t, fsys, "/main.js", "require('./helper')")
	writeScript(t, fsys, "/helper.js", "module.exports = () => 'old'")
	registry := cjs.NewRegistry(fsys, cjs.WithDir("/"))
	runtimes := pool.New(registry, pool.Config{Size: 1})
	t.Cleanup(runtimes.Close)
	if err := runtimes.Use(t.Context(), func(loader *cjs.Loader) error {
		_, err := loader.Require(t.Context(), "./main")
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return fsys, registry, runtimes
}

func writeScript(t *testing.T, fsys afero.Fs, name, text string) {
	t.Helper()
	if err := afero.WriteFile(fsys, name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func wantCall(t *testing.T, runtimes *pool.Pool, request, want string) {
	t.Helper()
	if got, err := pool.Call[string](t.Context(), runtimes, request, ""); got != want || err != nil {
		t.Errorf("%s: got %q, %v, want %q", request, got, err, want)
	}
}

func TestACalledModuleIsTheHostsChild(t *testing.T) {
	fsys, _, runtimes := loadedByAScript(t)
	writeScript(t, fsys, "/list.js", "module.exports = () => module.parent.children.map(child => child.id).join()")
	wantCall(t, runtimes, "./helper", "old")
	wantCall(t, runtimes, "./list", "/main.js,/helper.js,/list.js")
}

func TestARuntimeRestsOnWhereACallLed(t *testing.T) {
	fsys, registry, runtimes := loadedByAScript(t)
	wantCall(t, runtimes, "./helper", "old")
	if err := runtimes.Use(t.Context(), func(loader *cjs.Loader) error { loader.Evict("/main.js"); return nil }); err != nil {
		t.Fatal(err)
	}
	writeScript(t, fsys, "/helper", "module.exports = () => 'new'")
	registry.Invalidate("/helper")
	wantCall(t, runtimes, "./helper", "new")
}
