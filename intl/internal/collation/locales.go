package collation

import (
	"cmp"
	"slices"
	"strings"
)

// locales are those that ICU has a collation for, among the ones that there is other data for.
var locales = strings.Fields(`af am ar ar-SA as az be bg bn bs ca chr cs cy da de de-AT dsb el en en-US es et fa fa-AF fi fil
	fr fr-CA ga gl gu ha he hi hr hsb hu hy id ig is it ja ka kk kk-Arab km kn ko kok ky lo lt lv mk ml mn mr ms my nb nb-NO ne nl
	nn no or pa pa-Guru pa-Guru-IN pa-IN pl ps pt ro ru si sk sl sq sr sr-BA sr-Cyrl sr-Cyrl-BA sr-Cyrl-ME sr-Cyrl-RS sr-Latn
	sr-Latn-BA sr-Latn-RS sr-ME sr-RS sv sw ta te th tk tr uk ur uz vi yo zh zh-CN zh-HK zh-Hans zh-Hans-CN zh-Hans-SG zh-Hant
	zh-Hant-HK zh-Hant-MO zh-Hant-TW zh-MO zh-SG zh-TW zu`)

// Locale returns the longest start of a tag that has a collation, or "".
func Locale(tag string) string {
	for tag != "" && !slices.Contains(locales, tag) {
		tag = parent(tag)
	}
	return tag
}

func parent(tag string) string { return tag[:max(0, strings.LastIndexByte(tag, '-'))] }

// inherited looks up a tag, and then its parents.
func inherited(table map[string]string, tag string) string {
	for ; tag != ""; tag = parent(tag) {
		if value, ok := table[tag]; ok {
			return value
		}
	}
	return ""
}

// variants gives x/text's names for the collations that a language has beside its default.
var variants = map[string]map[string]string{
	"ar": {"compat": "ar"},
	"de": {"phonebk": "de-u-co-phonebk"},
	"fi": {"trad": "fi-u-co-standard"},
	"sv": {"trad": "sv-u-co-standard"},
	"zh": {"pinyin": "zh", "stroke": "zh-Hant"},
}

// Supports reports whether a locale has a collation. The European ordering rules are taken to be the root's.
func Supports(tag, collation string) bool {
	return collation == "eor" || variants[languageOf(tag)][collation] != ""
}

func languageOf(tag string) string {
	language, _, _ := strings.Cut(tag, "-")
	return language
}

// Defaults returns the options that a locale has unless others are asked for.
func Defaults(tag string, search bool) Options {
	options := Options{Locale: tag, Search: search, Collation: "default", Sensitivity: "variant", CaseFirst: "false"}
	if search {
		return options
	}
	switch languageOf(tag) {
	case "da":
		options.CaseFirst = "upper"
	case "th":
		options.IgnorePunctuation = true
	case "zh":
		options.Collation = inherited(chinese, tag)
	}
	return options
}

var chinese = map[string]string{"zh": "pinyin", "zh-Hant": "stroke", "zh-TW": "stroke", "zh-HK": "stroke", "zh-MO": "stroke"}

// renamed has the locales whose rules x/text keeps under another name.
var renamed = map[string]string{"no": "nn", "nb": "nn", "bs": "hr", "sr-Latn": "hr", "sr-ME": "hr", "gl": "es"}

// cyrillicLetters has the marked letters, beside й, that a language counts as letters of their own.
var cyrillicLetters = map[string]string{"be": "ўЎ", "mk": "ѓЃќЌ", "uk": "їЇ"}

// searching has the languages that keep their letters for a search.
var searching = strings.Fields("az bs ca da es fi gl he hr is ko nb nn no sk sr sv tr")

// tableFor returns x/text's name for the rules.
func tableFor(o Options) string {
	language := languageOf(o.Locale)
	switch {
	case o.Collation == "eor":
		return "und"
	case o.Search && language == "de":
		return variants["de"]["phonebk"]
	case o.Search && !slices.Contains(searching, language):
		return "und"
	case variants[language][o.Collation] != "":
		return variants[language][o.Collation]
	}
	return cmp.Or(inherited(renamed, o.Locale), o.Locale)
}

const indic = " Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala"

// firstScripts has the scripts that a locale sorts before the others, which x/text leaves out.
var firstScripts = map[string]string{
	"am": "Ethiopic", "ar": "Arabic", "as": "Bengali" + indic, "az": "Latin Cyrillic", "be": "Cyrillic", "bg": "Cyrillic",
	"bn": "Bengali" + indic, "bs": "Latin Cyrillic", "chr": "Cherokee", "el": "Greek", "fa": "Arabic", "gu": "Gujarati" + indic,
	"he": "Hebrew", "hi": indic, "hr": "Latin Cyrillic", "hy": "Armenian", "ja": "Latin Katakana Han", "ka": "Georgian",
	"kk": "Cyrillic", "kk-Arab": "Arabic", "km": "Khmer", "kn": "Kannada" + indic, "ko": "Hangul Han", "kok": indic,
	"ky": "Cyrillic", "lo": "Lao", "mk": "Cyrillic", "ml": "Malayalam Latin Devanagari Arabic Tamil Kannada Telugu" + indic,
	"mn": "Cyrillic Mongolian", "mr": indic, "my": "Myanmar", "ne": "Devanagari", "or": "Oriya" + indic,
	"pa": "Gurmukhi" + indic + " Arabic", "ps": "Arabic", "ru": "Cyrillic", "si": "Sinhala" + indic, "sr": "Cyrillic",
	"sr-Latn": "Latin Cyrillic", "sr-ME": "Latin Cyrillic", "ta": "Tamil" + indic, "te": "Telugu" + indic, "th": "Thai",
	"uk": "Cyrillic", "ur": "Arabic", "zh": "Han",
}

func scriptsFor(o Options) []string {
	switch {
	case o.Search || o.Collation == "eor":
		return nil
	case o.Collation == "stroke":
		return []string{"Han", "Bopomofo"}
	}
	return strings.Fields(inherited(firstScripts, o.Locale))
}
