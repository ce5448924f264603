package bench

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
)

var packages = []struct{ name, request string }{
	{"ajv", "ajv"},
	{"ramda", "ramda/src/index"},
	{"date-fns", "date-fns"},
	{"rxjs", "rxjs"},
	{"lodash", "lodash"},
	{"semver", "semver"},
	{"validator", "validator"},
}

func installed(b *testing.B) string { return casetest.Install(b, "../testdata/packages") }

func forEach(b *testing.B, measure func(b *testing.B, c contender, request string)) {
	dir := installed(b)
	for _, p := range packages {
		b.Run("package="+p.name, func(b *testing.B) {
			for _, c := range contenders(b, dir, p.request) {
				b.Run("loader="+c.name, func(b *testing.B) {
					b.ReportAllocs()
					measure(b, c, p.request)
				})
			}
		})
	}
}

// A new runtime on a cache that has served one.
func BenchmarkWarm(b *testing.B) {
	forEach(b, func(b *testing.B, c contender, request string) {
		warm := c.newCache()
		must(warm.load(request))
		for b.Loop() {
			must(warm.load(request))
		}
	})
}

// A new runtime on a new cache.
func BenchmarkCold(b *testing.B) {
	forEach(b, func(b *testing.B, c contender, request string) {
		for b.Loop() {
			must(c.newCache().load(request))
		}
	})
}

// A script's require of a module that its runtime has, a thousand times.
func BenchmarkLoaded(b *testing.B) {
	dir := installed(b)
	loop := goja.MustCompile(filepath.Join(dir, "loop.js"), "(require => {"+strings.Repeat("require('semver');", 1000)+"})(require)", false)
	for _, c := range contenders(b, dir, "semver")[:2] {
		b.Run("loader="+c.name, func(b *testing.B) {
			vm := must(c.newCache().load("semver"))
			for b.Loop() {
				must(vm.RunProgram(loop))
			}
		})
	}
}

func BenchmarkColdESModules(b *testing.B) {
	dir := installed(b)
	for _, cores := range []int{1, 2} {
		b.Run(fmt.Sprint("cores=", cores), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			for b.Loop() {
				must(newOurs(dir, esm.Support()).load("lodash-es"))
			}
		})
	}
}

// One file requires all the others, and each of them requires the one before it.
func BenchmarkScale(b *testing.B) {
	for _, modules := range []int{1_000, 10_000} {
		fsys := afero.NewMemMapFs()
		var index strings.Builder
		for i := range modules {
			fmt.Fprintf(&index, "require('./m%d');\n", i)
			must(0, afero.WriteFile(fsys, fmt.Sprintf("/m%d.js", i), fmt.Appendf(nil, "exports.previous = require('./m%d')", max(i-1, 0)), 0o644))
		}
		must(0, afero.WriteFile(fsys, "/index.js", []byte(index.String()), 0o644))
		b.Run(fmt.Sprint("modules=", modules), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(ours{cjs.NewRegistry(fsys)}.load("./index"))
			}
		})
	}
}

// For -mutexprofile.
func BenchmarkWarmInParallel(b *testing.B) {
	warm := newOurs(installed(b))
	must(warm.load("rxjs"))
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			must(warm.load("rxjs"))
		}
	})
}
