package cjs_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

func TestHintsNameTheSupplyingPackage(t *testing.T) {
	for _, test := range []struct {
		source, call string
		withNode     bool
	}{
		{source: `Buffer.from('')`, call: "node.Enable"},
		{source: `fetch('/')`, call: "web.Enable"},
		{source: `new Intl.Collator()`, call: "intl.Enable"},
		{source: `(1).toLocaleString('de')`, call: "intl.Enable"},
		{source: `WebAssembly.Module`, call: "wasm.Enable"},
		{source: `require('https')`, call: "web.Enable"},
		{source: `misspelled`},
		{source: `throw new Error('fetch is not defined')`},
		{source: `require('https').request()`, call: "web.Enable", withNode: true},
		{source: `require('http').createServer()`, call: "web.Enable", withNode: true},
		{source: `require('http2').connect()`, withNode: true},
	} {
		files := afero.NewMemMapFs()
		if err := afero.WriteFile(files, "/main.js", []byte(test.source), 0o644); err != nil {
			t.Fatal(err)
		}
		loader, err := cjs.NewRegistry(files).Enable(goja.New())
		if err != nil {
			t.Fatal(err)
		}
		if test.withNode {
			process, err := node.Enable(loader, node.Config{})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { process.Close() })
		}
		_, err = loader.Require(t.Context(), "/main.js")
		failure, ok := errors.AsType[*cjs.Error](err)
		if !ok || !strings.Contains(failure.Hint, test.call) || test.call == "" && failure.Hint != "" {
			t.Errorf("%s: got %v, want a hint with %q", test.source, err, test.call)
		}
	}
}
