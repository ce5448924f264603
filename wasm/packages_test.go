//go:build packages

package wasm_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/wasm"
)

func TestPackagesKeepMemoryFlat(t *testing.T) {
	registry := cjs.NewRegistry(afero.NewOsFs(), cjs.WithDir(casetest.Install(t, "../testdata/applications")))
	const warmUp, allowed = 20, 16 << 10
	runtimes := 100
	if casetest.Long {
		runtimes = 1000
	}
	for range warmUp {
		hashInNewRuntime(t, registry)
	}
	heap, resident := memoryInUse(t)
	for range runtimes {
		hashInNewRuntime(t, registry)
	}
	heapAfter, residentAfter := memoryInUse(t)
	runtime.KeepAlive(registry)
	t.Logf("over %d runtimes the heap grew by %d kB, and resident memory by %d kB", runtimes, (heapAfter-heap)>>10, (residentAfter-resident)>>10)
	// One instance that is kept holds 128 KiB. Resident memory also varies by some megabytes of itself.
	if limit := int64(runtimes) * allowed; heapAfter-heap > limit || residentAfter-resident > limit+8<<20 {
		t.Error("memory is not flat")
	}
}

func hashInNewRuntime(t *testing.T, registry *cjs.Registry) {
	t.Helper()
	loader, err := registry.Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	if err := wasm.Enable(loader, wasm.Config{}); err != nil {
		t.Fatal(err)
	}
	vm := loader.Runtime()
	err = loader.Do(t.Context(), func() error {
		_, err := vm.RunString(`var digest; require('hash-wasm').sha256('abc').then((hex) => { digest = hex }, (error) => { digest = error })`)
		return err
	})
	if err == nil {
		err = process.Wait(t.Context())
	}
	if got, want := vm.Get("digest"), fmt.Sprintf("%x", sha256.Sum256([]byte("abc"))); err != nil || got.String() != want {
		t.Fatalf("got %v, %v, want %s", got, err, want)
	}
}

// memoryInUse gives resident memory too, where Linux tells it, since machine code lies outside the heap.
func memoryInUse(t *testing.T) (heap, resident int64) {
	t.Helper()
	runtime.GC()
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if runtime.GOOS == "linux" {
		statm, err := os.ReadFile("/proc/self/statm")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := fmt.Sscan(strings.Fields(string(statm))[1], &resident); err != nil {
			t.Fatal(err)
		}
	}
	return int64(stats.HeapAlloc), resident * int64(os.Getpagesize())
}
