package locale

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// Weekdays are the values of the key fw, from Monday.
func Weekdays() []string { return []string{"mon", "tue", "wed", "thu", "fri", "sat", "sun"} }

// region is the one whose conventions apply.
func (t Tag) region() string {
	return cmp.Or(t.regionIn("rg"), t.Region, t.regionIn("sd"), t.Maximize().Region)
}

// regionIn returns the region of a keyword's subdivision, such as GB for gbeng.
func (t Tag) regionIn(key string) string {
	value := t.Keywords[key]
	for _, length := range []int{2, 3} {
		if len(value) > length && len(value) <= length+4 && IsRegion(value[:length]) {
			return strings.ToUpper(value[:length])
		}
	}
	return ""
}

func inRegion[T any](byRegion map[string]T, region string) T {
	if value, ok := byRegion[region]; ok {
		return value
	}
	return byRegion["001"]
}

// Calendars lists those in common use, the preferred one first.
func (t Tag) Calendars() []string {
	return inRegion(cldr.Regions.Get(cldr.Global).Calendars, t.region())
}

// HourCycle returns the preferred one, such as "h23".
func (t Tag) HourCycle() string {
	cycles, region := cldr.Regions.Get(cldr.Global).HourCycles, t.region()
	return cmp.Or(cycles[t.Language+"-"+region], inRegion(cycles, region))
}

// Week returns days, counted from 1 for Monday.
func (t Tag) Week() (first int, weekend []int) {
	conventions, region := cldr.Regions.Get(cldr.Global), t.region()
	// No weekend is longer than two days.
	weekend = []int{inRegion(conventions.WeekendStart, region), inRegion(conventions.WeekendEnd, region)}
	slices.Sort(weekend)
	return cmp.Or(slices.Index(Weekdays(), t.Keywords["fw"])+1, inRegion(conventions.FirstDay, region)), slices.Compact(weekend)
}

// Direction returns "ltr" or "rtl", for the tag's script or its likely one.
func (t Tag) Direction() string {
	if slices.Contains(cldr.Regions.Get(cldr.Global).RightToLeft, t.Maximize().Script) {
		return "rtl"
	}
	return "ltr"
}

// ownCollations has those that a language has beside the root's. CLDR's JSON leaves collation out.
var ownCollations = map[string]string{
	"ar": "compat", "bn": "trad", "de": "phonebk", "es": "trad", "fi": "trad", "ja": "unihan", "kn": "trad", "ko": "searchjl unihan",
	"ln": "phonetic", "si": "dict", "sv": "trad", "vi": "trad", "yue": "pinyin stroke unihan zhuyin", "zh": "pinyin stroke unihan zhuyin",
}

// Collations lists those that CLDR has for the language, in order.
func (t Tag) Collations() []string {
	return sortedSet(strings.Fields("emoji eor " + ownCollations[t.Language]))
}

// WithOwnCollations lists the languages that have more collations than the root.
func WithOwnCollations() (tags []Tag) {
	for language := range ownCollations {
		tags = append(tags, Tag{ID: ID{Language: language}})
	}
	return tags
}
