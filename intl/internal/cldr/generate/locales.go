package main

import (
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

var localesTable = global(cldr.Locales, func(s *source) cldr.Available {
	records := map[string]string{}
	for _, locale := range s.locales {
		records[locale] = locale
	}
	for _, locale := range read[[]string](s, "cldr-core/defaultContent.json", "defaultContent") {
		if parent := records[locale[:strings.LastIndexByte(locale, '-')]]; parent != "" && records[locale] == "" {
			records[locale] = parent
		}
	}
	return cldr.Available{Records: records}
})
