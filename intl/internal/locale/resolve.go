// Package locale parses language tags, and chooses among the locales that there is data for.
package locale

import (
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

// Resolve chooses a locale for canonical tags, or else for fallback.
func Resolve(requested []string, fallback string, keys ...Key) Resolved {
	available := cldr.Locales.Get(cldr.Global).Records
	for _, tag := range append(requested[:len(requested):len(requested)], fallback, "en-US") {
		base, extension, _ := strings.Cut(tag, "-u-")
		for ; base != ""; base = base[:max(0, strings.LastIndexByte(base, '-'))] {
			if available[base] == "" {
				continue
			}
			resolved, kept := Resolved{Tag: base, Base: base, Records: available[base], Values: map[string]string{}}, ""
			for _, key := range keys {
				_, value, _ := strings.Cut("-"+extension, "-"+key.Name+"-")
				value, _, _ = strings.Cut(value, "-")
				if key.Option != "" && key.Option != value && key.Supports(resolved.Records, key.Option) {
					resolved.Values[key.Name] = key.Option
				} else if value != "" && key.Supports(resolved.Records, value) {
					resolved.Values[key.Name], kept = value, kept+"-"+key.Name+"-"+value
				}
			}
			if kept != "" {
				resolved.Tag += "-u" + kept
			}
			return resolved
		}
	}
	return Resolved{}
}
