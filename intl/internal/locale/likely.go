package locale

import "github.com/cjs/cjs/intl/internal/cldr"

// Maximize adds the likely subtags. It leaves an unknown language as it is.
func (id ID) Maximize() ID {
	if id.Language != "und" && id.Script != "" && id.Region != "" {
		return id // as in V8, even if the script or region is the code for "unknown"
	}
	return id.likely()
}

func (id ID) likely() ID {
	full := id
	if full.Script == "Zzzz" {
		full.Script = ""
	}
	if full.Region == "ZZ" {
		full.Region = ""
	}
	if full.Language != "und" && full.Script != "" && full.Region != "" {
		return full
	}
	likely := *cldr.LikelySubtags.Get(cldr.Global)
	for _, key := range []string{join(full.Language, full.Script, full.Region), join(full.Language, full.Script), join(full.Language, full.Region), full.Language} {
		if match := likely[key]; match != "" {
			language := full.Language
			if full.adopt(match); language != "und" {
				full.Language = language
			}
			return full
		}
	}
	return id
}

// Minimize removes the subtags that Maximize would add.
func (id ID) Minimize() ID {
	full := id.likely()
	for _, short := range []ID{{}, {Region: full.Region}, {Script: full.Script}} {
		short.Language, short.Variants = full.Language, full.Variants
		if again := short.Maximize(); again.Script == full.Script && again.Region == full.Region {
			return short
		}
	}
	return full
}
