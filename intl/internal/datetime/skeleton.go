package datetime

import "strings"

// A field is what a pattern letter shows. They go from the largest to the smallest.
type field int

const (
	eraField field = iota
	yearField
	monthField
	weekdayField
	dayField
	dayPeriodField
	hourField
	minuteField
	secondField
	fractionField
	zoneField
	fieldCount // also the field of text, and of letters that Intl has no use for
)

// fieldInfo has each field's letters, its type in formatToParts, and its key in CLDR's appendItems.
var fieldInfo = [fieldCount]struct{ letters, part, key string }{
	{"G", "era", "Era"},
	{"yYur", "year", "Year"},
	{"ML", "month", "Month"},
	{"Eec", "weekday", "Day-Of-Week"},
	{"d", "day", "Day"},
	{"abB", "dayPeriod", "Dayperiod"},
	{"hKHk", "hour", "Hour"},
	{"m", "minute", "Minute"},
	{"s", "second", "Second"},
	{"S", "fractionalSecond", "FractionalSecond"},
	{"zOvZ", "timeZoneName", "Timezone"},
}

var fieldOfLetter = func() (fields [256]field) {
	for letter := range fields {
		fields[letter] = fieldCount
	}
	for f, info := range fieldInfo {
		for _, letter := range info.letters {
			fields[letter] = field(f)
		}
	}
	return fields
}()

func (t token) field() field { return fieldOfLetter[t.letter] }

// A fieldSet has a bit for each field.
type fieldSet uint

const (
	dateFields fieldSet = 1<<dayPeriodField - 1
	allFields  fieldSet = 1<<fieldCount - 1
)

func (s fieldSet) has(f field) bool { return s&(1<<f) != 0 }

func (t token) numeric() bool {
	switch t.letter {
	case 'G', 'E', 'a', 'b', 'B', 'z', 'O', 'v', 'Z':
		return false
	case 'M', 'L', 'e', 'c':
		return t.width < 3
	}
	return true
}

// rank puts the forms of a field on a line, where those that look alike lie close. The spacing is ICU's,
// since it decides which pattern wins. A field that is absent has 0.
func (t token) rank() int {
	if t.width == 0 {
		return 0
	}
	variant := 0
	switch t.letter {
	case 'Y', 'L', 'e', 'b', 'K', 'O', 'Z':
		variant = 1
	case 'u', 'c', 'v':
		variant = 2
	case 'r', 'B':
		variant = 3
	case 'H':
		variant = 10
	case 'k':
		variant = 11
	}
	if t.numeric() {
		return 0x100 + 0x10*variant + t.width
	}
	return -0x100 - 0x10*variant - [...]int{3, 3, 3, 3, 4, 1, 2}[min(t.width, 6)]
}

// A skeleton is the fields of a pattern, without their order or the text between them.
type skeleton [fieldCount]token

// parseSkeleton reads a pattern or a skeleton. It adds the fields that others imply.
func parseSkeleton(pattern string) (s skeleton) {
	for _, t := range tokenize(pattern) {
		if f := t.field(); f != fieldCount {
			s[f] = t
		}
	}
	if s[minuteField].width > 0 && s[fractionField].width > 0 && s[secondField].width == 0 {
		s[secondField] = token{letter: 's', width: 1}
	}
	switch s[hourField].letter {
	case 'h', 'K':
		if s[dayPeriodField].width == 0 {
			s[dayPeriodField] = token{letter: 'a', width: 1}
		}
	case 'H', 'k':
		s[dayPeriodField] = token{}
	}
	return s
}

func (s *skeleton) String() string {
	var text strings.Builder
	for _, t := range s {
		text.WriteString(t.String())
	}
	return text.String()
}

// base leaves out the widths that only pad a number or name the same form.
func (s *skeleton) base() string {
	base := *s
	for f, t := range base {
		if t.width > 0 && (t.numeric() || t.width <= 3 && !strings.ContainsRune("MLec", rune(t.letter))) {
			base[f].width = 1
		}
	}
	return base.String()
}

func (s *skeleton) ranks() (ranks [fieldCount]int) {
	for f, t := range s {
		ranks[f] = t.rank()
	}
	return ranks
}

func (s *skeleton) fields() (set fieldSet) {
	for f, t := range s {
		if t.width > 0 {
			set |= 1 << f
		}
	}
	return set
}
