package cjs_test

import (
	"errors"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// Any request gives a file that exists or an *Error, and the same again from the cache.
func FuzzRequest(f *testing.F) {
	for _, start := range append([]string{".", "..", "", "#i", "file://", "node:", "data:,", "\x00"}, randomPackages...) {
		for _, subpath := range append(oddSubpaths, "", "/x") {
			f.Add(start+subpath, len(subpath)%2 == 0)
		}
	}
	fsys := tree{
		"/package.json":                   `{"name": "self", "exports": {"./*": "./lib/*"}, "imports": {"#i/*": "a/*", "#i": "./lib/x.js"}}`,
		"/lib/x.js":                       "",
		"/node_modules/a/x.js":            "",
		"/node_modules/a/index.json":      "",
		"/node_modules/@s/c/package.json": `{"main": "lib"}`,
		"/node_modules/@s/c/lib/index.js": "",
	}.fs(f)
	f.Fuzz(func(t *testing.T, request string, importing bool) {
		loader := newLoader(t, cjs.NewRegistry(fsys, esm.Support()))
		target, err := seam.Of(loader).Tools().Locate(request, "/lib/asker.js", importing)
		if _, explained := errors.AsType[*cjs.Error](err); err != nil && !explained {
			t.Fatalf("got %T: %v", err, err)
		}
		if name := target.Filename; name != "" {
			if info, err := fsys.Stat(name); err != nil || info.IsDir() || name != path.Clean(name) {
				t.Fatalf("got %q, which is not a file's real path: %v", name, err)
			}
		}
		if again, _ := seam.Of(loader).Tools().Locate(request, "/lib/asker.js", importing); !reflect.DeepEqual(again, target) {
			t.Fatalf("got %v, and then %v", target, again)
		}
	})
}

// The wrapper takes exactly what the engine takes as a function's body, so no source breaks out of it.
// Nothing is run: a fuzzer would soon find a script that takes all the memory.
func FuzzWrapper(f *testing.F) {
	for _, source := range []string{
		"", "#!/bin/x\nreturn 1", "}); (function () {", "return; }, function () {", "return }) + (function () {", "// last line", "/* open", "`${",
		"'use strict'; with (a) {}", "{ function f() {} } f()", "let require", "new.target", "tag`a${b}`", "/\\S/i", "require('a')?.b",
		"import a, * as b from 'c'; export default class {}", "await import('a')", "async function* g() { yield* g() }", "export { a as 'b' } from 'c'",
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		fsys := tree{"/a.js": source}.fs(t)
		text, err := compile(t, fsys)
		if err == nil {
			// A source that closed the wrapper's parenthesis would not fit in both.
			for _, around := range [][2]string{{"(function () {", "\n})"}, {"[function () {", "\n}]"}} {
				if _, err := goja.Parse("", around[0]+syntax.WithoutShebang(text)+around[1]); err != nil && !strings.Contains(text, "-->") && !strings.Contains(text, "sourceMappingURL") {
					t.Fatalf("compiled, although it is no function's body: %v", err)
				}
			}
		}
		if _, lowering := compile(t, fsys, esm.Support()); err == nil && lowering != nil {
			t.Fatalf("compiles only without esm: %v", lowering)
		}
	})
}

func compile(t *testing.T, fsys afero.Fs, options ...cjs.Option) (text string, err error) {
	t.Helper()
	source, _, err := seam.Of(newLoader(t, cjs.NewRegistry(fsys, options...))).Tools().Inspect("/a.js", "", nil)
	if failure, ok := errors.AsType[*cjs.Error](err); err != nil && (!ok || failure.File != "/a.js") {
		t.Fatalf("the error does not name the file: %v", err)
	}
	return source.Text, err
}
