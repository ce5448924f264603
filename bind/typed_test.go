package bind_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cjs/cjs/bind"
)

func TestPlainSignaturesAreAsStrictAsOthers(t *testing.T) {
	h := newHosted(t, false, map[string]any{
		"times": func(a, b int) int { return a * b }, "sign": math.Signbit, "parse": strconv.Atoi, "repeat": strings.Repeat,
	})
	h.want(`return [host.times(2, 3, 'spare'), host.times(2n, -0), host.sign(-0), host.sign(NaN), host.parse('7')]`, "6,0,true,false,7")
	h.want(`return host.times(2 ** 31 - 1, 1.5)`, "TypeError: Argument 2 of times: want integer, got 1.5")
	h.want(`return host.times(1)`, "TypeError: Argument 2 of times: want number, got undefined")
	h.want(`return host.parse(Object('7'))`, "TypeError: Argument 1 of parse: want string, got String")
	h.want(`return host.parse('x')`, `Error: strconv.Atoi: parsing "x": invalid syntax`)
	h.want(`return host.repeat('é\ud800', 2)`, "é\ufffdé\ufffd")
	if strconv.IntSize == 64 {
		h.want(`return host.times(2 ** 53 - 1, 3) === (2n ** 53n - 1n) * 3n`, "true")
	}
}

// Each of the signatures that skip reflection must pass on its context, its arguments in order, its result and its error.
func TestEveryPlainSignature(t *testing.T) {
	h := newHosted(t, false, nil)
	samples := []any{1, int64(2), 3.5, "four", true}
	lists := [][]any{{}}
	for _, a := range samples[:4] {
		lists = append(lists, []any{a}, []any{a, 5}, []any{a, int64(6)}, []any{a, 7.5}, []any{a, "eight"})
	}
	for _, arguments := range lists {
		for _, result := range append(samples, nil) {
			for _, form := range []struct{ context, fails bool }{{}, {fails: true}, {true, true}} {
				wantIn, out := arguments, []any{}
				if result != nil {
					out = append(out, result)
				}
				inTypes, outTypes := typesOf(arguments), typesOf(out)
				if form.context {
					wantIn, inTypes = append([]any{t.Context()}, arguments...), append([]reflect.Type{reflect.TypeFor[context.Context]()}, inTypes...)
				}
				if form.fails {
					outTypes = append(outTypes, reflect.TypeFor[error]())
				}
				var failure error
				var gotIn []any
				fn := reflect.MakeFunc(reflect.FuncOf(inTypes, outTypes, false), func(in []reflect.Value) (results []reflect.Value) {
					for _, argument := range in {
						gotIn = append(gotIn, argument.Interface())
					}
					for _, value := range out {
						results = append(results, reflect.ValueOf(value))
					}
					return append(results, reflect.ValueOf(&failure).Elem())[:len(outTypes)]
				})
				bound, _ := bind.Value(h.loader, fn.Interface())
				got, err := bind.Call[any](t.Context(), h.loader, bound, "", arguments...)
				if err != nil || fmt.Sprint(got) != fmt.Sprint(result) || !slices.Equal(gotIn, wantIn) {
					t.Errorf("%s got %v and gave %v, %v", fn.Type(), gotIn, got, err)
				}
				failure = errHost
				if _, err := bind.Call[any](t.Context(), h.loader, bound, "", arguments...); errors.Is(err, errHost) != form.fails {
					t.Errorf("%s failed with %v", fn.Type(), err)
				}
			}
		}
	}
}

func typesOf(values []any) (types []reflect.Type) {
	for _, value := range values {
		types = append(types, reflect.TypeOf(value))
	}
	return types
}
