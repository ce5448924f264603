package main

import (
	"log"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// styleSuffixes end CLDR's keys for each style.
var styleSuffixes = map[string]string{"long": "", "short": "-short", "narrow": "-narrow"}

var listsTable = perLocale(cldr.Lists, func(s *source, locale string) map[string]cldr.ListJoints {
	all := localized[map[string]map[string]string](s, "misc", locale, "listPatterns", "listPatterns")
	lists := map[string]cldr.ListJoints{}
	for kind, key := range map[string]string{"conjunction": "standard", "disjunction": "or", "unit": "unit"} {
		for style, suffix := range styleSuffixes {
			patterns := all["listPattern-type-"+key+suffix]
			lists[kind+"-"+style] = cldr.ListJoints{
				Pair: cutListPattern(patterns["2"]), Start: cutListPattern(patterns["start"]),
				Middle: cutListPattern(patterns["middle"]), End: cutListPattern(patterns["end"]),
			}
		}
	}
	return lists
})

func cutListPattern(pattern string) [3]string {
	before, rest, _ := strings.Cut(pattern, "{0}")
	between, after, ok := strings.Cut(rest, "{1}")
	if !ok {
		log.Panicf("the list pattern %q lacks {0} before {1}", pattern)
	}
	return [3]string{before, between, after}
}
