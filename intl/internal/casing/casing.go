// Package casing changes case in the languages that have rules of their own.
package casing

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Lower returns nil for a language that follows the usual rules.
func Lower(code string) func(string) string {
	switch code {
	case "az", "tr":
		return cases.Lower(language.Turkish).String
	case "lt":
		return func(text string) string { return cases.Lower(language.Lithuanian).String(keepDots(text)) }
	}
	return nil
}

// Upper returns nil for a language that follows the usual rules.
func Upper(code string) func(string) string {
	switch code {
	case "az", "lt", "tr":
		return cases.Upper(language.Make(code)).String
	case "el":
		return upperGreek
	}
	return nil
}

// keepDots lowers each Lithuanian I or J with an accent above, and adds its dot. x/text would put that after any mark below.
func keepDots(text string) string {
	var result strings.Builder
	for i, c := range text {
		if strings.ContainsRune("IJĮ", c) && hasMarkAbove(text[i+len(string(c)):]) {
			result.WriteRune(unicode.ToLower(c))
			c = '\u0307'
		}
		result.WriteRune(c)
	}
	return result.String()
}

// hasMarkAbove is Unicode's More_Above, for the text after a letter.
func hasMarkAbove(text string) bool {
	const above = 230
	for i := range text {
		if class := norm.NFD.PropertiesString(text[i:]).CCC(); class == 0 || class == above {
			return class == above
		}
	}
	return false
}
