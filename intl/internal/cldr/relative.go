package cldr

// RelativeUnit has the ways to say a distance in time in one unit.
type RelativeUnit struct {
	// Named has the phrases such as "yesterday", by distance.
	Named map[int]string `json:",omitempty"`
	// Past and Future have patterns by plural category. One that is the same as that for "other" is left out.
	Past, Future ByCount
}

// RelativeTimes has each locale's units by name and style, as in "day-long".
var RelativeTimes = &Table[map[string]RelativeUnit]{Name: "relative"}
