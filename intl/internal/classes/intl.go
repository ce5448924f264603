// Package classes is Intl as scripts see it. It reads options in the specification's order, and leaves the work
// to the formatters, which know no engine.
package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/localtime"
	"github.com/cjs/cjs/intl/internal/zone"
)

// Defaults are a runtime's locale, as a canonical tag, and its time zone.
type Defaults struct {
	Locale   string
	TimeZone *zone.Zone
}

// members are those of Intl, in V8's order. Each is made when a script first touches it.
var members = ecma.NewPatches(
	getCanonicalLocales,
	supportedValuesOf,
	dateTimeFormatClass.patch(),
	numberFormatClass.patch(),
	collatorClass.patch(),
	pluralRulesClass.patch(),
	relativeTimeFormatClass.patch(),
	listFormatClass.patch(),

	localeClass.patch(),
	displayNamesClass.patch(),
	segmenterClass.patch(),

	durationFormatClass.patch(),
)

var global = ecma.NewPatches(ecma.Patch{Name: "Intl", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
	intl := r.VM.NewObject()
	r.DefineTag(intl, "Intl")
	members.Apply(r, intl)
	return ecma.Descriptor{Value: intl}
}})

// Install gives a runtime Intl, and has the locale methods of other built-ins use it.
func Install(r *ecma.Realm, defaults Defaults) {
	*ecma.State[Defaults](r) = defaults
	global.Apply(r, r.VM.GlobalObject())
	localtime.Install(r, defaults.TimeZone, func() string { return resolveLocale(r, nil).Records })
	stringMethods.Apply(r, r.ASCII("").ToObject(r.VM).Prototype())
	installNumberMethods(r)
	installDateMethods(r)
}
