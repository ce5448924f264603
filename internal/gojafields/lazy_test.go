package gojafields_test

import (
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
)

func TestLazyPropertiesLookLikePlainOnes(t *testing.T) {
	signature := gojafields.NewSignature("f", 1)
	for _, script := range []string{
		`JSON.stringify(Object.getOwnPropertyDescriptors(o))`,
		`o.b = 7; Object.entries(o).join()`,
		`delete o.b; o.z = 1; Reflect.ownKeys(o).join() + ('b' in o)`,
		`Object.freeze(o); o.c = 9; o.c`,
		`JSON.stringify(Object.getOwnPropertyDescriptors(f)) + f() + f.call() + (f instanceof Function) + typeof f`,
	} {
		var results []string
		for _, lazy := range []bool{false, true} {
			vm := goja.New()
			body := func(goja.FunctionCall) goja.Value { return vm.ToValue("called") }
			o, f := vm.NewObject(), signature.Eager(vm, body)
			_ = o.Set("a", 1)
			if lazy {
				f = signature.Function(vm, body)
				gojafields.DefineLazily(o, "b", func() goja.Value { return vm.ToValue(2) })
				gojafields.DefineLazily(o, "c", func() goja.Value { return vm.ToValue(3) })
			} else {
				_, _ = o.Set("b", 2), o.Set("c", 3)
			}
			_, _, _ = o.Set("d", 4), vm.Set("o", o), vm.Set("f", f)
			result, err := vm.RunString(script)
			if err != nil {
				t.Fatal(err)
			}
			results = append(results, result.String())
		}
		if results[0] != results[1] {
			t.Errorf("%s\nplain: %s\nlazy:  %s", script, results[0], results[1])
		}
	}
}
