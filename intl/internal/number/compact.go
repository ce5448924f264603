package number

import (
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// A compactStep says how numbers of one magnitude are abbreviated.
type compactStep struct {
	exponent int
	// patterns is keyed by plural category or exact number. A nil one means no abbreviation.
	patterns map[string]*signed
}

func (f *Format) compileCompact(byMagnitude []cldr.ByCount) {
	f.compact = make([]compactStep, len(byMagnitude))
	for magnitude, patterns := range byMagnitude {
		step := compactStep{patterns: make(map[string]*signed, len(patterns))}
		for count, pattern := range patterns {
			if pattern == "0" {
				step.patterns[count] = nil
				continue
			}
			step.patterns[count] = f.compile(pattern, "compact")
			positive, _, _ := strings.Cut(pattern, ";")
			if zeros := strings.Count(positive, "0"); zeros > 0 && (count == "other" || patterns["other"] == "0") {
				step.exponent = magnitude - zeros + 1
			}
		}
		f.compact[magnitude] = step
	}
}

func (f *Format) compactStep(magnitude int) compactStep {
	return f.compact[max(0, min(magnitude, len(f.compact)-1))]
}

// compactPattern returns nil if n is not abbreviated.
func (f *Format) compactPattern(n rounded) *signed {
	patterns := f.compactStep(n.magnitude() + n.exponent).patterns
	if pattern, ok := patterns["1"]; ok && n.Decimal == (Decimal{digits: "1", point: 1}) {
		return pattern
	}
	if len(patterns) > 1 {
		n.exponent = 0
		if pattern, ok := patterns[f.category(n)]; ok {
			return pattern
		}
	}
	return patterns["other"]
}
