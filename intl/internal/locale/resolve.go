// Package locale parses language tags, and chooses among the locales that there is data for.
package locale

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// A Key is a Unicode extension key that a formatter heeds, such as "nu".
type Key struct {
	Name string
	// Option is the value that the options give, or "".
	Option string
	// Supports reports whether a locale's records have a value.
	Supports func(records, value string) bool
}

// Resolved is the result of the specification's ResolveLocale.
type Resolved struct {
	// Tag is for resolvedOptions, with the extension keys that were heeded.
	Tag string
	// Base is Tag without extensions.
	Base string
	// Records names the locale's records in the tables of package cldr.
	Records string
	// Values has each Key's chosen value. It has none where the locale's default applies.
	Values map[string]string
}

// Resolve chooses a locale for canonical tags, or else for fallback. A key that has no value in a tag has "true".
func Resolve(requested []string, fallback string, keys ...Key) Resolved {
	tag := fallback
	if at := slices.IndexFunc(requested, Supported); at >= 0 {
		tag = requested[at]
	}
	base := cmp.Or(lookUp(tag), "en-US")
	resolved := Resolved{Tag: base, Base: base, Records: cldr.Locales.Get(cldr.Global).Records[base], Values: map[string]string{}}
	var asked Tag
	if strings.Contains(tag, "-u-") {
		asked, _ = Parse(tag)
	}
	heeded := map[string]string{}
	for _, key := range keys {
		value, option := asked.Keywords[key.Name], key.Option
		if option != "" && !key.Supports(resolved.Records, option) {
			option = canonicalValue(key.Name, option)
		}
		if option != "" && option != value && key.Supports(resolved.Records, option) {
			resolved.Values[key.Name] = option
		} else if value != "" && key.Supports(resolved.Records, value) {
			resolved.Values[key.Name], heeded[key.Name] = value, value
		}
	}
	if len(heeded) > 0 {
		resolved.Tag = Tag{ID: ID{Language: base}, Keywords: heeded}.String()
	}
	return resolved
}

// Supported reports whether there is data for a canonical tag, or for a prefix of it.
func Supported(tag string) bool { return lookUp(tag) != "" }

// lookUp returns the longest prefix that there is data for, or "".
func lookUp(tag string) string {
	const longest = len("yue-Hant-001-")
	available := cldr.Locales.Get(cldr.Global).Records
	for tag = tag[:min(len(tag), longest)]; tag != "" && available[tag] == ""; {
		tag = tag[:max(0, strings.LastIndexByte(tag, '-'))]
	}
	return tag
}
