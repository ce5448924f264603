package bench

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja_nodejs/require"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
)

// cache is what a loader shares between runtimes. load makes a runtime and requires one package in it.
type cache interface {
	load(request string) (*goja.Runtime, error)
}

// contender makes empty caches for a folder.
type contender struct {
	name     string
	newCache func() cache
}

func contenders(b *testing.B, dir, request string) []contender {
	plan := newPlan(b, dir, request)
	return []contender{
		{"goja_nodejs", func() cache { return newNodejs(dir) }},
		{"cjs", func() cache { return newOurs(dir) }},
		{"floor", plan.compile},
	}
}

type ours struct{ registry *cjs.Registry }

func newOurs(dir string, options ...cjs.Option) ours {
	return ours{cjs.NewRegistry(afero.NewOsFs(), append(options, cjs.WithDir(dir))...)}
}

func (o ours) load(request string) (*goja.Runtime, error) {
	vm := goja.New()
	loader, err := o.registry.Enable(vm)
	if err == nil {
		_, err = loader.Require(context.Background(), request)
	}
	return vm, err
}

type nodejs struct{ registry *require.Registry }

func newNodejs(dir string) nodejs {
	return nodejs{require.NewRegistry(require.WithGlobalFolders(filepath.Join(dir, "node_modules")))}
}

func (n nodejs) load(request string) (*goja.Runtime, error) {
	vm := goja.New()
	_, err := n.registry.Enable(vm).Require(request)
	return vm, err
}

// plan is every answer that a load needs, found beforehand.
type plan struct {
	files    []string
	requests []map[string]int // for each file, and last for the host
}

func newPlan(b *testing.B, dir, request string) *plan {
	b.Helper()
	var accesses []cjs.Access
	watch := cjs.WithPolicy(func(access cjs.Access) error { accesses = append(accesses, access); return nil })
	if _, err := newOurs(dir, watch).load(request); err != nil {
		b.Fatal(err)
	}
	p, indexes := &plan{}, map[string]int{}
	for _, access := range accesses {
		if _, seen := indexes[access.Filename]; !seen {
			indexes[access.Filename] = len(p.files)
			p.files, p.requests = append(p.files, access.Filename), append(p.requests, map[string]int{})
		}
	}
	indexes[""], p.requests = len(p.files), append(p.requests, map[string]int{})
	for _, access := range accesses {
		p.requests[indexes[access.From]][access.Request] = indexes[access.Filename]
	}
	return p
}

// floor is goja running precompiled programs from a plan, with the least that a module needs.
type floor struct {
	*plan
	programs []*goja.Program
}

// compile uses every core.
func (p *plan) compile() cache {
	f, next := floor{p, make([]*goja.Program, len(p.files))}, make(chan int, len(p.files))
	for i := range p.files {
		next <- i
	}
	close(next)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range next {
				source := string(must(os.ReadFile(p.files[i])))
				if strings.HasSuffix(p.files[i], ".json") {
					source = "module.exports = " + source
				}
				wrapped := "(function(exports, require, module, __filename, __dirname){" + source + "\n})"
				f.programs[i] = must(goja.CompileAST(must(goja.Parse(p.files[i], wrapped, parser.WithDisableSourceMaps)), false))
			}
		})
	}
	workers.Wait()
	return f
}

func (f floor) load(request string) (*goja.Runtime, error) {
	vm, modules := goja.New(), make([]*goja.Object, len(f.files))
	var load func(from int, request string) goja.Value
	load = func(from int, request string) goja.Value {
		i, ok := f.requests[from][request]
		if !ok {
			panic(vm.NewTypeError("not in the plan"))
		}
		if modules[i] == nil {
			exports := vm.NewObject()
			modules[i] = vm.NewObject()
			must(0, modules[i].Set("exports", exports))
			require := vm.ToValue(func(call goja.FunctionCall) goja.Value { return load(i, call.Argument(0).String()) })
			body, _ := goja.AssertFunction(must(vm.RunProgram(f.programs[i])))
			must(body(exports, exports, require, modules[i], vm.ToValue(f.files[i]), goja.Undefined()))
		}
		return modules[i].Get("exports")
	}
	load(len(f.files), request)
	return vm, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
