package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var likelyTable = global(cldr.LikelySubtags, likelySubtags)

func likelySubtags(s *source) map[string]string {
	return supplemental[map[string]string](s, "likelySubtags", "likelySubtags")
}

var aliasesTable = global(cldr.Aliases, func(s *source) cldr.Replacements {
	aliases := cldr.Replacements{
		Languages: subtagAliases(s, "language"), Scripts: subtagAliases(s, "script"), Variants: subtagAliases(s, "variant"),
		Regions: map[string][]string{}, Values: map[string]string{}, Subdivisions: map[string]string{},
	}
	for from, to := range subtagAliases(s, "territory") {
		aliases.Regions[from] = strings.Fields(to)
	}
	for from, to := range subtagAliases(s, "subdivision") {
		if to = strings.Fields(to)[0]; len(to) == 2 {
			to += "zzzz"
		}
		aliases.Subdivisions[from] = strings.ToLower(to)
	}
	wellFormed := regexp.MustCompile(`^[a-z0-9]{3,8}(-[a-z0-9]{3,8})*$`)
	for _, file := range []string{"calendar", "collation", "measure", "number", "timezone", "transform"} {
		for key, values := range keywordsIn(s, file) {
			for name, value := range values {
				if value.Preferred != "" {
					aliases.Values[key+"-"+name] = value.Preferred
					continue
				}
				for alias := range strings.FieldsSeq(strings.ToLower(value.Alias)) {
					if _, taken := values[alias]; !taken && wellFormed.MatchString(alias) {
						aliases.Values[key+"-"+alias] = name
					}
				}
			}
		}
	}
	return aliases
})

func subtagAliases(s *source, kind string) map[string]string {
	aliases := map[string]string{}
	for from, to := range supplemental[map[string]map[string]string](s, "aliases", "metadata", "alias", kind+"Alias") {
		aliases[from] = to["_replacement"]
	}
	return aliases
}

type keywordValue struct {
	Alias     string `json:"_alias"`
	Preferred string `json:"_preferred"`
}

// keywordsIn returns the values of each extension key in a file of cldr-bcp47's.
func keywordsIn(s *source, file string) map[string]map[string]keywordValue {
	keys := map[string]map[string]keywordValue{}
	for _, extension := range read[map[string]map[string]map[string]json.RawMessage](s, "cldr-bcp47/bcp47/"+file+".json", "keyword") {
		for key, values := range extension {
			keys[key] = map[string]keywordValue{}
			for name, text := range values {
				if name[0] != '_' {
					var value keywordValue
					must(0, json.Unmarshal(text, &value))
					keys[key][name] = value
				}
			}
		}
	}
	return keys
}

var regionsTable = global(cldr.Regions, func(s *source) cldr.Conventions {
	c := cldr.Conventions{
		Calendars:  supplemental[map[string][]string](s, "calendarPreferenceData", "calendarPreferenceData"),
		HourCycles: map[string]string{},
		FirstDay:   weekdaysByRegion(s, "firstDay"), WeekendStart: weekdaysByRegion(s, "weekendStart"), WeekendEnd: weekdaysByRegion(s, "weekendEnd"),
	}
	for _, calendars := range c.Calendars {
		for i, name := range calendars {
			calendars[i] = strings.Replace(name, "gregorian", "gregory", 1)
		}
	}
	for region, hours := range supplemental[map[string]map[string]string](s, "timeData", "timeData") {
		c.HourCycles[region] = map[string]string{"K": "h11", "h": "h12", "H": "h23", "k": "h24"}[hours["_preferred"]]
	}
	for script, facts := range read[map[string]struct{ RTL string }](s, "cldr-core/scriptMetadata.json", "scriptMetadata") {
		if facts.RTL == "YES" {
			c.RightToLeft = append(c.RightToLeft, script)
		}
	}
	slices.Sort(c.RightToLeft)
	return c
})

func weekdaysByRegion(s *source, name string) map[string]int {
	days := map[string]int{}
	for region, day := range supplemental[map[string]string](s, "weekData", "weekData", name) {
		days[region] = slices.Index([]string{"mon", "tue", "wed", "thu", "fri", "sat", "sun"}, day) + 1
	}
	return days
}
