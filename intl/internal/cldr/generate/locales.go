package main

import (
	"cmp"
	"maps"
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
	// ICU also knows a locale without its script, as zh-TW for zh-Hant-TW.
	likely := likelySubtags(s)
	for locale, record := range maps.Clone(records) {
		if subtags := strings.Split(locale, "-"); len(subtags) == 3 && len(subtags[1]) == 4 {
			short := subtags[0] + "-" + subtags[2]
			if records[short] == "" && strings.Contains(cmp.Or(likely[short], likely[subtags[0]]), "-"+subtags[1]+"-") {
				records[short] = record
			}
		}
	}
	records["no-NO"] = records["no"]
	for notInNode := range strings.FieldsSeq("be-tarask ca-ES-valencia el-polyton ht ht-HT nb-NO nb-SJ und") {
		delete(records, notInNode)
	}
	return cldr.Available{Records: records}
})
