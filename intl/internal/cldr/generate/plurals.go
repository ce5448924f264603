package main

import (
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var pluralsTable = perLocale(cldr.Plurals, func(s *source, locale string) cldr.PluralRules {
	ranges := map[string]map[string]string{}
	for key, category := range pluralEntry(s, locale, "pluralRanges", "plurals") {
		start, end, _ := strings.Cut(strings.TrimPrefix(key, "pluralRange-start-"), "-end-")
		if ranges[start] == nil {
			ranges[start] = map[string]string{}
		}
		ranges[start][end] = category
	}
	return cldr.PluralRules{
		Cardinal: pluralConditions(pluralEntry(s, locale, "plurals", "plurals-type-cardinal")),
		Ordinal:  pluralConditions(pluralEntry(s, locale, "ordinals", "plurals-type-ordinal")),
		Ranges:   ranges,
	}
})

// pluralEntry shortens the tag and ignores parent locales, as ICU does: pt-AO has the rules of pt, not of pt-PT.
func pluralEntry(s *source, locale, file, key string) map[string]string {
	entries := supplemental[map[string]map[string]string](s, file, key)
	for locale != "" && entries[locale] == nil {
		locale = locale[:max(0, strings.LastIndexByte(locale, '-'))]
	}
	return entries[locale]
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
