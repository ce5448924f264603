package main

import (
	"encoding/json"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var intervalsTable = perLocale(cldr.DateIntervals, func(s *source, locale string) map[string]cldr.Intervals {
	type formats struct {
		Medium          string
		IntervalFormats map[string]json.RawMessage
	}
	readFormats := func(kind, calendar string) formats {
		return localized[formats](s, kind, locale, "ca-"+calendar, "dates", "calendars", calendar, "dateTimeFormats")
	}
	record, glue := map[string]cldr.Intervals{}, readFormats("dates", "gregorian").Medium // ICU's, in any calendar
	for calendar, kind := range map[string]string{"gregorian": "dates", "generic": "dates", "hebrew": "cal-hebrew", "islamic": "cal-islamic"} {
		intervals := cldr.Intervals{Glue: glue, Patterns: map[string]map[string]string{}}
		for skeleton, text := range readFormats(kind, calendar).IntervalFormats {
			if skeleton == "intervalFormatFallback" {
				must(0, json.Unmarshal(text, &intervals.Fallback))
				continue
			}
			var patterns map[string]string
			must(0, json.Unmarshal(text, &patterns))
			intervals.Patterns[skeleton] = map[string]string{}
			for letter, pattern := range patterns {
				if len(letter) == 1 {
					intervals.Patterns[skeleton][strings.NewReplacer("H", "h", "B", "a").Replace(letter)] = pattern
				}
			}
		}
		record[calendar] = intervals
	}
	return record
})
