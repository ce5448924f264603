package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var namesTable = perLocale(cldr.Names, func(s *source, locale string) cldr.DisplayNames {
	list := func(file string, keys ...string) map[string]string {
		// A locale that names no variants has no file for them.
		if _, err := os.Stat(filepath.Join(s.dir, "cldr-localenames-full/main", locale, file+".json")); err != nil {
			return nil
		}
		names := map[string]string{}
		for code, value := range localized[map[string]any](s, "localenames", locale, file, append([]string{"localeDisplayNames"}, keys...)...) {
			code = strings.Replace(code, "-alt-short", "-short", 1)
			if name, ok := value.(string); ok && name != code && code != "core" && !strings.Contains(code, "-alt-") && !strings.Contains(code, "-menu-") {
				names[code] = name
			}
		}
		return names
	}
	patterns := list("localeDisplayNames", "localeDisplayPattern")
	fields := localized[map[string]struct{ DisplayName string }](s, "dates", locale, "dateFields", "dates", "fields")
	names := cldr.DisplayNames{
		Languages: list("languages", "languages"), Scripts: list("scripts", "scripts"), Regions: list("territories", "territories"),
		Variants: list("variants", "variants"), Calendars: list("localeDisplayNames", "types", "calendar"), Fields: map[string]string{},
		Pattern: patterns["localePattern"], Separator: patterns["localeSeparator"],
	}
	renamed := map[string]string{"week": "weekOfYear", "dayperiod": "dayPeriod", "zone": "timeZoneName"}
	for field := range strings.FieldsSeq("era year quarter month week weekday day dayperiod hour minute second zone") {
		wider := ""
		for _, width := range []string{"", "-short", "-narrow"} {
			if name := fields[field+width].DisplayName; name != "" && name != wider {
				names.Fields[cmp.Or(renamed[field], field)+width], wider = name, name
			}
		}
	}
	return names
})
