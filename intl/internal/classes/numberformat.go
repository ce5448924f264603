package classes

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/parts"
)

// numberSettings are all that sets one NumberFormat apart from another.
type numberSettings struct {
	tag, records string
	number.Options
}

type numberFormat struct {
	numberSettings
	format *number.Format
	ranges *number.RangeFormat // made on first use
}

var numberFormatClass = definition[*numberFormat]{
	name: "NumberFormat", callable: true,
	create: func(r *ecma.Realm, call goja.FunctionCall) *numberFormat {
		return numberFormatFor(r, "Intl.NumberFormat", call)
	},
	members: func(c *class[*numberFormat]) {
		r := c.realm
		c.addSupportedLocalesOf()
		c.method("resolvedOptions", 0, func(self *numberFormat, _ goja.FunctionCall) goja.Value { return self.resolvedOptions(r) })
		c.method("formatToParts", 1, func(self *numberFormat, call goja.FunctionCall) goja.Value {
			return partsArray(r, self.format.Parts(mathematicalValue(r, call.Argument(0))))
		})
		c.boundMethod("format", 1, func(self *numberFormat, call goja.FunctionCall) goja.Value {
			return r.String(self.format.Text(mathematicalValue(r, call.Argument(0))))
		})
		c.method("formatRange", 2, func(self *numberFormat, call goja.FunctionCall) goja.Value {
			return r.String(parts.Join(self.rangeParts(r, call.Argument(0), call.Argument(1))))
		})
		c.method("formatRangeToParts", 2, func(self *numberFormat, call goja.FunctionCall) goja.Value {
			return partsArray(r, self.rangeParts(r, call.Argument(0), call.Argument(1)))
		})
	},
}

// numberFormats are the formats that a runtime made lately.
type numberFormats struct {
	last lastMade[*numberFormat]
	made map[numberSettings]*numberFormat
}

const keptNumberFormats = 64

// numberFormatFor reads the arguments locales and options.
func numberFormatFor(r *ecma.Realm, owner string, call goja.FunctionCall) *numberFormat {
	cache := ecma.State[numberFormats](r)
	if cache.last.serves(call.Argument(0), call.Argument(1)) {
		return cache.last.formatter
	}
	requested := localeList(r, call.Argument(0))
	settings := readNumberSettings(requested, coercedOptions(r, owner, call.Argument(1)))
	f := cache.made[settings]
	if f == nil {
		if cache.made == nil || len(cache.made) == keptNumberFormats {
			cache.made = map[numberSettings]*numberFormat{}
		}
		f = &numberFormat{numberSettings: settings, format: number.New(settings.records, settings.Options)}
		cache.made[settings] = f
	}
	cache.last.keep(call.Argument(0), call.Argument(1), f)
	return f
}

func readNumberSettings(requested []string, o options) numberSettings {
	o.matcher()
	resolved := resolveLocale(o.realm, requested, numberingKey(o.keyValue("numberingSystem")))
	s := numberSettings{tag: resolved.Tag, records: resolved.Records, Options: unitOptions(o)}
	s.NumberingSystem = numberingSystem(resolved)
	s.Notation = o.choice("notation", "standard", "standard", "scientific", "engineering", "compact")
	least, most := 0, 3
	if s.Style == "currency" && s.Notation == "standard" {
		least = number.CurrencyDigits(s.Currency)
		most = least
	} else if s.Style == "percent" {
		most = 0
	}
	s.Digits = digitOptions(o, least, most, s.Notation)
	display, grouping := o.choice("compactDisplay", "short", "short", "long"), "auto"
	if s.Notation == "compact" {
		s.CompactDisplay, grouping = display, "min2"
	}
	s.Grouping = groupingOption(o, grouping)
	s.SignDisplay = o.choice("signDisplay", "auto", "auto", "never", "always", "exceptZero", "negative")
	if s.SignDisplay == "never" && s.CurrencySign == "accounting" {
		s.CurrencySign = "standard" // ICU has one setting for both, and none for this pair
	}
	return s
}

// unitOptions is SetNumberFormatUnitOptions.
func unitOptions(o options) number.Options {
	style := o.choice("style", "decimal", "decimal", "percent", "currency", "unit")
	currency, given := o.text("currency")
	if !given && style == "currency" {
		panic(o.realm.TypeError("Currency code is required with currency style."))
	}
	if given && (len(currency) != 3 || strings.ContainsFunc(currency, notAlphanumeric) || strings.ContainsAny(currency, "0123456789")) {
		panic(o.realm.RangeError("Invalid currency code : %s", currency))
	}
	currencyDisplay := o.choice("currencyDisplay", "symbol", "code", "symbol", "name", "narrowSymbol")
	currencySign := o.choice("currencySign", "standard", "standard", "accounting")
	unit, given := o.text("unit")
	if !given && style == "unit" {
		panic(o.realm.TypeError("Invalid unit argument for %s() ''", o.owner))
	}
	if given && !number.IsUnit(unit) {
		panic(o.realm.RangeError("Invalid unit argument for %s() '%s'", o.owner, unit))
	}
	unitDisplay := o.choice("unitDisplay", "short", "short", "narrow", "long")
	switch style {
	case "currency":
		return number.Options{Style: style, Currency: strings.ToUpper(currency), CurrencyDisplay: currencyDisplay, CurrencySign: currencySign}
	case "unit":
		return number.Options{Style: style, Unit: unit, UnitDisplay: unitDisplay}
	}
	return number.Options{Style: style}
}

func groupingOption(o options, fallback string) string {
	value := o.get("useGrouping")
	switch {
	case goja.IsUndefined(value):
		return fallback
	case !value.ToBoolean():
		return "never"
	case value.StrictEquals(o.realm.Bool(true)):
		return "always"
	}
	switch text := o.realm.ToString(value).String(); text {
	case "min2", "auto", "always":
		return text
	case "true", "false":
		return fallback
	default:
		panic(o.realm.RangeError("Value %s out of range for %s options property useGrouping", text, o.owner))
	}
}

func (f *numberFormat) resolvedOptions(r *ecma.Realm) goja.Value {
	o := newRecord(r).text("locale", f.tag).text("numberingSystem", f.NumberingSystem).text("style", f.Style).
		text("currency", f.Currency).text("currencyDisplay", f.CurrencyDisplay).text("currencySign", f.CurrencySign).
		text("unit", f.Unit).text("unitDisplay", f.UnitDisplay).digitCounts(f.Digits)
	if f.Grouping == "never" {
		o.flag("useGrouping", false)
	} else {
		o.text("useGrouping", f.Grouping)
	}
	return o.text("notation", f.Notation).text("compactDisplay", f.CompactDisplay).text("signDisplay", f.SignDisplay).rounding(f.Digits).Object
}

func (f *numberFormat) rangeParts(r *ecma.Realm, start, end goja.Value) []parts.Part {
	if goja.IsUndefined(start) {
		panic(r.TypeError("Invalid start : undefined"))
	}
	if goja.IsUndefined(end) {
		panic(r.TypeError("Invalid end : undefined"))
	}
	from, to := mathematicalValue(r, start), mathematicalValue(r, end)
	if from.IsNaN() {
		panic(r.RangeError("Invalid start : %s", ecma.Describe(start)))
	}
	if to.IsNaN() {
		panic(r.RangeError("Invalid end : %s", ecma.Describe(end)))
	}
	if f.ranges == nil {
		f.ranges = f.format.Ranges()
	}
	return f.ranges.Parts(from, to)
}
