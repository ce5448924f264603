// Package zone finds time zones, and names them as ICU does.
package zone

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // for hosts that have no database

	"github.com/cjs/cjs/intl/internal/cldr"
)

// A Zone is a time zone. It is shared between runtimes, and must not be changed.
type Zone struct {
	// ID is as resolvedOptions gives it: "UTC", "+05:30" or "Asia/Calcutta". It is "" if the zone has no name.
	ID       string
	Location *time.Location

	key   string // in CLDR's tables
	facts cldr.Zone
}

// UTC is the default zone.
var UTC = &Zone{ID: "UTC", Location: time.UTC, key: "Etc/UTC"}

var (
	offsetSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([-+−])([01]\d|2[0-3])(?::?([0-5]\d))?$`) })
	loaded       sync.Map // of *Zone, by key or by offset, so a few thousand at most
)

func facts() *cldr.ZoneFacts { return cldr.Zones.Get(cldr.Global) }

// Find returns the zone for a name or alias in any case, or for an offset such as "+05:30".
func Find(name string) (*Zone, bool) {
	lower := strings.Map(lowerASCII, name)
	if lower == "utc" || lower == "gmt" || lower == "etc/gmt" {
		return UTC, true
	}
	if match := offsetSyntax().FindStringSubmatch(name); match != nil {
		return fixed(match[1] != "+", match[2], cmp.Or(match[3], "00")), true
	}
	return load(facts().IDs[lower])
}

func lowerASCII(c rune) rune {
	if c >= 'A' && c <= 'Z' {
		return c - 'A' + 'a'
	}
	return c
}

func fixed(negative bool, hours, minutes string) *Zone {
	h, _ := strconv.Atoi(hours)
	m, _ := strconv.Atoi(minutes)
	seconds, id := h*3600+m*60, "+"+hours+":"+minutes
	if seconds == 0 {
		return shared(id, &Zone{ID: id, Location: time.UTC, key: "Etc/GMT", facts: facts().Zones["Etc/GMT"]})
	}
	if negative {
		seconds, id = -seconds, "-"+id[1:]
	}
	return shared(id, &Zone{ID: id, Location: time.FixedZone(id, seconds)})
}

// shared keeps one Zone for each key, since formats are cached by its address.
func shared(key string, z *Zone) *Zone {
	first, _ := loaded.LoadOrStore(key, z)
	return first.(*Zone)
}

// Unnamed returns a zone of which only the rules are known.
func Unnamed(rules *time.Location) *Zone {
	now := time.Now().In(rules)
	start, end := now.ZoneBounds()
	if _, offset := now.Zone(); offset == 0 && start.IsZero() && end.IsZero() {
		return UTC
	}
	return &Zone{Location: rules}
}

func load(key string) (*Zone, bool) {
	if z, ok := loaded.Load(key); ok {
		return z.(*Zone), true
	}
	known, ok := facts().Zones[key]
	if !ok {
		return nil, false
	}
	location, err := time.LoadLocation(cmp.Or(known.IANA, key))
	if err != nil {
		return nil, false
	}
	z := &Zone{ID: key, Location: location, key: key, facts: known}
	if key == "Etc/UTC" || key == "Etc/GMT" {
		z.ID = "UTC"
	}
	return shared(key, z), true
}

// IDs lists the zones of all regions, in order.
func IDs() []string { return list(func(z cldr.Zone) bool { return z.Region != "" }) }

// In lists the zones of a region, such as "CH", in order.
func In(region string) []string { return list(func(z cldr.Zone) bool { return z.Region == region }) }

func list(keep func(cldr.Zone) bool) (ids []string) {
	for id, z := range facts().Zones {
		if keep(z) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Offset is how many seconds the zone is ahead of UTC.
func (z *Zone) Offset(at time.Time) int {
	_, offset := at.In(z.Location).Zone()
	return offset
}

// period returns the zero Period if the zone is in no metazone at that time.
func (z *Zone) period(at time.Time) cldr.Period {
	for _, period := range z.facts.Periods {
		if period.From <= at.Unix() && at.Unix() < period.To {
			return period
		}
	}
	return cldr.Period{}
}

// IsDaylight reports whether clocks are set forward.
func (z *Zone) IsDaylight(at time.Time) bool {
	if offset := z.period(at).DaylightOffset; offset != 0 {
		return z.Offset(at) == offset
	}
	return at.In(z.Location).IsDST()
}

// nearDaylight reports whether there is daylight time within 184 days.
func (z *Zone) nearDaylight(at time.Time) bool {
	for days := -184; days <= 184; days += 23 {
		if z.IsDaylight(at.Add(time.Duration(days) * 24 * time.Hour)) {
			return true
		}
	}
	return false
}
