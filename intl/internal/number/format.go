// Package number rounds numbers and writes them as a locale does.
package number

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
	"github.com/cjs/cjs/intl/internal/parts"
	"github.com/cjs/cjs/intl/internal/plural"
)

// Options have the names and values of Intl.NumberFormat's, already checked. An empty text means the default.
type Options struct {
	Digits
	NumberingSystem                         string
	Style                                   string
	Currency, CurrencyDisplay, CurrencySign string
	Unit, UnitDisplay                       string
	Notation, CompactDisplay                string
	SignDisplay                             string
	// Grouping is "auto", "always", "min2" or "never".
	Grouping string
}

// A Format writes numbers. It does not change once made.
type Format struct {
	records     string
	options     Options
	approximate bool
	symbols     cldr.NumberSymbols
	digits      []string // nil for ASCII's
	currency    string
	rules       *plural.Rules

	// firstGroup is the size of the group nearest the decimal separator, or 0 for no grouping.
	firstGroup, otherGroups, minimumGrouping int

	pattern *signed
	compact []compactStep
	// names has a unit's or currency's name for each plural category.
	names map[string]*affixes
}

// New makes a Format for the locale whose records have that name.
func New(records string, options Options) *Format { return newFormat(records, options, false) }

func newFormat(records string, o Options, approximate bool) *Format {
	o.NumberingSystem = cmp.Or(o.NumberingSystem, DefaultSystem(records))
	styles := stylesOf(records, o.NumberingSystem)
	f := &Format{records: records, options: o, approximate: approximate, symbols: styles.Symbols, rules: plural.Cardinal(records)}
	if o.NumberingSystem != "latn" {
		f.digits = SystemDigits(o.NumberingSystem)
	}
	pattern, compact := styles.Decimal, styles.Short
	if o.CompactDisplay == "long" {
		compact = styles.Long
	}
	switch {
	case o.Style == "currency":
		currency := Currency(records, o.Currency)
		f.currency = currencySymbol(currency, o.Currency, o.CurrencyDisplay)
		// In ICU, what is special to the region's currency spreads to all others.
		special := currency
		if special.Pattern+special.Decimal == "" {
			special = Currency(records, cldr.Numbers.Get(records).LocalCurrency)
		}
		f.symbols.Decimal = cmp.Or(special.Decimal, f.symbols.CurrencyDecimal, f.symbols.Decimal)
		f.symbols.Group = cmp.Or(special.Group, f.symbols.CurrencyGroup, f.symbols.Group)
		if o.CurrencyDisplay == "name" {
			f.compileNames(currencyNamePatterns(currency, o.Currency, stylesOf(records, "latn").CurrencyName), "currency")
		} else if compact = styles.ShortCurrency; o.CurrencySign == "accounting" {
			pattern = cmp.Or(special.Pattern, styles.Accounting)
		} else {
			pattern = cmp.Or(special.Pattern, styles.Currency)
		}
	case o.Style == "percent" && o.Notation == "compact":
		f.compileNames(unitPatterns(records, "percent", "short"), "unit")
	case o.Style == "percent", o.Style == "unit" && o.Unit == "percent" && o.UnitDisplay != "long" && o.Notation != "compact":
		pattern = styles.Percent
	case o.Style == "unit":
		f.compileNames(unitPatterns(records, o.Unit, o.UnitDisplay), "unit")
	}
	f.pattern = f.compile(pattern, parts.Literal)
	f.readGrouping(pattern)
	if o.Notation == "compact" {
		f.compileCompact(compact)
	}
	return f
}

func (f *Format) compileNames(patterns cldr.ByCount, partType string) {
	f.names = make(map[string]*affixes, len(patterns))
	for count, pattern := range patterns {
		f.names[count] = nameAffixes(pattern, partType)
	}
}

func (f *Format) readGrouping(pattern string) {
	positive, _, _ := strings.Cut(pattern, ";")
	_, body, _ := splitPattern(positive)
	integer, _, _ := strings.Cut(body, ".")
	groups := strings.Split(integer, ",")
	if f.options.Grouping == "never" || len(groups) == 1 && f.options.Grouping != "always" {
		return
	}
	f.firstGroup, f.otherGroups = 3, 3
	if last := len(groups) - 1; last > 0 {
		f.firstGroup, f.otherGroups = len(groups[last]), len(groups[max(1, last-1)])
	}
	switch {
	case f.options.Grouping == "always":
		f.minimumGrouping = 1
	case f.options.Grouping == "min2", f.options.Notation == "compact":
		f.minimumGrouping = 2
	default:
		f.minimumGrouping = cldr.Numbers.Get(f.records).MinimumGrouping
	}
}

