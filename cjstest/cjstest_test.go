package cjstest_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/cjstest"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
)

var scripts = fstest.MapFS{
	"good/a.test.js":   {Data: []byte(`const { describe, it } = require('node:test'); describe('s', () => { it('a', () => record('a')); it.skip('b', () => record('b')); it.todo('c', () => { throw 1 }) })`)},
	"good/test/any.js": {Data: []byte(`record('any')`)},
	"good/helper.js":   {Data: []byte(`record('helper')`)},
	"bad/a.test.js":    {Data: []byte(`require('node:test')('outer', (t) => t.test('inner', () => { throw new Error('boom') }))`)},
	"bad/b.test.js":    {Data: []byte(`require('./absent')`)},
}

func loaders(record func(string)) func(*testing.T) *cjs.Loader {
	registry := cjs.NewRegistry(mount.FS(scripts))
	return func(t *testing.T) *cjs.Loader {
		t.Helper()
		loader, err := registry.Enable(goja.New())
		if err != nil {
			t.Fatal(err)
		}
		if _, err := node.Enable(loader, node.Config{}); err != nil {
			t.Fatal(err)
		}
		if err := loader.Runtime().Set("record", record); err != nil {
			t.Fatal(err)
		}
		return loader
	}
}

func TestRunGivesEachFileTheHostsLoader(t *testing.T) {
	var ran []string
	cjstest.Run(t, "good", loaders(func(name string) { ran = append(ran, name) }))
	if want := []string{"a", "any"}; !slices.Equal(ran, want) {
		t.Errorf("ran %q, want %q", ran, want)
	}
}

// The failing run is in a process of its own, since it would fail this one.
func TestRunFails(t *testing.T) {
	if os.Getenv("CJSTEST_FAIL") != "" {
		cjstest.Run(t, "/bad", loaders(nil))
		return
	}
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestRunFails$")
	command.Env = append(os.Environ(), "CJSTEST_FAIL=1")
	output, err := command.CombinedOutput()
	for _, want := range []string{"FAIL: TestRunFails/a.test.js/outer/inner", "Error: boom", "FAIL: TestRunFails/b.test.js", "Cannot find module './absent'"} {
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("want a failure with %q, got %v:\n%s", want, err, output)
		}
	}
}
