package cldr

// Available lists the locales that there is data for.
type Available struct {
	// Records gives each tag the name of its records in the other tables: en-US has those of en.
	Records map[string]string
}

// Locales has one record, [Global].
var Locales = &Table[Available]{Name: "locales"}
