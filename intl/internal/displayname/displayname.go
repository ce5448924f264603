// Package displayname names languages, regions, scripts, currencies, calendars and the fields of a date.
package displayname

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/cjs/cjs/intl/internal/cldr"
	"github.com/cjs/cjs/intl/internal/locale"
)

// Options are those of Intl.DisplayNames, resolved.
type Options struct{ Style, Type, Fallback, LanguageDisplay string }

// Names gives the names of one type of thing in a locale.
type Names struct {
	Options
	records string
}

// New takes the name of a locale's records.
func New(records string, options Options) *Names { return &Names{options, records} }

var syntax = sync.OnceValue(func() map[string]*regexp.Regexp {
	const region, letter, either = `([A-Za-z]{2}|\d{3})`, `[A-Za-z]`, `[A-Za-z\d]`
	patterns := map[string]*regexp.Regexp{}
	for kind, pattern := range map[string]string{
		"language":      `(` + letter + `{2,3}|` + letter + `{5,8})(-` + letter + `{4})?(-` + region + `)?(-` + either + `{5,8}|-\d` + either + `{3})*`,
		"region":        region,
		"script":        letter + `{4}`,
		"currency":      letter + `{3}`,
		"calendar":      either + `{3,8}(-` + either + `{3,8})*`,
		"dateTimeField": `era|year|quarter|month|weekOfYear|weekday|day|dayPeriod|hour|minute|second|timeZoneName`,
	} {
		patterns[kind] = regexp.MustCompile(`^(` + pattern + `)$`)
	}
	return patterns
})

// Accepts reports whether a code is well formed.
func (n *Names) Accepts(code string) bool { return syntax()[n.Type].MatchString(code) }

// calendarKeys has the calendars that CLDR knows by a longer name.
var calendarKeys = map[string]string{"gregory": "gregorian", "ethioaa": "ethiopic-amete-alem"}

// Of returns "" if there is no name and no fallback. A language's code must be canonical. As in Node, the case
// of a region, script or calendar counts.
func (n *Names) Of(code string) string {
	if n.Type == "currency" {
		return n.orCode((*cldr.Currencies.Get(n.records))[strings.ToUpper(code)].Name, code)
	}
	data := cldr.Names.Get(n.records)
	switch n.Type {
	case "language":
		return n.language(data, code)
	case "region":
		return n.orCode(n.styled(data.Regions, currentRegion(code)), code)
	case "script":
		return n.orCode(n.styled(data.Scripts, code), code)
	case "calendar":
		return n.orCode(data.Calendars[cmp.Or(calendarKeys[code], code)], code)
	}
	return cmp.Or(data.Fields[code+"-"+n.Style], n.styled(data.Fields, code))
}

// currentRegion replaces a code such as UK or SU. As in Node, numbers and lower case stay.
func currentRegion(code string) string {
	if len(code) != 2 || code != strings.ToUpper(code) {
		return code
	}
	return locale.Tag{ID: locale.ID{Language: "und", Region: code}}.Canonical().Region
}

func (n *Names) orCode(name, code string) string {
	if name == "" && n.Fallback == "code" {
		return code
	}
	return name
}

func (n *Names) styled(names map[string]string, code string) string {
	if n.Style == "long" {
		return names[code]
	}
	return cmp.Or(names[code+"-short"], names[code])
}
