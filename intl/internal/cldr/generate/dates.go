package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var (
	dateWidths = cldr.Widths[string]{"abbreviated", "wide", "narrow"}

	gregorianDatesTable = datePatternsTable(cldr.GregorianDates, "dates", "gregorian")
	genericDatesTable   = datePatternsTable(cldr.GenericDates, "dates", "generic")
	hebrewDatesTable    = datePatternsTable(cldr.HebrewDates, "cal-hebrew", "hebrew")
	islamicDatesTable   = datePatternsTable(cldr.IslamicDates, "cal-islamic", "islamic")
)

// A calendarFile is a locale's ca-….json. Names are by context, width and key.
type calendarFile struct {
	Months, Days, DayPeriods map[string]map[string]map[string]string
	Eras                     map[string]map[string]string
	DateFormats, TimeFormats map[string]numberedPattern
	DateTimeFormats          struct {
		AvailableFormats map[string]numberedPattern
		AppendItems      map[string]string
	}
	AtTime struct{ Standard map[string]string } `json:"dateTimeFormats-atTime"`
}

// A numberedPattern is a string, or an object if it has numerals of its own.
type numberedPattern struct{ pattern, numbers string }

func (p *numberedPattern) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &p.pattern)
	}
	var object map[string]string
	err := json.Unmarshal(text, &object)
	p.pattern, p.numbers = object["_value"], object["_numbers"]
	return err
}

func readCalendarFile(s *source, kind, locale, calendar string) calendarFile {
	return localized[calendarFile](s, kind, locale, "ca-"+calendar, "dates", "calendars", calendar)
}

func datePatternsTable(into *cldr.Table[cldr.DatePatterns], kind, calendar string) table {
	return perLocale(into, func(s *source, locale string) cldr.DatePatterns {
		file := readCalendarFile(s, kind, locale, calendar)
		p := cldr.DatePatterns{Available: map[string]string{}, Append: file.DateTimeFormats.AppendItems}
		for i, style := range []string{"full", "long", "medium", "short"} {
			p.Date[i], p.DateNumbers[i] = file.DateFormats[style].pattern, file.DateFormats[style].numbers
			p.Time[i], p.Glue[i] = file.TimeFormats[style].pattern, file.AtTime.Standard[style]
		}
		for skeleton, format := range file.DateTimeFormats.AvailableFormats {
			// Intl has no quarters, weeks or RFC 822 offsets.
			if !strings.ContainsAny(skeleton, "-QwWZ") {
				p.Available[skeleton] = format.pattern
			}
		}
		if calendar == "generic" {
			return p // its names are placeholders
		}
		months := strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 7-yeartype-leap")
		for i, width := range dateWidths {
			p.Months[i] = namesInOrder(file.Months["format"][width], months)
			p.StandaloneMonths[i] = namesInOrder(file.Months["stand-alone"][width], months)
			p.Eras[i] = map[int]string{}
			for key, name := range file.Eras[[]string{"eraAbbr", "eraNames", "eraNarrow"}[i]] {
				if era, err := strconv.Atoi(key); err == nil {
					p.Eras[i][era] = name
				}
			}
		}
		return p
	})
}

func namesInOrder(names map[string]string, keys []string) (list []string) {
	for _, key := range keys {
		if name, ok := names[key]; ok {
			list = append(list, name)
		}
	}
	return list
}

var datesTable = table{cldr.Dates.Name, func(s *source) map[string]record {
	likely := supplemental[map[string]string](s, "likelySubtags", "likelySubtags")
	clocks := supplemental[map[string]map[string]string](s, "timeData", "timeData")
	periods := supplemental[map[string]map[string]map[string]string](s, "dayPeriods", "dayPeriodRuleSet")
	return perLocale(cldr.Dates, func(s *source, locale string) cldr.DateNames {
		names := readDateNames(s, locale)
		subtags := strings.Split(locale, "-")
		language, region := subtags[0], ""
		for _, subtag := range append(strings.Split(cmp.Or(likely[locale], likely[language]), "-"), subtags...) {
			if subtag == strings.ToUpper(subtag) {
				region = subtag
			}
		}
		names.Hour = cmp.Or(clocks[language+"-"+region]["_preferred"], clocks[region]["_preferred"], "H")
		for len(subtags) > 1 && periods[strings.Join(subtags, "-")] == nil {
			subtags = subtags[:len(subtags)-1]
		}
		names.PeriodOfHour, names.HasNoon = periodsOfHours(periods[strings.Join(subtags, "-")])
		return names
	}).records(s)
}}

func readDateNames(s *source, locale string) cldr.DateNames {
	file, names := readCalendarFile(s, "dates", locale, "gregorian"), cldr.DateNames{Fields: map[string]string{}}
	days := strings.Fields("sun mon tue wed thu fri sat")
	for i, width := range dateWidths {
		names.Weekdays[i] = namesInOrder(file.Days["format"][width], days)
		names.StandaloneWeekdays[i] = namesInOrder(file.Days["stand-alone"][width], days)
		names.DayPeriods[i] = file.DayPeriods["format"][width]
		maps.DeleteFunc(names.DayPeriods[i], func(key, _ string) bool { return strings.Contains(key, "-alt-") })
	}
	fields := localized[map[string]struct{ DisplayName string }](s, "dates", locale, "dateFields", "dates", "fields")
	for key, field := range map[string]string{
		"Era": "era", "Year": "year", "Month": "month", "Day-Of-Week": "weekday", "Day": "day",
		"Dayperiod": "dayperiod", "Hour": "hour", "Minute": "minute", "Second": "second", "Timezone": "zone",
	} {
		names.Fields[key] = fields[field].DisplayName
	}
	return names
}

func periodsOfHours(rules map[string]map[string]string) (periods []string, hasNoon bool) {
	periods = make([]string, 24)
	for period, rule := range rules {
		if rule["_from"] == "" {
			continue
		}
		from, before := must(strconv.Atoi(rule["_from"][:2])), must(strconv.Atoi(rule["_before"][:2]))
		for hour := from; hour != before%24; hour = (hour + 1) % 24 {
			periods[hour] = period
		}
	}
	return periods, rules["noon"] != nil
}
