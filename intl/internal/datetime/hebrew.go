package datetime

import "slices"

// useHebrewNumerals has the day and the year written in letters, in the styles where CLDR says so.
func (f *Format) useHebrewNumerals() {
	style := slices.Index(Styles, f.DateStyle)
	// Another hour cycle replaces the style's pattern, and its numerals with it.
	if style >= 0 && f.patterns.DateNumbers[style] == "hebr" && !f.rematched {
		for i, t := range f.tokens {
			f.tokens[i].hebrew = t.letter == 'd' || t.letter == 'y'
		}
	}
}

// hebrewNumeral leaves out the thousands of the present millennium. n is from 1 to 9999.
func hebrewNumeral(n int) string {
	const geresh, gershayim = "׳", "״"
	units, tens, hundreds := []rune(" אבגדהוזחט"), []rune(" יכלמנסעפצ"), []rune(" קרשת")
	thousands, prefix := n/1000, ""
	switch n %= 1000; {
	case n == 0 && thousands <= 2:
		return [...]string{1: "אלף", 2: "אלפיים"}[thousands]
	case n == 0:
		return string(units[thousands]) + geresh + " אלפים"
	case thousands != 0 && thousands != 5:
		prefix = string(units[thousands]) + geresh
	}
	if reordered, ok := map[int]string{298: "רח״צ", 304: "ד״ש", 344: "שד״מ", 698: "תרח״צ", 744: "תשד״מ"}[n]; ok { // else ill-omened words
		return prefix + reordered
	}
	var letters []rune
	for ; n >= 100; n -= min(n/100, 4) * 100 {
		letters = append(letters, hundreds[min(n/100, 4)])
	}
	if n == 15 || n == 16 { // 10 and 5 or 6 would spell a name of God
		letters, n = append(letters, units[9]), n-9
	}
	letters = slices.DeleteFunc(append(letters, tens[n/10], units[n%10]), func(c rune) bool { return c == ' ' })
	last := len(letters) - 1
	if last == 0 {
		return prefix + string(letters) + geresh
	}
	if letters[last] == 'פ' {
		letters[last] = 'ף'
	}
	return prefix + string(letters[:last]) + gershayim + string(letters[last])
}
