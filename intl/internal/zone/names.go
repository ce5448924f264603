package zone

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// An index into [cldr.ZoneWords.Names] is a width plus a kind.
const (
	long, short                 = 0, 3
	generic, standard, daylight = 0, 1, 2
)

// Name returns the zone's name in a locale, for a value of the option timeZoneName.
// An offset is written with the ten digits given, or else with ASCII's.
func (z *Zone) Name(records, style string, at time.Time, digits ...string) string {
	words, width, name := cldr.ZoneNames.Get(records), long, ""
	if strings.HasPrefix(style, "short") {
		width = short
	}
	switch style {
	case "short", "long":
		kind := standard
		if z.IsDaylight(at) {
			kind = daylight
		}
		name = z.specificName(words, width+kind, at)
	case "shortGeneric", "longGeneric":
		if name = z.genericName(words, records, width, at); name == "" && z.facts.Region != "" {
			name = strings.Replace(words.RegionFormat, "{0}", z.place(words, z.facts.Primary), 1)
		}
	}
	if name == "" {
		return offsetName(words, z.Offset(at), width, digits)
	}
	return name
}

// PresentName is the long name that the zone has these days, which Date's toString shows for any year.
func (z *Zone) PresentName(records string, inDaylight bool) string {
	words, now, kind := cldr.ZoneNames.Get(records), time.Now(), standard
	if inDaylight {
		kind = daylight
	}
	if name := z.specificName(words, long+kind, now); name != "" {
		return name
	}
	if otherSeason := now.AddDate(0, 6, 0); z.IsDaylight(now) != inDaylight {
		now = otherSeason
	}
	return offsetName(words, z.Offset(now), long, nil)
}

func (z *Zone) specificName(words *cldr.ZoneWords, index int, at time.Time) string {
	return cmp.Or(words.Names[z.key][index], words.Names[z.period(at).Metazone][index])
}

func (z *Zone) genericName(words *cldr.ZoneWords, records string, width int, at time.Time) string {
	metazone := z.period(at).Metazone
	if own := words.Names[z.key][width+generic]; own != "" || metazone == "" {
		return own
	}
	shared := words.Names[metazone][width+generic]
	if name := z.specificName(words, width+standard, at); name != "" && !strings.EqualFold(name, shared) && !z.nearDaylight(at) {
		return name
	}
	if shared == "" {
		return ""
	}
	region, _ := language.Make(records).Region()
	if usual, ok := load(reference(metazone, region.String())); !ok || usual.Offset(at) == z.Offset(at) && usual.IsDaylight(at) == z.IsDaylight(at) {
		return shared
	}
	// The shared name alone would suggest another offset.
	place := z.place(words, reference(metazone, z.facts.Region) == z.key)
	return strings.NewReplacer("{0}", place, "{1}", shared).Replace(words.FallbackFormat)
}

func reference(metazone, region string) string {
	zones := facts().References[metazone]
	return cmp.Or(zones[region], zones["001"])
}

func (z *Zone) place(words *cldr.ZoneWords, byRegion bool) string {
	if byRegion {
		return cmp.Or(words.Places[z.facts.Region], z.facts.Region)
	}
	return cmp.Or(words.Places[z.key], strings.ReplaceAll(z.key[strings.LastIndexByte(z.key, '/')+1:], "_", " "))
}

// offsetName gives "GMT+5:30", or at long width "GMT+05:30".
func offsetName(words *cldr.ZoneWords, offset, width int, digits []string) string {
	pattern, negative, _ := strings.Cut(words.HourFormat, ";")
	if offset < 0 {
		pattern, offset = negative, -offset
	}
	number := func(n int, padded bool) string {
		if len(digits) == 0 {
			digits = asciiDigits
		}
		if n < 10 && !padded {
			return digits[n]
		}
		return digits[n/10] + digits[n%10]
	}
	sign, _, _ := strings.Cut(pattern, "H")
	separator, suffix, _ := strings.Cut(pattern[strings.LastIndexByte(pattern, 'H')+1:], "mm")
	text := sign + number(offset/3600, width == long)
	if offset%60 != 0 {
		text += separator + number(offset/60%60, true) + separator + number(offset%60, true) + suffix
	} else if width == long || offset%3600 != 0 {
		text += separator + number(offset/60%60, true) + suffix
	}
	return strings.Replace(words.GMTFormat, "{0}", text, 1)
}

var asciiDigits = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}
