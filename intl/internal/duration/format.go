package duration

import (
	"math"

	"github.com/cjs/cjs/intl/internal/list"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/parts"
)

// Options have the names and values of Intl.DurationFormat's, already checked.
type Options struct {
	Style, NumberingSystem string
	Units                  [UnitCount]UnitOptions
	// FractionalDigits is negative for as many as it takes.
	FractionalDigits int
	// Separator stands between the numbers of a clock.
	Separator string
}

// UnitOptions say how to show one unit.
type UnitOptions struct{ Style, Display string }

// Fractional is the style of a unit that is shown as decimals of a larger one.
const Fractional = "fractional"

// OnClock reports whether the unit is a bare number.
func (o UnitOptions) OnClock() bool { return o.Style == "numeric" || o.Style == "2-digit" }

// A Format does not change once made.
type Format struct {
	options Options
	list    *list.Format
	// numbers has a format for each unit, down to the last that is not Fractional.
	numbers []*number.Format
}

// New makes a Format for the locale whose records have that name.
func New(records string, o Options) *Format {
	listStyle := o.Style
	if listStyle == "digital" {
		listStyle = "short"
	}
	f := &Format{options: o, list: list.New(records, "unit", listStyle)}
	for unit := Years; unit < UnitCount && o.Units[unit].Style != Fractional; unit++ {
		f.numbers = append(f.numbers, number.New(records, o.numberOptions(unit)))
	}
	return f
}

func (o *Options) hasDecimals(unit Unit) bool {
	return unit < Nanoseconds && o.Units[unit+1].Style == Fractional
}

func (o *Options) numberOptions(unit Unit) number.Options {
	n := number.Options{NumberingSystem: o.NumberingSystem}
	switch style := o.Units[unit].Style; style {
	case "numeric":
		n.Grouping = "never"
	case "2-digit":
		n.Grouping, n.MinimumInteger = "never", 2
	default:
		n.Style, n.Unit, n.UnitDisplay = "unit", unit.Singular(), style
	}
	if o.hasDecimals(unit) {
		n.Mode, n.MaximumFraction = "trunc", 9
		if o.FractionalDigits >= 0 {
			n.MinimumFraction, n.MaximumFraction = o.FractionalDigits, o.FractionalDigits
		}
	}
	return n
}

// Parts writes a valid duration.
func (f *Format) Parts(d *Duration) []parts.Part {
	elements := f.elements(d)
	if len(elements) == 0 {
		return nil
	}
	all := make([]parts.Part, 0, 4*len(elements))
	for i, joint := range f.list.Joints(len(elements), parts.Join(elements[len(elements)-1])) {
		if joint != "" {
			all = append(all, parts.Part{Type: parts.Literal, Value: joint})
		}
		if i < len(elements) {
			all = append(all, elements[i]...)
		}
	}
	return all
}

// elements returns those of the list. A clock is one element.
func (f *Format) elements(d *Duration) (elements [][]parts.Part) {
	for unit := range Unit(len(f.numbers)) {
		if !f.shows(d, unit) {
			continue
		}
		written := f.numbers[unit].Parts(f.amount(d, unit, len(elements) == 0 && d.negative()))
		for i := range written {
			written[i].Unit = unit.Singular()
		}
		if last := len(elements) - 1; last >= 0 && f.continuesClock(unit) {
			elements[last] = append(append(elements[last], parts.Part{Type: parts.Literal, Value: f.options.Separator}), written...)
		} else {
			elements = append(elements, written)
		}
	}
	return elements
}

// continuesClock is as in Node, which joins a unit to whatever came before, even if that is no part of the clock.
func (f *Format) continuesClock(unit Unit) bool {
	units := &f.options.Units
	return units[unit].OnClock() && (unit == Seconds || unit == Minutes && units[Hours].OnClock())
}

func (f *Format) shows(d *Duration, unit Unit) bool {
	o := &f.options
	if d[unit] != 0 || o.Units[unit].Display == "always" || o.hasDecimals(unit) && d.anyFrom(unit) {
		return true
	}
	return unit == Minutes && o.Units[Hours].OnClock() && f.shows(d, Hours) && f.shows(d, Seconds)
}

// amount returns the number to show for a unit. Only the first one shown has the duration's sign.
func (f *Format) amount(d *Duration, unit Unit, negative bool) number.Decimal {
	if f.options.hasDecimals(unit) && d.anyFrom(unit+1) {
		total := d.nanosecondsFrom(unit)
		if !negative {
			total.Abs(total)
		}
		return number.FromBigInt(total).Shift(-3 * int(Nanoseconds-unit))
	}
	if negative {
		return number.FromFloat(math.Copysign(d[unit], -1))
	}
	return number.FromFloat(math.Abs(d[unit]))
}
