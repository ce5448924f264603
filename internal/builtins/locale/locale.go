// Package locale is the locale methods of a runtime without Intl. goja's ignore their arguments and have formats
// of their own. These give Node's answer for en-US, or throw ERR_NO_INTL.
package locale

import (
	"math/big"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

var (
	numberPatches = ecma.NewPatches(ecma.Method("toLocaleString", 0, formatNumber))
	bigIntPatches = ecma.NewPatches(ecma.Method("toLocaleString", 0, formatBigInt))
	arrayPatches  = ecma.NewPatches(ecma.Method("toLocaleString", 0, formatList))
	stringPatches = ecma.NewPatches(ecma.Method("localeCompare", 1, compare), caseMethod("toLocaleLowerCase"), caseMethod("toLocaleUpperCase"))
	datePatches   = ecma.NewPatches(dateMethod("toLocaleString", true, true), dateMethod("toLocaleDateString", true, false), dateMethod("toLocaleTimeString", false, true))
	globalPatches = ecma.NewPatches(typedArrayPatches()...)
)

// Install patches a realm.
func Install(r *ecma.Realm) {
	numberPatches.Apply(r, r.Int(0).ToObject(r.VM).Prototype())
	bigIntPatches.Apply(r, r.VM.ToValue(new(big.Int)).ToObject(r.VM).Prototype())
	stringPatches.Apply(r, r.ASCII("").ToObject(r.VM).Prototype())
	datePatches.Apply(r, prototypeOf(r.Global("Date")))
	InstallLists(r)
}

// InstallLists has arrays and typed arrays hand toLocaleString's arguments to their elements. It patches a realm only once.
func InstallLists(r *ecma.Realm) {
	if state := ecma.State[lists](r); !state.installed {
		state.installed = true
		arrayPatches.Apply(r, r.VM.NewArray().Prototype())
		globalPatches.Apply(r, r.VM.GlobalObject())
	}
}

func prototypeOf(constructor *goja.Object) (prototype *goja.Object) {
	if constructor != nil {
		prototype, _ = constructor.Get("prototype").(*goja.Object)
	}
	return prototype
}

// A request is one call's locales and options.
type request struct {
	*ecma.Realm
	method  string
	options *goja.Object // nil if there are none
}

// newRequest refuses any locale but en-US, and each of the unsupported options.
func newRequest(r *ecma.Realm, method string, locales, options goja.Value, unsupported string) request {
	q := request{Realm: r, method: method}
	if tag := q.firstLocale(locales); !strings.EqualFold(tag, "en") && !strings.EqualFold(tag, "en-US") {
		q.refuse("the locale '" + tag + "'")
	}
	if goja.IsNull(options) {
		panic(r.TypeError("%s called on null or undefined", method))
	}
	if !goja.IsUndefined(options) {
		q.options = options.ToObject(r.VM)
		for name := range strings.FieldsSeq(unsupported) {
			q.choice(name)
		}
	}
	return q
}

func (q request) firstLocale(locales goja.Value) string {
	if goja.IsNull(locales) {
		panic(q.TypeError("Cannot convert undefined or null to object"))
	}
	if list, ok := locales.(*goja.Object); ok && ecma.ToLength(ecma.Get(list, "length")) > 0 {
		locales = ecma.GetIndex(list, 0)
	} else if !goja.IsString(locales) {
		return "en"
	}
	if tag := q.ToString(locales).String(); tag != "default" { // a well-formed tag that no locale has
		return tag
	}
	return "en"
}

func (q request) refuse(what string) {
	failure := q.Construct(q.Global("Error"), q.String(q.method+" cannot honour "+what+" without Intl: it needs the `intl` package"))
	ecma.DefineData(failure, "code", q.ASCII("ERR_NO_INTL"))
	panic(failure)
}

// option returns nil for one that is not given.
func (q request) option(name string) goja.Value {
	if q.options != nil {
		if value := ecma.Get(q.options, name); !goja.IsUndefined(value) {
			return value
		}
	}
	return nil
}

// choice returns an option, or "" if it is not given, and refuses any value but those listed.
func (q request) choice(name string, supported ...string) string {
	value := q.option(name)
	if value == nil {
		return ""
	}
	text := q.ToString(value).String()
	if !slices.Contains(supported, text) {
		q.refuse("the option " + name + ": '" + text + "'")
	}
	return text
}

func caseMethod(name string) ecma.Patch {
	return ecma.Method(name, 0, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		result, q := stock(call), request{Realm: r, method: "String.prototype." + name}
		tag := q.firstLocale(call.Argument(0))
		// Only these languages have casing rules of their own.
		language, _, _ := strings.Cut(strings.ToLower(tag), "-")
		if len(language) != 2 || slices.Contains([]string{"az", "el", "hy", "lt", "tr"}, language) {
			q.refuse("the locale '" + tag + "'")
		}
		return result
	})
}
