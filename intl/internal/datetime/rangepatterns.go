package datetime

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// An interval is a pattern for two dates. Where a letter comes for the second time, the second date begins.
// These functions choose intervals with the results of ICU's DateIntervalFormat.

// differenceLetters has the key of the interval for each field that can be the largest to differ.
var differenceLetters = map[field]string{
	eraField: "G", yearField: "y", monthField: "M", dayField: "d", dayPeriodField: "a", hourField: "h", minuteField: "m",
}

// A fit says how well one of CLDR's skeletons suits the one that is wanted.
type fit int

const (
	exact fit = iota
	otherWidths
	otherLetters
	otherFields
)

// intervals has patterns by skeleton and difference.
type intervals map[string]map[string]string

var plainLetters = strings.NewReplacer("z", "v", "k", "H", "K", "h", "a", "", "b", "")

func (in intervals) nearest(skeleton string) (best string, how fit) {
	const fieldCost, formCost = 0x1000, 0x100
	plain, least := plainLetters.Replace(skeleton), math.MaxInt
	want := letterCounts(plain)
	for _, key := range slices.Sorted(maps.Keys(in)) {
		distance, keyFit := 0, exact
		for letter, has := range letterCounts(key) {
			switch wanted := want[letter]; {
			case has == wanted:
			case has == 0 || wanted == 0:
				distance, keyFit = distance+fieldCost, otherFields
			case letter == 'M' && (has > 2) != (wanted > 2):
				distance, keyFit = distance+formCost, max(keyFit, otherWidths)
			default:
				distance, keyFit = distance+max(has-wanted, wanted-has), max(keyFit, otherWidths)
			}
		}
		if distance < least {
			best, how, least = key, keyFit, distance
		}
	}
	if plain != skeleton {
		how = max(how, otherLetters)
	}
	return best, how
}

func (in intervals) withoutImpliedEras() intervals {
	result, erase := maps.Clone(in), strings.NewReplacer(" GGGGG", "", "GGGGG ", "", " G", "", "G ", "")
	for skeleton, patterns := range in {
		if !strings.Contains(skeleton, "G") {
			result[skeleton] = map[string]string{}
			for difference, pattern := range patterns {
				result[skeleton][difference] = erase.Replace(pattern)
			}
		}
	}
	return result
}

func letterCounts(skeleton string) (counts [128]int) {
	for _, letter := range []byte(skeleton) {
		counts[letter]++
	}
	return counts
}

// forTimes returns the intervals within a day, or nil if CLDR has none with those fields.
func (in intervals) forTimes(skeleton string) map[field]string {
	key, how := in.nearest(skeleton)
	if how == otherFields {
		return nil
	}
	found := map[field]string{}
	for _, f := range []field{dayPeriodField, hourField, minuteField} {
		pattern := in[key][differenceLetters[f]]
		if pattern == "" && f == dayPeriodField {
			pattern = in[key]["h"]
		}
		found[f] = widen(pattern, key, skeleton, how)
	}
	return found
}

// forDates is forTimes for dates. Where a field that is not shown differs, the interval shows it after all.
func (in intervals) forDates(skeleton string) map[field]string {
	key, how := in.nearest(skeleton)
	if how == otherFields {
		return nil
	}
	found, extended, keepExtension := map[field]string{}, false, false
	for _, f := range []field{dayField, monthField, yearField, eraField} {
		letter := differenceLetters[f]
		pattern, from, fromFit := in[key][letter], key, how
		longSkeleton, longKey := skeleton, key
		if pattern == "" && shows(key, f) {
			extended, longSkeleton, longKey = true, letter+skeleton, letter+key
			if keepExtension {
				skeleton, key, from = longSkeleton, longKey, longKey
			}
			if pattern = in[longKey][letter]; pattern == "" && how == exact {
				if from, fromFit = in.nearest(longKey); fromFit != otherFields {
					pattern = in[from][letter]
				}
			}
		}
		found[f] = widen(pattern, from, skeleton, fromFit)
		if f == monthField && extended && pattern != "" {
			skeleton, key, keepExtension = longSkeleton, longKey, true
		}
	}
	return found
}

// widen gives the pattern for CLDR's skeleton, key, the letters and widths of the one that is wanted.
func widen(pattern, key, skeleton string, how fit) string {
	if how == exact {
		return pattern
	}
	has, want := letterCounts(key), letterCounts(skeleton)
	has['a'] = max(has['a'], 1)
	return replaceFields(pattern, func(t token) string {
		if at := strings.IndexByte("vhHa", t.letter); at >= 0 && want["zKkb"[at]] > 0 {
			t.letter = "zKkb"[at]
		}
		letter := t.letter
		if letter == 'L' {
			letter = 'M'
		}
		if has[letter] == t.width {
			t.width = max(t.width, want[letter])
		}
		return t.String()
	})
}

// shows reports whether a pattern has a field, or a smaller one, so that a difference in it matters.
func shows(pattern string, f field) bool {
	return slices.ContainsFunc(tokenize(pattern), func(t token) bool {
		switch shown := t.field(); {
		case shown == fieldCount || t.letter == 'B' || t.letter == 'b':
			return false
		case shown == zoneField:
			return f == eraField
		case shown == weekdayField:
			return f <= dayField
		default:
			return f <= shown
		}
	})
}

// splitSkeleton returns the fields of the date and of the time, in full and with the widths that intervals are listed by.
func splitSkeleton(s skeleton) (date, time, plainDate, plainTime string) {
	for f, t := range s {
		if t.width == 0 || t.letter == 'O' {
			continue
		}
		plain := t
		switch t.letter {
		case 'd', 'h', 'H', 'k', 'K', 'm', 'z', 'v':
			plain.width = 1
		case 'M', 'E':
			if t.width < 3 || t.letter == 'E' && t.width == 3 {
				plain.width = 1
			}
		}
		if dateFields.has(field(f)) {
			date, plainDate = date+t.String(), plainDate+plain.String()
		} else {
			time, plainTime = time+t.String(), plainTime+plain.String()
		}
	}
	return date, time, plainDate, plainTime
}

// splitInterval returns the tokens for the first date and those for the second.
func splitInterval(pattern string) (first, second []token) {
	tokens := tokenize(pattern)
	for i, t := range tokens {
		if t.width > 0 && slices.ContainsFunc(tokens[:i], func(seen token) bool { return seen.letter == t.letter }) {
			return tokens[:i], tokens[i:]
		}
	}
	return tokens, nil
}
