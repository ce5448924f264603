package datetime

import (
	"maps"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// patternsOf returns how a locale writes a calendar's dates. A calendar that has no table takes the generic patterns,
// and what is stated here: its names in CLDR's root locale, and in the languages whose default it is.
func patternsOf(records, calendar string) *cldr.DatePatterns {
	gregorian := cldr.GregorianDates.Get(records)
	switch {
	case calendar == "gregory":
		return gregorian
	case calendar == "hebrew":
		return cldr.HebrewDates.Get(records)
	case strings.HasPrefix(calendar, "islamic"):
		return cldr.IslamicDates.Get(records)
	case calendar == "iso8601":
		return isoPatterns(*gregorian)
	}
	p := *cldr.GenericDates.Get(records)
	p.Available, p.Months, p.StandaloneMonths = maps.Clone(p.Available), gregorian.Months, gregorian.StandaloneMonths
	switch calendar {
	case "buddhist":
		addBuddhist(&p, records)
	case "persian":
		addPersian(&p, records)
	}
	return &p
}

func oneEra(abbreviated, wide string) cldr.Widths[map[int]string] {
	return cldr.Widths[map[int]string]{{0: abbreviated}, {0: wide}, {0: abbreviated}}
}

func addBuddhist(p *cldr.DatePatterns, records string) {
	p.Eras = oneEra("BE", "BE")
	if strings.HasPrefix(records, "shn") {
		p.Eras = oneEra("ပ.သ.", "ပီသႃႇသၼႃႇ")
	}
	if records != "th" {
		return
	}
	p.Eras = oneEra("พ.ศ.", "พุทธศักราช")
	p.Date = [4]string{"EEEEที่ d MMMM G y", "d MMMM y", "d MMM y", "d/M/yy"}
	maps.Copy(p.Available, map[string]string{
		"yM": "M/y", "yMd": "d/M/y", "yMEd": "E d/M/y", "yMMM": "MMM y", "yMMMd": "d MMM y", "yMMMEd": "E d MMM y",
		"yMMMEEEEd": "EEEEที่ d MMM y", "yMMMM": "MMMM y", "GyMd": "d/M/GGGGG y", "GyMEd": "E ที่ d/M/G y",
	})
}

func addPersian(p *cldr.DatePatterns, records string) {
	months := strings.Fields("Farvardin Ordibehesht Khordad Tir Mordad Shahrivar Mehr Aban Azar Dey Bahman Esfand")
	narrow := strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12")
	p.Eras = oneEra("AP", "AP")
	switch records {
	case "fa":
		months = strings.Fields("فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند")
		narrow = strings.Fields("ف ا خ ت م ش م آ آ د ب ا")
	case "fa-AF":
		months = strings.Fields("حمل ثور جوزا سرطان اسد سنبلهٔ میزان عقرب قوس جدی دلو حوت")
		narrow = strings.Fields("ح ث ج س ا س م ع ق ج د ح")
	case "ps", "ps-PK":
		months = strings.Fields("وری غویی غبرگولی چنگاښ زمری وږی تله لړم لیندۍ مرغومی سلواغه کب")
		narrow = strings.Fields("۱ ۲ ۳ ۴ ۵ ۶ ۷ ۸ ۹ ۱۰ ۱۱ ۱۲")
	}
	p.Months = cldr.Widths[[]string]{months, months, narrow}
	p.StandaloneMonths = p.Months
	if records != "fa" && records != "fa-AF" {
		return
	}
	p.Eras = oneEra("ه\u200d.ش.", "هجری شمسی")
	p.Date = [4]string{"y MMMM d, EEEE", "d MMMM y", "d MMM y", "y/M/d"}
	maps.Copy(p.Available, map[string]string{
		"y": "y", "yyyy": "y", "yyyyM": "y/M", "yyyyMd": "y/M/d", "yyyyMEd": "E y/M/d", "yyyyMMM": "MMM y",
		"yyyyMMMd": "d MMM y", "yyyyMMMEd": "E d MMM y", "yyyyMMMM": "y MMMM",
	})
}

// isoPatterns go from the largest field to the smallest in every locale.
func isoPatterns(p cldr.DatePatterns) *cldr.DatePatterns {
	p.Date, p.DateNumbers = [4]string{"y MMMM d, EEEE", "y MMMM d", "y MMM d", "y-MM-dd"}, [4]string{}
	p.Available = maps.Clone(p.Available)
	maps.DeleteFunc(p.Available, func(skeleton, _ string) bool { return strings.ContainsAny(skeleton, "yMd") })
	maps.Copy(p.Available, map[string]string{
		"d": "d", "Ed": "d, E", "M": "L", "Md": "MM-dd", "MEd": "MM-dd, E", "MMM": "LLL", "MMMd": "MMM d", "MMMEd": "MMM d, E",
		"y": "y", "yM": "y-MM", "yMd": "y-MM-dd", "yMEd": "y-MM-dd, E", "yMMM": "y MMM", "yMMMd": "y MMM d", "yMMMEd": "y MMM d, E",
		"Gy": "G y", "GyM": "G y-MM", "GyMd": "G y-MM-dd", "GyMEd": "G y-MM-dd, E",
		"GyMMM": "G y MMM", "GyMMMd": "G y MMM d", "GyMMMEd": "G y MMM d, E",
	})
	return &p
}
