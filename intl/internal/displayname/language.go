package displayname

import (
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// language names a tag as "Language (Script, Region, Variant)", less what the name of a dialect covers.
func (n *Names) language(data *cldr.DisplayNames, tag string) string {
	language, script, region, variants := split(tag)
	name := ""
	if n.LanguageDisplay == "dialect" {
		dialect := strings.Join(strings.Fields(language+" "+script+" "+region), "-")
		if name = n.styled(data.Languages, dialect); name != "" {
			script, region = "", ""
		}
	}
	if name == "" {
		name = n.orCode(n.styled(data.Languages, language), language)
	}
	var qualifiers []string
	qualify := func(names map[string]string, code string) {
		if code != "" {
			qualifiers = append(qualifiers, n.orCode(n.styled(names, code), code))
		}
	}
	qualify(data.Scripts, script)
	qualify(data.Regions, region)
	qualify(data.Variants, variants)
	if name == "" || slices.Contains(qualifiers, "") {
		return ""
	}
	if len(qualifiers) == 0 {
		return name
	}
	joined := qualifiers[0]
	for _, next := range qualifiers[1:] {
		joined = fill(data.Separator, joined, next)
	}
	if strings.Contains(data.Pattern, "（") {
		return fill(data.Pattern, name, wideBrackets.Replace(joined))
	}
	return fill(data.Pattern, name, brackets.Replace(joined))
}

var brackets, wideBrackets = strings.NewReplacer("(", "[", ")", "]"), strings.NewReplacer("（", "［", "）", "］")

// split gives a canonical tag's parts as ICU spells them.
func split(tag string) (language, script, region, variants string) {
	// The canonical form of the variant posix is an extension.
	subtags := strings.Split(strings.Replace(tag, "-u-va-", "-", 1), "-")
	if language, subtags = subtags[0], subtags[1:]; language == "und" {
		language = "root"
	}
	if len(subtags) > 0 && len(subtags[0]) == 4 && subtags[0][0] > '9' {
		script, subtags = subtags[0], subtags[1:]
	}
	if len(subtags) > 0 && len(subtags[0]) < 4 {
		region, subtags = subtags[0], subtags[1:]
	}
	return language, script, region, strings.ToUpper(strings.Join(subtags, "_"))
}

func fill(pattern, first, second string) string {
	return strings.Replace(strings.Replace(pattern, "{1}", second, 1), "{0}", first, 1)
}
