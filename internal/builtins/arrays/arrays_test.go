package arrays_test

import (
	"errors"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest/bare"
)

func TestSortHeedsInterrupts(t *testing.T) {
	needDense(t)
	const length = 20000
	vm, calls := bare.NewRuntime(t), 0
	if err := errors.Join(vm.Set("length", length), vm.Set("compare", func() int { calls++; vm.Interrupt("stop"); return 0 })); err != nil {
		t.Fatal(err)
	}
	_, err := vm.RunString(`Array.from({ length }, () => 1).sort(compare)`)
	if _, interrupted := errors.AsType[*goja.InterruptedError](err); !interrupted || calls >= length-1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func BenchmarkMethods(b *testing.B) {
	for name, source := range map[string]string{
		"queue": "list.push(list.shift())", "slice": "list.slice(1)", "concat": "list.concat(list)",
		"splice": "list.splice(5, 0, list.pop())", "sort": "list.toSorted((a, b) => a - b)",
	} {
		for kind, options := range map[string][]cjs.LoaderOption{"own": nil, "stock": {cjs.WithStockBuiltins()}} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				function, err := bare.NewRuntime(b, options...).RunString(`const list = Array.from({ length: 200 }, (_, i) => i * 77 % 200); () => ` + source)
				if err != nil {
					b.Fatal(err)
				}
				run, _ := goja.AssertFunction(function)
				for b.Loop() {
					if _, err := run(goja.Undefined()); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
