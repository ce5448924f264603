package cldr

// Replacements has what UTS 35 puts in place of deprecated subtags.
type Replacements struct {
	// Languages is keyed by a language, with a region or variants where the rule has them.
	Languages, Scripts, Variants map[string]string
	// Regions has several successors for a country that was divided.
	Regions map[string][]string
	// Values is keyed by an extension's key and value, as in "ca-islamicc".
	Values       map[string]string
	Subdivisions map[string]string
}

// Conventions has what is customary in each region, with "001" for the world.
type Conventions struct {
	Calendars map[string][]string
	// HourCycles is also keyed by a language and a region, as in "fr-CA".
	HourCycles map[string]string
	// Days count from 1 for Monday.
	FirstDay, WeekendStart, WeekendEnd map[string]int
	// RightToLeft lists scripts.
	RightToLeft []string
}

// Each of these has one record, [Global].
var (
	Aliases       = &Table[Replacements]{Name: "aliases"}
	LikelySubtags = &Table[map[string]string]{Name: "likely"}
	Regions       = &Table[Conventions]{Name: "regions"}
)
