package bench

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

// reportRatio takes turns between two measurements, so that a busy machine slows both alike.
func reportRatio(b *testing.B, measure, base func() time.Duration) {
	b.Helper()
	measure() // fills the Registry
	base()
	var measured, based time.Duration
	for b.Loop() {
		measured += measure()
		based += base()
	}
	b.ReportMetric(0, "ns/op") // would count the preparation too
	b.ReportMetric(measured.Seconds()*1000/float64(b.N), "ms")
	b.ReportMetric(based.Seconds()*1000/float64(b.N), "base-ms")
	b.ReportMetric(float64(measured)/float64(based), "ratio")
}

// timeRequires does not charge the requests for the garbage of what came before.
func timeRequires(b *testing.B, loader *cjs.Loader, requests ...string) time.Duration {
	b.Helper()
	runtime.GC()
	start := time.Now()
	for _, request := range requests {
		must(loader.Require(b.Context(), request))
	}
	return time.Since(start)
}

// modulesFs has that many modules, and an index.js that requires them all.
func modulesFs(modules int) afero.Fs {
	fsys := afero.NewMemMapFs()
	var index strings.Builder
	for i := range modules {
		fmt.Fprintf(&index, "require('./m%d');\n", i)
		writeFile(fsys, fmt.Sprintf("/m%d.js", i), fmt.Sprint("exports.number = ", i))
	}
	writeFile(fsys, "/index.js", index.String())
	return fsys
}

func writeFile(fsys afero.Fs, name, text string) {
	must(0, afero.WriteFile(fsys, name, []byte(text), 0o644))
}

// A warm load of rxjs and date-fns after lodash, over the same without.
func BenchmarkRatioAfterLodash(b *testing.B) {
	dir := installed(b)
	after := func(earlier ...string) func() time.Duration {
		registry := newOurs(dir).registry
		return func() time.Duration {
			loader := must(registry.Enable(goja.New()))
			for _, request := range earlier {
				must(loader.Require(b.Context(), request))
			}
			return timeRequires(b, loader, "rxjs", "date-fns")
		}
	}
	reportRatio(b, after("lodash"), after())
}

// A warm load of a module with 8,000 children over one with 800, once a script has looked at require.cache.
func BenchmarkRatioChildren(b *testing.B) {
	with := func(children int) func() time.Duration {
		fsys := modulesFs(children)
		writeFile(fsys, "/look.js", "module.exports = Object.keys(require.cache)")
		registry := cjs.NewRegistry(fsys)
		return func() time.Duration {
			loader := must(registry.Enable(goja.New()))
			must(loader.Require(b.Context(), "./look"))
			return timeRequires(b, loader, "./index")
		}
	}
	reportRatio(b, with(8000), with(800))
}

// 200 calls of fs.writeFileSync among 5,000 loaded modules, over the same among 50.
func BenchmarkRatioWriteFile(b *testing.B) {
	for _, files := range []struct{ name, expression string }{{"distinct", "`/out/${i}.txt`"}, {"same", "'/out/0.txt'"}} {
		b.Run("files="+files.name, func(b *testing.B) {
			among := func(modules int) func() time.Duration {
				fsys := modulesFs(modules)
				writeFile(fsys, "/write.js", "const fs = require('fs');"+
					"exports.write = () => { for (let i = 0; i < 200; i++) fs.writeFileSync("+files.expression+", 'text') }")
				loader := must(cjs.NewRegistry(fsys).Enable(goja.New()))
				b.Cleanup(must(node.Enable(loader, node.Config{Writable: true})).Close)
				must(loader.Require(b.Context(), "./index"))
				writer := must(loader.Require(b.Context(), "./write"))
				return func() time.Duration {
					must(0, fsys.RemoveAll("/out"))
					must(0, fsys.Mkdir("/out", 0o755))
					start := time.Now()
					must(loader.Call(b.Context(), writer, "write"))
					return time.Since(start)
				}
			}
			reportRatio(b, among(5000), among(50))
		})
	}
}
