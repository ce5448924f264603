package cldr

// PluralRules are a language's. A rule is in the syntax of UTS 35, without samples. The category "other" has none.
type PluralRules struct {
	// Owner is the locale that CLDR gives these rules, such as "de" for de-CH. It is empty if there are none.
	Owner             string
	Cardinal, Ordinal map[string]string
	// Ranges has the category of a range by those of its ends, as in Ranges["one"]["few"].
	Ranges map[string]map[string]string
}

// Plurals has a record for each locale, and for each further language that has rules.
var Plurals = &Table[PluralRules]{Name: "plurals"}
