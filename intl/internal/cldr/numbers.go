package cldr

// ByCount has a text for each plural category, or for an exact number such as "1".
type ByCount map[string]string

// For returns a category's text, or else that of "other".
func (b ByCount) For(category string) string {
	if text, ok := b[category]; ok {
		return text
	}
	return b["other"]
}

// NumberData says how a locale writes numbers.
type NumberData struct {
	DefaultSystem   string
	MinimumGrouping int
	// LocalCurrency is the code of the currency of the locale's region, if it names one.
	LocalCurrency string `json:",omitempty"`
	// Systems always has "latn", which stands in for those that it lacks.
	Systems map[string]NumberStyles
}

// NumberStyles are a locale's symbols and patterns for one numbering system.
type NumberStyles struct {
	Symbols                                       NumberSymbols
	Decimal, Percent, Currency, Accounting, Range string
	// CurrencyName joins a number, {0}, and a currency's name, {1}.
	CurrencyName ByCount
	// The compact patterns are indexed by the power of ten.
	Short, Long, ShortCurrency []ByCount
}

// NumberSymbols are named as in CLDR.
type NumberSymbols struct {
	Decimal, Group, PercentSign, PlusSign, MinusSign, ApproximatelySign, Exponential, Infinity, NaN, TimeSeparator string

	CurrencyDecimal, CurrencyGroup string `json:",omitempty"`
}

// A Currency is what a locale calls one. A few have a pattern and separators of their own.
type Currency struct {
	Name    string  `json:"n,omitempty"`
	Counted ByCount `json:"c,omitempty"`
	Symbol  string  `json:"s,omitempty"`
	Narrow  string  `json:"w,omitempty"`
	Pattern string  `json:"p,omitempty"`
	Decimal string  `json:"d,omitempty"`
	Group   string  `json:"g,omitempty"`
}

// UnitWidth has a locale's units in one width.
type UnitWidth struct {
	// Per joins any two units.
	Per   string
	Units map[string]Unit
}

// A Unit has its patterns, and perhaps one for dividing by it.
type Unit struct {
	Counted ByCount `json:"c"`
	Per     string  `json:"p,omitempty"`
}

// NumberFacts hold for all locales.
type NumberFacts struct {
	// Digits has the ten digits of each numbering system.
	Digits map[string]string
	// CurrencyDigits has the currencies whose count of fraction digits is not 2.
	CurrencyDigits map[string]int
	// Currencies and Units are what Intl.supportedValuesOf lists.
	Currencies, Units []string
}

var (
	// Numbers has a record for each locale.
	Numbers = &Table[NumberData]{Name: "numbers"}
	// Currencies has each locale's currencies by code.
	Currencies = &Table[map[string]Currency]{Name: "currencies"}
	// Units has each locale's units by width: long, short and narrow.
	Units = &Table[map[string]UnitWidth]{Name: "units"}
	// Numbering has one record, [Global].
	Numbering = &Table[NumberFacts]{Name: "numbering"}
)
