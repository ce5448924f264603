package classes

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/intl/internal/locale"
	"github.com/cjs/cjs/intl/internal/number"
)

// numberingKey is the extension key nu, given the option numberingSystem.
func numberingKey(option string) locale.Key {
	return locale.Key{Name: "nu", Option: option, Supports: func(_, value string) bool { return number.HasSystem(value) }}
}

// numberingSystem returns what was chosen for numberingKey, or else the locale's default.
func numberingSystem(resolved locale.Resolved) string {
	if system := resolved.Values["nu"]; system != "" {
		return system
	}
	return number.DefaultSystem(resolved.Records)
}

// digitOptions is SetNumberFormatDigitOptions. least and most are the default counts of fraction digits.
func digitOptions(o options, least, most int, notation string) number.Digits {
	d := number.Digits{MinimumInteger: o.number("minimumIntegerDigits", 1, 21, 1)}
	minFraction, maxFraction := o.get("minimumFractionDigits"), o.get("maximumFractionDigits")
	minSignificant, maxSignificant := o.get("minimumSignificantDigits"), o.get("maximumSignificantDigits")
	d.Increment = o.number("roundingIncrement", 1, 5000, 1)
	if !slices.Contains([]int{1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000}, d.Increment) {
		panic(o.realm.RangeError("roundingIncrement value is out of range."))
	}
	d.Mode = o.choice("roundingMode", "halfExpand", "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven")
	d.Priority = o.choice("roundingPriority", "auto", "auto", "morePrecision", "lessPrecision")
	d.StripIfInteger = o.choice("trailingZeroDisplay", "auto", "auto", "stripIfInteger") != "auto"
	hasSignificant := !goja.IsUndefined(minSignificant) || !goja.IsUndefined(maxSignificant)
	hasFraction := !goja.IsUndefined(minFraction) || !goja.IsUndefined(maxFraction)
	if hasSignificant || d.Priority != "auto" {
		d.MinimumSignificant = o.numberFrom(minSignificant, "minimumSignificantDigits", 1, 21, 1)
		d.MaximumSignificant = o.numberFrom(maxSignificant, "maximumSignificantDigits", d.MinimumSignificant, 21, 21)
	}
	if d.Priority == "auto" && notation == "compact" && !hasSignificant && !hasFraction {
		d.MinimumSignificant, d.MaximumSignificant, d.Priority = 1, 2, "morePrecision"
	} else if d.UsesFraction() {
		d.MinimumFraction = o.numberFrom(minFraction, "minimumFractionDigits", 0, 100, least)
		d.MaximumFraction = o.numberFrom(maxFraction, "maximumFractionDigits", 0, 100, max(most, d.MinimumFraction))
		if d.MinimumFraction > d.MaximumFraction && !goja.IsUndefined(minFraction) {
			panic(o.realm.RangeError("maximumFractionDigits value is out of range."))
		}
		d.MinimumFraction = min(d.MinimumFraction, d.MaximumFraction)
	}
	if d.Increment != 1 && d.MaximumSignificant != 0 {
		panic(o.realm.TypeError("RoundingType is not fractionDigits"))
	}
	if d.Increment != 1 && d.MinimumFraction != d.MaximumFraction {
		panic(o.realm.RangeError("maximumFractionDigits value is out of range."))
	}
	return d
}

// digitCounts adds minimumIntegerDigits to maximumSignificantDigits, for resolvedOptions.
func (o record) digitCounts(d number.Digits) record {
	o.number("minimumIntegerDigits", d.MinimumInteger)
	if d.UsesFraction() {
		o.number("minimumFractionDigits", d.MinimumFraction).number("maximumFractionDigits", d.MaximumFraction)
	}
	if d.MaximumSignificant != 0 {
		o.number("minimumSignificantDigits", d.MinimumSignificant).number("maximumSignificantDigits", d.MaximumSignificant)
	}
	return o
}

// rounding adds roundingIncrement to trailingZeroDisplay, for resolvedOptions.
func (o record) rounding(d number.Digits) record {
	trailingZeros := "auto"
	if d.StripIfInteger {
		// V8 then reports no priority, though it heeds it.
		trailingZeros, d.Priority = "stripIfInteger", "auto"
	}
	return o.number("roundingIncrement", d.Increment).text("roundingMode", d.Mode).
		text("roundingPriority", d.Priority).text("trailingZeroDisplay", trailingZeros)
}
