package locale

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// Canonicalize returns a tag's canonical form, if it is well formed.
func Canonicalize(text string) (canonical string, ok bool) {
	if cldr.Locales.Get(cldr.Global).Records[text] != "" {
		return text, true
	}
	tag, ok := Parse(text)
	if !ok {
		return "", false
	}
	return tag.Canonical().String(), true
}

// Canonical replaces aliases, by annex C of UTS 35. The result shares no map with t.
func (t Tag) Canonical() Tag {
	t.ID, t.Keywords, t.fields = t.canonical(), canonicalValues(t.Keywords), canonicalValues(t.fields)
	if t.source.Language != "" {
		t.source = t.source.canonical()
	}
	if slices.Equal(t.Variants, []string{"posix"}) {
		t.Variants, t.Keywords["va"] = nil, "posix"
	}
	return t
}

func canonicalValues(pairs map[string]string) map[string]string {
	canonical := make(map[string]string, len(pairs))
	for key, value := range pairs {
		canonical[key] = canonicalValue(key, value)
	}
	return canonical
}

func canonicalValue(key, value string) string {
	aliases := cldr.Aliases.Get(cldr.Global)
	if key == "rg" || key == "sd" {
		return cmp.Or(aliases.Subdivisions[value], value)
	}
	return cmp.Or(aliases.Values[key+"-"+value], value)
}

func (id ID) canonical() ID {
	aliases := cldr.Aliases.Get(cldr.Global)
	id.Variants = slices.Clone(id.Variants)
	if slices.Contains(id.Variants, "heploc") { // the one rule that matches two variants
		id.Variants = slices.DeleteFunc(id.Variants, func(variant string) bool { return variant == "hepburn" })
	}
	id.Script = cmp.Or(aliases.Scripts[id.Script], id.Script)
	for replaced := true; replaced; {
		replaced = id.replaceLanguage(aliases.Languages) || id.replaceRegion(aliases.Regions[id.Region])
	}
	for i, variant := range id.Variants {
		id.Variants[i] = cmp.Or(aliases.Variants[variant], variant)
	}
	id.Variants = sortedSet(id.Variants)
	return id
}

// replaceLanguage applies the most specific rule that matches, if there is one.
func (id *ID) replaceLanguage(rules map[string]string) bool {
	for _, language := range []string{id.Language, "und"} {
		for i, variant := range id.Variants {
			if replacement := rules[language+"-"+variant]; replacement != "" {
				id.Variants = slices.Delete(id.Variants, i, i+1)
				id.adopt(replacement)
				return true
			}
		}
	}
	if replacement := rules[id.Language+"-"+id.Region]; replacement != "" {
		id.Region = ""
		id.adopt(replacement)
		return true
	}
	replacement := rules[id.Language]
	if replacement != "" {
		id.adopt(replacement)
	}
	return replacement != ""
}

// replaceRegion takes the successor where the language is likely, or else the first.
func (id *ID) replaceRegion(successors []string) bool {
	if len(successors) == 0 {
		return false
	}
	id.Region = successors[0]
	if len(successors) > 1 {
		if likely := (ID{Language: id.Language, Script: id.Script}).Maximize().Region; slices.Contains(successors, likely) {
			id.Region = likely
		}
	}
	return true
}

// adopt takes another's language, and its script and region where id has none.
func (id *ID) adopt(text string) {
	rest := subtags(strings.Split(strings.ToLower(text), "-"))
	other := rest.takeID()
	if other.Language != "und" {
		id.Language = other.Language
	}
	id.Script, id.Region = cmp.Or(id.Script, other.Script), cmp.Or(id.Region, other.Region)
}
