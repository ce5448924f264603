package bench

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

const tenantCount = 10

// Ten tenants that each load zod from cold, over ten runtimes on one Registry.
func BenchmarkRatioTenants(b *testing.B) {
	packages := must(mount.Dir(filepath.Join(installed(b), "node_modules")))
	b.Cleanup(func() { must(0, packages.Close()) })
	filesIn := func(home string) afero.Fs {
		own := afero.NewMemMapFs()
		writeFile(own, home+"/plugin.js", "const { z } = require('zod'); exports.order = z.object({ id: z.string() }).parse({ id: 'a' })")
		return mount.Join(map[string]afero.Fs{"/": own, home + "/node_modules": afero.NewReadOnlyFs(packages)})
	}
	oneRegistry := func() func(int) *cjs.Registry {
		registry := cjs.NewRegistry(filesIn("/app"), cjs.WithDir("/app"))
		return func(int) *cjs.Registry { return registry }
	}
	for _, layout := range []struct {
		name string
		home func(tenant int) string
	}{
		{"same", func(int) string { return "/app" }},
		{"distinct", func(tenant int) string { return fmt.Sprint("/tenant", tenant) }},
	} {
		tenants := func() func(int) *cjs.Registry {
			shared := cjs.NewRegistry(afero.NewMemMapFs())
			return func(tenant int) *cjs.Registry {
				home := layout.home(tenant)
				return cjs.NewRegistry(filesIn(home), cjs.WithDir(home), cjs.WithSharedPrograms(shared))
			}
		}
		b.Run("paths="+layout.name, func(b *testing.B) {
			var heap, baseHeap float64
			reportRatio(b,
				func() time.Duration { return loadPlugins(b, tenants(), &heap) },
				func() time.Duration { return loadPlugins(b, oneRegistry(), &baseHeap) })
			b.ReportMetric(heap/1e6, "MB")
			b.ReportMetric(baseHeap/1e6, "base-MB")
			b.ReportMetric(heap/baseHeap, "heap-ratio")
		})
	}
}

// loadPlugins gives each tenant a runtime, and sets heap to the bytes that they all keep alive.
func loadPlugins(b *testing.B, registryOf func(tenant int) *cjs.Registry, heap *float64) time.Duration {
	b.Helper()
	before, start := liveHeap(), time.Now()
	var loaders [tenantCount]*cjs.Loader
	for tenant := range loaders {
		loaders[tenant] = must(registryOf(tenant).Enable(goja.New()))
		must(loaders[tenant].Require(b.Context(), "./plugin"))
	}
	elapsed := time.Since(start)
	*heap = liveHeap() - before
	runtime.KeepAlive(&loaders)
	return elapsed
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
