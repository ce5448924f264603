package util

import (
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

func TestKindsThroughThePublicAPI(t *testing.T) {
	vm := goja.New()
	realm := ecma.NewRealm(vm)
	for source, want := range map[string]string{
		`({})`:                                   "Object",
		`Object.create(Set.prototype)`:           "Object",
		`Number.prototype`:                       "Object",
		`Object.setPrototypeOf(new Map(), null)`: "Map",
		`new WeakSet()`:                          "WeakSet",
		`new Set().keys()`:                       "SetIterator",
		`new Proxy(new Map(), {})`:               "Proxy",
		`Promise.resolve()`:                      "Promise",
		`new Int16Array()`:                       "TypedArray",
		`new DataView(new ArrayBuffer())`:        "DataView",
		`Object(1n)`:                             "BigInt",
		`Object(Symbol())`:                       "Symbol",
		`(class {})`:                             "Class",
		`(async () => {})`:                       "AsyncFunction",
		`(function* () {})`:                      "GeneratorFunction",
		`(function* () {})()`:                    "Generator",
		`new Date()`:                             "Date",
	} {
		value, err := vm.RunString(source)
		if err != nil {
			t.Fatal(err)
		}
		if slow, usual := slowKindOf(realm, value.ToObject(vm)), kindOf(realm, value); slow != want || usual != want {
			t.Errorf("%s is %s through the API and %s as usual, want %s", source, slow, usual, want)
		}
	}
}
