package classes

import (
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/relative"
)

type relativeTimeFormat struct {
	locale  string
	options relative.Options
	format  *relative.Format
}

var relativeTimeFormatClass = definition[*relativeTimeFormat]{name: "RelativeTimeFormat", create: newRelativeTimeFormat, members: func(c *class[*relativeTimeFormat]) {
	r := c.realm
	c.addSupportedLocalesOf()
	c.method("resolvedOptions", 0, func(self *relativeTimeFormat, _ goja.FunctionCall) goja.Value {
		o := self.options
		return newRecord(r).text("locale", self.locale).text("style", o.Style).text("numeric", o.Numeric).text("numberingSystem", o.NumberingSystem).Object
	})
	c.method("format", 2, func(self *relativeTimeFormat, call goja.FunctionCall) goja.Value {
		distance, unit := self.arguments(r, "format", call)
		return r.String(unit.Text(distance))
	})
	c.method("formatToParts", 2, func(self *relativeTimeFormat, call goja.FunctionCall) goja.Value {
		distance, unit := self.arguments(r, "formatToParts", call)
		return partsArray(r, unit.Parts(distance))
	})
}}

func newRelativeTimeFormat(r *ecma.Realm, call goja.FunctionCall) *relativeTimeFormat {
	requested := localeList(r, call.Argument(0))
	o := coercedOptions(r, "Intl.RelativeTimeFormat", call.Argument(1))
	o.matcher()
	resolved := resolveLocale(r, requested, numberingKey(o.keyValue("numberingSystem")))
	chosen := relative.Options{
		NumberingSystem: numberingSystem(resolved),
		Style:           o.choice("style", "long", "long", "short", "narrow"),
		Numeric:         o.choice("numeric", "always", "always", "auto"),
	}
	return &relativeTimeFormat{resolved.Tag, chosen, relative.New(resolved.Records, chosen)}
}

func (f *relativeTimeFormat) arguments(r *ecma.Realm, method string, call goja.FunctionCall) (float64, relative.Unit) {
	distance, name := call.Argument(0).ToNumber().ToFloat(), r.ToString(call.Argument(1)).String()
	if math.IsNaN(distance) || math.IsInf(distance, 0) {
		panic(r.RangeError("Value need to be finite number for Intl.RelativeTimeFormat.prototype.%s()", method))
	}
	unit, ok := f.format.Unit(strings.TrimSuffix(name, "s"))
	if !ok {
		panic(r.RangeError("Invalid unit argument for Intl.RelativeTimeFormat.prototype.%s() '%s'", method, name))
	}
	return distance, unit
}
