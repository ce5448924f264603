package json_test

import (
	"encoding/json"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest/bare"
)

func TestGoValues(t *testing.T) {
	type flag bool
	vm := bare.NewRuntime(t)
	if err := vm.Set("values", []any{struct{ A int }{1}, map[string]int{"b": 2}, []string{"é"}, flag(true), json.RawMessage(`{"c":"é"}`)}); err != nil {
		t.Fatal(err)
	}
	const want = `[{"A":1},{"b":2},["é"],true,{"c":"é"}]`
	if got, err := vm.RunString("JSON.stringify(values)"); err != nil || got.String() != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

func TestStockGivesAReviverNoSource(t *testing.T) {
	got, err := bare.NewRuntime(t, cjs.WithStockBuiltins()).RunString(`JSON.parse('1', (key, value, context) => typeof context)`)
	if err != nil || got.String() != "undefined" {
		t.Errorf("got %v, %v; goja may no longer have this fault", got, err)
	}
}

func BenchmarkJSON(b *testing.B) {
	for name, source := range map[string]string{"parse": "JSON.parse(text)", "stringify": "JSON.stringify(data)"} {
		for kind, options := range map[string][]cjs.LoaderOption{"own": nil, "stock": {cjs.WithStockBuiltins()}} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				function, err := bare.NewRuntime(b, options...).RunString(`const data = Array.from({ length: 500 }, (_, id) => ({ id, name: 'user ' + id, score: id / 7, tags: ['a', 'b'] })), text = JSON.stringify(data); () => ` + source)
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
