package cldr

// PluralRules are a language's. A rule is in the syntax of UTS 35, without samples. The category "other" has none.
type PluralRules struct {
	Cardinal, Ordinal map[string]string
	// Ranges has the category of a range by those of its ends, as in Ranges["one"]["few"].
	Ranges map[string]map[string]string
}

// Plurals has a record for each locale.
var Plurals = &Table[PluralRules]{Name: "plurals"}
