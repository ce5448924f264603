package cldr

// Intervals is how a locale writes a range of dates in one calendar.
type Intervals struct {
	// Fallback joins two whole dates. Glue joins a range of times, {0}, to their date, {1}.
	Fallback, Glue string
	// Patterns are by skeleton, and then by the letter of the largest field that differs.
	Patterns map[string]map[string]string
}

// DateIntervals has a record for each locale, by "gregorian", "generic", "hebrew" and "islamic".
var DateIntervals = &Table[map[string]Intervals]{Name: "intervals"}
