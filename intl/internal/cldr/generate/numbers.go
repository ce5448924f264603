package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var numbersTable = perLocale(cldr.Numbers, func(s *source, locale string) cldr.NumberData {
	all := localized[numberFields](s, "numbers", locale, "numbers", "numbers")
	data := cldr.NumberData{
		DefaultSystem:   all.text("defaultNumberingSystem"),
		MinimumGrouping: must(strconv.Atoi(all.text("minimumGroupingDigits"))),
		LocalCurrency:   localCurrency(s, locale),
		Systems:         map[string]cldr.NumberStyles{},
	}
	for key := range all {
		if system, ok := strings.CutPrefix(key, "symbols-numberSystem-"); ok {
			data.Systems[system] = numberStyles(all, system)
		}
	}
	if locale == "fr-CH" { // Node's data differs here from the JSON
		styles := data.Systems["latn"]
		styles.Symbols.Group = "'"
		data.Systems["latn"] = styles
	}
	return data
})

func localCurrency(s *source, locale string) string {
	region := localized[string](s, "numbers", locale, "numbers", "identity", "territory")
	for _, entry := range supplemental[[]map[string]numberFields](s, "currencyData", "currencyData", "region", region) {
		for code, use := range entry {
			if use["_to"] == nil && use["_tender"] == nil {
				return code
			}
		}
	}
	return ""
}

// patternSymbols are those of the locale that first gives a currency its own pattern. ICU stores them with that pattern.
func patternSymbols(s *source, locale, code, pattern string) cldr.NumberSymbols {
	for parent := s.nearest(locale); parent != ""; parent = s.nearest(locale) {
		if localized[string](s, "numbers", parent, "currencies", "numbers", "currencies", code, "pattern") != pattern {
			break
		}
		locale = parent
	}
	return localized[cldr.NumberSymbols](s, "numbers", locale, "numbers", "numbers", "symbols-numberSystem-latn")
}

// numberFields is a JSON object whose members differ in type.
type numberFields map[string]json.RawMessage

func numberField[T any](from numberFields, key string) (value T) {
	if from[key] != nil {
		must(0, json.Unmarshal(from[key], &value))
	}
	return value
}

func (f numberFields) text(key string) string        { return numberField[string](f, key) }
func (f numberFields) child(key string) numberFields { return numberField[numberFields](f, key) }

// counted gathers the members named prefix-count-CATEGORY, less those that only repeat "other".
func (f numberFields) counted(prefix string) cldr.ByCount {
	texts, other := cldr.ByCount{}, f.text(prefix+"-count-other")
	for _, count := range []string{"0", "1", "zero", "one", "two", "few", "many", "other"} {
		if text := f.text(prefix + "-count-" + count); text != "" && (text != other || count == "other") {
			texts[count] = text
		}
	}
	return texts
}

func numberStyles(all numberFields, system string) cldr.NumberStyles {
	suffix := "-numberSystem-" + system
	decimal, currency := all.child("decimalFormats"+suffix), all.child("currencyFormats"+suffix)
	styles := cldr.NumberStyles{
		Symbols:       numberField[cldr.NumberSymbols](all, "symbols"+suffix),
		Decimal:       decimal.text("standard"),
		Percent:       all.child("percentFormats" + suffix).text("standard"),
		Currency:      currency.text("standard"),
		Accounting:    currency.text("accounting"),
		Range:         all.child("miscPatterns" + suffix).text("range"),
		CurrencyName:  currency.counted("unitPattern"),
		Short:         compactPatterns(decimal.child("short").child("decimalFormat")),
		Long:          compactPatterns(decimal.child("long").child("decimalFormat")),
		ShortCurrency: compactPatterns(currency.child("short").child("standard")),
	}
	if styles.ShortCurrency == nil {
		styles.ShortCurrency = numberStyles(all, "latn").ShortCurrency
	}
	return styles
}

func compactPatterns(from numberFields) []cldr.ByCount {
	if from["1000-count-other"] == nil {
		return nil
	}
	patterns := make([]cldr.ByCount, 3)
	for power := "1000"; from[power+"-count-other"] != nil; power += "0" {
		patterns = append(patterns, from.counted(power))
	}
	return patterns
}

var currenciesTable = perLocale(cldr.Currencies, func(s *source, locale string) map[string]cldr.Currency {
	currencies := map[string]cldr.Currency{}
	for code, from := range localized[map[string]numberFields](s, "numbers", locale, "currencies", "numbers", "currencies") {
		currency := cldr.Currency{
			Name: from.text("displayName"), Counted: from.counted("displayName"),
			Symbol: from.text("symbol"), Narrow: from.text("symbol-alt-narrow"),
			Pattern: from.text("pattern"), Decimal: from.text("decimal"), Group: from.text("group"),
		}
		if currency.Pattern != "" {
			symbols := patternSymbols(s, locale, code, currency.Pattern)
			currency.Decimal, currency.Group = cmp.Or(currency.Decimal, symbols.Decimal), cmp.Or(currency.Group, symbols.Group)
		}
		if currency.Counted["other"] == currency.Name {
			delete(currency.Counted, "other")
		}
		if currency.Narrow == cmp.Or(currency.Symbol, code) {
			currency.Narrow = ""
		}
		if currency.Symbol == code {
			currency.Symbol = ""
		}
		currencies[code] = currency
	}
	return currencies
})

// sanctionedUnits are those that ECMA-402 allows.
var sanctionedUnits = strings.Fields(`acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit
	gigabyte gram hectare hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile
	mile-scandinavian milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone
	terabit terabyte week yard year`)

var unitsTable = perLocale(cldr.Units, func(s *source, locale string) map[string]cldr.UnitWidth {
	all, widths := localized[numberFields](s, "units", locale, "units", "units"), map[string]cldr.UnitWidth{}
	for _, width := range []string{"long", "short", "narrow"} {
		from, units := all.child(width), map[string]cldr.Unit{}
		for key := range from {
			_, name, _ := strings.Cut(key, "-")
			above, below, compound := strings.Cut(name, "-per-")
			if slices.Contains(sanctionedUnits, above) && (!compound || slices.Contains(sanctionedUnits, below)) {
				unit := from.child(key)
				units[name] = cldr.Unit{Counted: unit.counted("unitPattern"), Per: unit.text("perUnitPattern")}
			}
		}
		widths[width] = cldr.UnitWidth{Per: from.child("per").text("compoundUnitPattern"), Units: units}
	}
	return widths
})

var numberingTable = global(cldr.Numbering, func(s *source) cldr.NumberFacts {
	facts := cldr.NumberFacts{Digits: map[string]string{}, CurrencyDigits: map[string]int{}, Units: sanctionedUnits}
	for name, system := range supplemental[map[string]numberFields](s, "numberingSystems", "numberingSystems") {
		if digits := system.text("_digits"); digits != "" {
			facts.Digits[name] = digits
		}
	}
	for code, fraction := range supplemental[map[string]numberFields](s, "currencyData", "currencyData", "fractions") {
		if digits := must(strconv.Atoi(fraction.text("_digits"))); digits != 2 {
			facts.CurrencyDigits[code] = digits
		}
	}
	facts.Currencies = commonCurrencies
	return facts
})

// commonCurrencies are those that Node lists. The choice is ICU's and V8's, and is not in CLDR.
var commonCurrencies = strings.Fields(`
	AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP CNY
	COP CRC CUC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR
	ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP
	MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG
	SEK SGD SHP SLE SLL SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES VND VUV WST
	XAF XCD XCG XDR XOF XPF XSU YER ZAR ZMW ZWG ZWL`)
