package guards_test

import (
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest/bare"
)

// The other accidents would end the process.
func TestStockCountsNoDelegation(t *testing.T) {
	const source = `function* down(n) { if (n) yield* down(n - 1); else yield 'bottom' } down(6000).next().value`
	if got, err := bare.NewRuntime(t, cjs.WithStockBuiltins()).RunString(source); err != nil || got.String() != "bottom" {
		t.Errorf("got %v, %v; goja may no longer have this fault", got, err)
	}
}

func BenchmarkGuards(b *testing.B) {
	for name, source := range map[string]string{"join": "list.join()", "apply": "Math.max.apply(0, list)", "generator": "[...count()]"} {
		for kind, options := range map[string][]cjs.LoaderOption{"own": nil, "stock": {cjs.WithStockBuiltins()}} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				function, err := bare.NewRuntime(b, options...).RunString(`const list = ['a', 'b', 'c']; function* count() { for (let i = 0; i < 100; i++) yield i }; () => ` + source)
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
