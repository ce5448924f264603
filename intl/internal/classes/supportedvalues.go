package classes

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/calendar"
	"github.com/cjs/cjs/intl/internal/collation"
	"github.com/cjs/cjs/intl/internal/locale"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/zone"
)

var supportedValues = map[string]func() []string{
	"calendar": calendar.IDs, "collation": supportedCollations, "currency": number.Currencies,
	"numberingSystem": number.Systems, "timeZone": zone.IDs, "unit": number.Units,
}

var supportedValuesOf = ecma.Method("supportedValuesOf", 1, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	key := r.ToString(call.Argument(0)).String()
	list := supportedValues[key]
	if list == nil {
		panic(r.RangeError("Invalid key : %s", key))
	}
	return stringArray(r, slices.Compact(slices.Sorted(slices.Values(list()))))
})

// supportedCollations lists those that a Collator heeds in some language.
func supportedCollations() (names []string) {
	for _, tag := range locale.WithOwnCollations() {
		names = append(names, slices.DeleteFunc(tag.Collations(), func(name string) bool { return !collation.Supports(tag.Language, name) })...)
	}
	return names
}
