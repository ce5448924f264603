package gojafields

import (
	"fmt"
	"testing"

	"github.com/dop251/goja"
)

func evaluate(t *testing.T, source string) *goja.Object {
	t.Helper()
	vm := goja.New()
	value, err := vm.RunString(source)
	if err != nil {
		t.Fatal(err)
	}
	return value.ToObject(vm)
}

func TestKindIgnoresWhatAnObjectClaims(t *testing.T) {
	for source, want := range map[string]string{
		`Object.setPrototypeOf(new Map(), null)`: "Map",
		`Object.create(Set.prototype)`:           "Object",
		`Number.prototype`:                       "Object",
		`Object(1)`:                              "Number",
		`Object(1n)`:                             "BigInt",
		`Object(Symbol())`:                       "Symbol",
		`new Int16Array()`:                       "TypedArray",
		`(class extends Map {})`:                 "Class",
		`(async () => {})`:                       "AsyncFunction",
		`new Date()`:                             "Date",
	} {
		if !enabled {
			want = ""
		}
		if got := Kind(evaluate(t, source)); got != want {
			t.Errorf("Kind(%s) = %q, want %q; has goja changed?", source, got, want)
		}
	}
}

func TestRemaining(t *testing.T) {
	for source, want := range map[string]string{
		`new Map([[1, 2], [3, 4]]).entries()`:                            "[[1 2] [3 4]] true",
		`new Map([[1, 2]]).values()`:                                     "[[2]] false",
		`new Set([1]).entries()`:                                         "[[1 1]] true",
		`s = new Set([1, 2, 3]); i = s.keys(); i.next(); s.delete(1); i`: "[[2] [3]] false",
		`i = new Map([[1, 2]]).keys(); i.next(); i.next(); i`:            "[] false",
	} {
		items, pairs, ok := Remaining(evaluate(t, source))
		if got := fmt.Sprint(items, pairs); ok != enabled || ok && got != want {
			t.Errorf("Remaining(%s) = %s, %v; want %s; has goja changed?", source, got, ok, want)
		}
	}
	if _, _, ok := Remaining(evaluate(t, `[].keys()`)); ok {
		t.Error("an array's iterator passes for a Map's or a Set's")
	}
}