// A layout is a rounded number with what will surround it.
type layout struct {
	rounded
	affixes *affixes
	// category chooses among the names, if there are any.
	category string
}

func (f *Format) round(d Decimal) rounded {
	switch f.options.Notation {
	case "scientific":
		return f.options.roundScaled(d, func(magnitude int) int { return magnitude })
	case "engineering":
		return f.options.roundScaled(d, func(magnitude int) int { return magnitude - (magnitude%3+3)%3 })
	case "compact":
		return f.options.roundScaled(d, func(magnitude int) int { return f.compactStep(magnitude).exponent })
	}
	return f.options.round(d)
}

func (f *Format) scale(d Decimal) Decimal {
	if f.options.Style == "percent" {
		return d.shift(2)
	}
	return d
}

func (f *Format) layOut(d Decimal) layout {
	n, pattern := f.round(d), f.pattern
	if f.compact != nil {
		pattern = cmp.Or(f.compactPattern(n), pattern)
	}
	l := layout{rounded: n, affixes: &pattern[f.signOf(n.Decimal)]}
	if f.names != nil {
		if f.compact != nil {
			// ICU chooses the name before it abbreviates.
			n = f.options.round(d)
		}
		l.category = f.category(n)
	}
	return l
}

func (f *Format) category(n rounded) string {
	if n.kind != finite {
		return "other"
	}
	return f.rules.Select(n.operands())
}

func (f *Format) signOf(d Decimal) sign {
	display, zero := f.options.SignDisplay, d.digits == "" && d.kind != infinite
	switch {
	case display == "never", zero && (display == "exceptZero" || display == "negative"):
		return unsigned
	case d.negative:
		return minus
	case display == "always", display == "exceptZero":
		return plus
	}
	return unsigned
}

// Operands are those of d once rounded. Their digits are of the whole value, whatever the notation.
func (f *Format) Operands(d Decimal) plural.Operands { return f.round(f.scale(d)).operands() }

// Parts writes d.
func (f *Format) Parts(d Decimal) []parts.Part {
	return joinLiterals(f.write(make([]parts.Part, 0, 8), f.layOut(f.scale(d))))
}

// Text is the joined Parts.
func (f *Format) Text(d Decimal) string {
	var (
		list [16]parts.Part
		room [64]byte
	)
	text := room[:0]
	for _, part := range f.write(list[:0], f.layOut(f.scale(d))) {
		text = append(text, part.Value...)
	}
	return string(text)
}

func (f *Format) write(empty []parts.Part, l layout) []parts.Part {
	list := l.affixes.wrap(f.appendNumber(empty, l.rounded))
	if f.names == nil {
		return list
	}
	return f.name(l.category).wrap(list)
}

func (f *Format) name(category string) *affixes { return cmp.Or(f.names[category], f.names["other"]) }

func (f *Format) showsExponent() bool {
	return f.options.Notation == "scientific" || f.options.Notation == "engineering"
}

func (f *Format) appendNumber(list []parts.Part, n rounded) []parts.Part {
	if n.kind == notANumber {
		return append(list, parts.Part{Type: "nan", Value: f.symbols.NaN})
	}
	if n.kind == infinite {
		return append(list, parts.Part{Type: "infinity", Value: f.symbols.Infinity})
	}
	integer := n.span(max(1, n.point, f.options.MinimumInteger), 0)
	if f.firstGroup > 0 && len(integer)-f.firstGroup >= f.minimumGrouping {
		for len(integer) > f.firstGroup {
			size := (len(integer)-f.firstGroup-1)%f.otherGroups + 1
			list = append(list, f.digitPart("integer", integer[:size]), parts.Part{Type: "group", Value: f.symbols.Group})
			integer = integer[size:]
		}
	}
	list = append(list, f.digitPart("integer", integer))
	if n.fraction > 0 {
		list = append(list, parts.Part{Type: "decimal", Value: f.symbols.Decimal}, f.digitPart("fraction", n.span(0, -n.fraction)))
	}
	if f.showsExponent() {
		list = appendField(list, "exponentSeparator", f.symbols.Exponential)
		if n.exponent < 0 {
			list = appendField(list, "exponentMinusSign", f.symbols.MinusSign)
		}
		list = append(list, f.digitPart("exponentInteger", strconv.Itoa(max(n.exponent, -n.exponent))))
	}
	return list
}

func (f *Format) digitPart(partType, ascii string) parts.Part {
	if f.digits == nil {
		return parts.Part{Type: partType, Value: ascii}
	}
	text := make([]byte, 0, 64)
	for _, digit := range ascii {
		text = append(text, f.digits[digit-'0']...)
	}
	return parts.Part{Type: partType, Value: string(text)}
}
