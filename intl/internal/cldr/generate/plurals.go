package main

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var pluralsTable = table{cldr.Plurals.Name, func(s *source) map[string]record {
	cardinals := supplemental[pluralEntries](s, "plurals", "plurals-type-cardinal")
	ordinals := supplemental[pluralEntries](s, "ordinals", "plurals-type-ordinal")
	ranges := supplemental[pluralEntries](s, "pluralRanges", "plurals")
	delete(cardinals, "und")
	records := map[string]record{}
	for _, locale := range slices.AppendSeq(slices.Clone(s.locales), maps.Keys(cardinals)) {
		owner := cardinals.owner(locale)
		records[locale] = record{must(json.Marshal(cldr.PluralRules{
			Owner:    owner,
			Cardinal: pluralConditions(cardinals[owner]),
			Ordinal:  pluralConditions(ordinals[ordinals.owner(locale)]),
			Ranges:   pluralRanges(ranges[ranges.owner(locale)]),
		})), s.nearest(locale)}
	}
	return records
}}

// pluralEntries are the contents of one of CLDR's files, by locale.
type pluralEntries map[string]map[string]string

func pluralRanges(entry map[string]string) map[string]map[string]string {
	ranges := map[string]map[string]string{}
	for key, category := range entry {
		start, end, _ := strings.Cut(strings.TrimPrefix(key, "pluralRange-start-"), "-end-")
		if ranges[start] == nil {
			ranges[start] = map[string]string{}
		}
		ranges[start][end] = category
	}
	return ranges
}

// owner shortens the tag and ignores parent locales, as ICU does: pt-AO has the rules of pt, not of pt-PT.
func (entries pluralEntries) owner(locale string) string {
	for locale != "" && entries[locale] == nil {
		locale = locale[:max(0, strings.LastIndexByte(locale, '-'))]
	}
	return locale
}

func pluralConditions(entry map[string]string) map[string]string {
	conditions := map[string]string{}
	for key, rule := range entry {
		condition, _, _ := strings.Cut(rule, "@")
		if condition = strings.TrimSpace(condition); condition != "" {
			conditions[strings.TrimPrefix(key, "pluralRule-count-")] = condition
		}
	}
	return conditions
}
