package datetime

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// A matcher finds the pattern for a skeleton, with the results of ICU's DateTimePatternGenerator.
type matcher struct {
	patterns   *cldr.DatePatterns
	glue       [4]string
	fieldNames map[string]string
	decimal    string // before a fraction of a second
	candidates []candidate
}

type candidate struct {
	pattern  string
	skeleton skeleton
	base     string
	ranks    [fieldCount]int
	// listed says that CLDR gives the pattern for this skeleton, so that where they differ, it is meant.
	listed bool
}

func candidatesOf(patterns *cldr.DatePatterns) (list []candidate) {
	add := func(pattern, key string, listed bool) {
		c := candidate{pattern: pattern, skeleton: parseSkeleton(key), listed: listed}
		c.base, c.ranks = c.skeleton.base(), c.skeleton.ranks()
		at := slices.IndexFunc(list, func(old candidate) bool { return old.base == c.base && (!listed || old.ranks == c.ranks) })
		if at < 0 {
			list = append(list, c)
		} else if listed && (!list[at].listed || list[at].skeleton != c.skeleton) {
			list[at].pattern, list[at].listed = pattern, true
		}
	}
	for _, pattern := range slices.Concat(strings.Split("GyMEdaHmsSv", ""), patterns.Time[:], patterns.Date[:]) {
		add(pattern, pattern, false)
	}
	for _, key := range slices.Sorted(maps.Keys(patterns.Available)) {
		add(patterns.Available[key], key, true)
	}
	// The order settles ties.
	slices.SortStableFunc(list, func(a, b candidate) int { return cmp.Compare(a.base[0], b.base[0]) })
	return list
}

// A request is a skeleton to match.
type request struct {
	skeleton
	// localHourWidth leaves it to the locale whether to pad the hour.
	localHourWidth bool
}

func (m *matcher) best(skeleton string) string {
	return m.match(&request{skeleton: parseSkeleton(skeleton)})
}

func (m *matcher) match(want *request) string {
	if c, missing := m.nearest(want, allFields); missing == 0 && c.skeleton.fields() == want.fields() {
		return m.adjust(c, want, false)
	}
	date, time := m.assemble(want, want.fields()&dateFields), m.assemble(want, want.fields()&^dateFields)
	if date == "" || time == "" {
		return date + time
	}
	style := "short"
	switch month := want.skeleton[monthField].width; {
	case month == 4 && want.fields().has(weekdayField):
		style = "full"
	case month == 4:
		style = "long"
	case month == 3:
		style = "medium"
	}
	return glue(m.glue[slices.Index(Styles, style)], date, time)
}

// nearest returns the best candidate for some of the fields, and those of them that it lacks.
func (m *matcher) nearest(want *request, fields fieldSet) (best *candidate, bestMissing fieldSet) {
	const extraCost, missingCost = 0x10000, 0x1000
	ranks, least := want.ranks(), math.MaxInt
	for i := range m.candidates {
		c, distance, missing := &m.candidates[i], 0, fieldSet(0)
		for f, rank := range ranks {
			if !fields.has(field(f)) {
				rank = 0
			}
			switch other := c.ranks[f]; {
			case rank == other:
			case rank == 0:
				distance += extraCost
			case other == 0:
				distance, missing = distance+missingCost, missing|1<<f
			default:
				distance += max(rank-other, other-rank)
			}
		}
		if distance < least || distance == least && missing > bestMissing {
			best, bestMissing, least = c, missing, distance
		}
	}
	return best, bestMissing
}

// assemble makes a pattern for the fields of a date or of a time. It appends a second pattern for those that
// the nearest lacks, and, as ICU does, drops any that are still missing.
func (m *matcher) assemble(want *request, fields fieldSet) string {
	if fields == 0 {
		return ""
	}
	c, missing := m.nearest(want, fields)
	addFraction := missing.has(fractionField) && fields.has(secondField) && !missing.has(secondField)
	if addFraction {
		missing &^= 1 << fractionField
	}
	pattern := m.adjust(c, want, addFraction)
	if missing == 0 {
		return pattern
	}
	c, stillMissing := m.nearest(want, missing)
	key := fieldInfo[bits.Len(uint(missing&^stillMissing))-1].key
	// The fallbacks are ICU's, and show in Node.
	name, template := cmp.Or(m.fieldNames[key], "F14"), cmp.Or(m.patterns.Append[key], "{0} ├{2}: {1}┤")
	return strings.NewReplacer("{0}", pattern, "{1}", m.adjust(c, want, false), "{2}", "'"+name+"'").Replace(template)
}

// adjust gives the fields of a candidate's pattern the widths that were asked for.
func (m *matcher) adjust(from *candidate, want *request, addFraction bool) string {
	return replaceFields(from.pattern, func(t token) string {
		f := t.field()
		if f == secondField && addFraction {
			return t.String() + m.decimal + want.skeleton[fractionField].String()
		}
		if f == fieldCount || want.skeleton[f].width == 0 {
			return t.String()
		}
		asked, listed := want.skeleton[f], from.skeleton[f]
		if asked.letter == 'E' {
			asked.width = max(asked.width, 3)
		}
		keepWidth := f == minuteField || f == secondField || f == hourField && want.localHourWidth ||
			from.listed && (listed.width == asked.width || t.numeric() != (listed.rank() > 0))
		if !keepWidth {
			t.width = asked.width
		}
		if f != hourField && f != monthField && f != weekdayField && f != yearField {
			t.letter = asked.letter
		}
		return t.String()
	})
}
