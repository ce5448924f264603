package main

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var relativeTable = perLocale(cldr.RelativeTimes, func(s *source, locale string) map[string]cldr.RelativeUnit {
	fields := localized[map[string]map[string]json.RawMessage](s, "dates", locale, "dateFields", "dates", "fields")
	units := map[string]cldr.RelativeUnit{}
	for _, name := range []string{"second", "minute", "hour", "day", "week", "month", "quarter", "year"} {
		for style, suffix := range styleSuffixes {
			field := fields[name+suffix]
			unit := cldr.RelativeUnit{
				Named: map[int]string{},
				Past:  relativePatterns(field["relativeTime-type-past"]), Future: relativePatterns(field["relativeTime-type-future"]),
			}
			for key, value := range field {
				if distance, ok := strings.CutPrefix(key, "relative-type-"); ok {
					var phrase string
					must(0, json.Unmarshal(value, &phrase))
					unit.Named[must(strconv.Atoi(distance))] = phrase
				}
			}
			units[name+"-"+style] = unit
		}
	}
	return units
})

func relativePatterns(text json.RawMessage) map[string]string {
	const prefix = "relativeTimePattern-count-"
	var all map[string]string
	must(0, json.Unmarshal(text, &all))
	patterns := map[string]string{"other": all[prefix+"other"]}
	for key, pattern := range all {
		if pattern != patterns["other"] {
			patterns[strings.TrimPrefix(key, prefix)] = pattern
		}
	}
	return patterns
}
