package cldr

// DisplayNames are a locale's names by code. A shorter one is under the code with "-short" or "-narrow" added.
type DisplayNames struct {
	Languages, Scripts, Regions, Variants, Calendars, Fields map[string]string
	// Pattern puts qualifiers after a language, and Separator joins two of them.
	Pattern, Separator string
}

// Names has a record for each locale.
var Names = &Table[DisplayNames]{Name: "names"}
