package classes

import (
	"math"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/duration"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/parts"
)

type durationFormat struct {
	locale, numberingSystem string
	options                 duration.Options
	format                  *duration.Format
}

var durationFormatClass = definition[*durationFormat]{name: "DurationFormat", create: newDurationFormat, members: func(c *class[*durationFormat]) {
	r := c.realm
	c.addSupportedLocalesOf()
	c.method("resolvedOptions", 0, func(self *durationFormat, _ goja.FunctionCall) goja.Value { return self.resolvedOptions(r) })
	c.method("format", 1, func(self *durationFormat, call goja.FunctionCall) goja.Value {
		return r.String(parts.Join(self.format.Parts(toDuration(r, call.Argument(0)))))
	})
	c.method("formatToParts", 1, func(self *durationFormat, call goja.FunctionCall) goja.Value {
		return partsArray(r, self.format.Parts(toDuration(r, call.Argument(0))))
	})
}}

func newDurationFormat(r *ecma.Realm, call goja.FunctionCall) *durationFormat {
	requested := localeList(r, call.Argument(0))
	o := strictOptions(r, "Intl.DurationFormat", call.Argument(1))
	o.matcher()
	system := o.keyValue("numberingSystem")
	resolved := resolveLocale(r, requested, numberingKey(system))
	f := &durationFormat{locale: resolved.Tag, numberingSystem: numberingSystem(resolved)}
	chosen := duration.Options{NumberingSystem: f.numberingSystem, Style: o.choice("style", "short", "long", "short", "narrow", "digital")}
	// Node reports the option "latn", but writes the locale's own digits.
	if system == "latn" && resolved.Tag == resolved.Base {
		chosen.NumberingSystem = number.DefaultSystem(resolved.Records)
	}
	chosen.Separator = number.Symbols(resolved.Records, chosen.NumberingSystem).TimeSeparator
	var larger duration.UnitOptions
	for unit := range duration.UnitCount {
		larger = durationUnitOptions(o, unit, chosen.Style, larger)
		chosen.Units[unit] = larger
	}
	chosen.FractionalDigits = o.number("fractionalDigits", 0, 9, -1)
	f.options, f.format = chosen, duration.New(resolved.Records, chosen)
	return f
}

// durationUnitOptions is GetDurationUnitOptions. larger has those of the unit before.
func durationUnitOptions(o options, unit duration.Unit, baseStyle string, larger duration.UnitOptions) duration.UnitOptions {
	styles := []string{"long", "short", "narrow"}
	ofClock := duration.Hours <= unit && unit <= duration.Seconds
	if unit >= duration.Hours {
		styles = append(styles, "numeric")
	}
	if ofClock {
		styles = append(styles, "2-digit")
	}
	afterNumber := larger.OnClock() || larger.Style == duration.Fractional
	chosen := duration.UnitOptions{Style: o.choice(unit.Plural(), "", styles...), Display: "always"}
	switch {
	case chosen.Style != "":
	case afterNumber, baseStyle == "digital" && unit >= duration.Hours:
		chosen.Style = "numeric"
	case baseStyle == "digital":
		chosen = duration.UnitOptions{Style: "short", Display: "auto"}
	default:
		chosen = duration.UnitOptions{Style: baseStyle, Display: "auto"}
	}
	if chosen.Style == "numeric" && !ofClock {
		chosen = duration.UnitOptions{Style: duration.Fractional, Display: "auto"}
	}
	chosen.Display = o.choice(unit.Plural()+"Display", chosen.Display, "auto", "always")
	fractional := chosen.Style == duration.Fractional
	if fractional && chosen.Display == "always" || afterNumber && !fractional && !chosen.OnClock() {
		panic(invalidObject(o.realm, o.object))
	}
	if afterNumber && ofClock {
		chosen.Style = "2-digit"
	}
	return chosen
}

func (f *durationFormat) resolvedOptions(r *ecma.Realm) goja.Value {
	resolved := newRecord(r).text("locale", f.locale).text("numberingSystem", f.numberingSystem).text("style", f.options.Style)
	for unit := range duration.UnitCount {
		chosen := f.options.Units[unit]
		if chosen.Style == duration.Fractional {
			chosen.Style = "numeric"
		}
		resolved.text(unit.Plural(), chosen.Style).text(unit.Plural()+"Display", chosen.Display)
	}
	if f.options.FractionalDigits >= 0 {
		resolved.number("fractionalDigits", f.options.FractionalDigits)
	}
	return resolved.Object
}

// alphabeticalUnits is the order in which a duration's properties are read.
var alphabeticalUnits = [...]duration.Unit{
	duration.Days, duration.Hours, duration.Microseconds, duration.Milliseconds, duration.Minutes,
	duration.Months, duration.Nanoseconds, duration.Seconds, duration.Weeks, duration.Years,
}

// toDuration is ToDurationRecord.
func toDuration(r *ecma.Realm, value goja.Value) *duration.Duration {
	if goja.IsString(value) {
		panic(invalidObject(r, value))
	}
	object, ok := value.(*goja.Object)
	if !ok {
		panic(r.TypeError("Temporal error: Duration argument must be an object."))
	}
	d, empty := new(duration.Duration), true
	for _, unit := range alphabeticalUnits {
		field := ecma.Get(object, unit.Plural())
		if goja.IsUndefined(field) {
			continue
		}
		// NaN counts as 0 in Node.
		if amount := field.ToNumber().ToFloat(); !math.IsNaN(amount) {
			if math.IsInf(amount, 0) || amount != math.Trunc(amount) {
				panic(r.RangeError("Temporal error: Number not integral."))
			}
			d[unit] = amount
		}
		empty = false
	}
	if empty {
		panic(r.TypeError("Temporal error: Duration argument must contain at least one date/time field."))
	}
	if !d.Valid() {
		panic(invalidObject(r, value))
	}
	return d
}

func invalidObject(r *ecma.Realm, value goja.Value) *goja.Object {
	return r.RangeError("Invalid object : %s", describeValue(value))
}

// describeValue shows a value in a message, with a plain object as V8 shows it.
func describeValue(value goja.Value) string {
	if object, ok := value.(*goja.Object); ok && object.ClassName() == "Object" {
		return "#<Object>"
	}
	return ecma.Describe(value)
}
