package number

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cjs/cjs/intl/internal/parts"
)

// affixes are what stands around a number.
type affixes struct {
	prefix, suffix []parts.Part
	// hidesNumber is for patterns that spell the number, such as French "mille".
	hidesNumber bool
	// The space flags say that a currency's letters would touch the digits.
	spaceBefore, spaceAfter bool
}

func (a *affixes) equal(b *affixes) bool {
	return slices.Equal(a.prefix, b.prefix) && slices.Equal(a.suffix, b.suffix)
}

func (a *affixes) length() int {
	return utf8.RuneCountInString(parts.Join(a.prefix) + parts.Join(a.suffix))
}

// wrap puts the affixes around list.
func (a *affixes) wrap(list []parts.Part) []parts.Part {
	if a.hidesNumber {
		list = list[:0]
	} else {
		space := parts.Part{Type: parts.Literal, Value: "\u00a0"}
		if a.spaceBefore && unicode.IsDigit(firstRune(list[0].Value)) {
			list = slices.Insert(list, 0, space)
		}
		if a.spaceAfter && unicode.IsDigit(lastRune(list[len(list)-1].Value)) {
			list = append(list, space)
		}
	}
	return append(slices.Insert(list, 0, a.prefix...), a.suffix...)
}

func firstRune(text string) rune {
	c, _ := utf8.DecodeRuneInString(text)
	return c
}

func lastRune(text string) rune {
	c, _ := utf8.DecodeLastRuneInString(text)
	return c
}

type sign uint8

const (
	unsigned sign = iota
	plus
	minus
)

// signed has a pattern's affixes for each sign.
type signed [3]affixes

// splitPattern cuts one side of a CLDR number pattern at its digits.
func splitPattern(pattern string) (prefix, body, suffix string) {
	start := strings.IndexAny(pattern, "#0")
	if start < 0 {
		return pattern, "", ""
	}
	end := strings.LastIndexAny(pattern, "#0") + 1
	return pattern[:start], pattern[start:end], pattern[end:]
}

// compile gives the pattern's own text the type textType.
func (f *Format) compile(pattern, textType string) *signed {
	var compiled signed
	positive, negative, hasNegative := strings.Cut(pattern, ";")
	for s, signs := range [...]string{unsigned: "", plus: "+", minus: "-"} {
		if f.approximate {
			signs = "~" + signs
		}
		side := "-" + positive
		if hasNegative && (sign(s) == minus || signs != "" && strings.Contains(negative, "-")) {
			side = negative
		}
		prefix, body, suffix := splitPattern(side)
		a := affixes{prefix: f.expand(prefix, signs, textType), suffix: f.expand(suffix, signs, textType), hidesNumber: body == ""}
		a.spaceBefore = strings.HasSuffix(prefix, "¤") && !unicode.In(lastRune(f.currency), unicode.S, unicode.Z)
		a.spaceAfter = strings.HasPrefix(suffix, "¤") && !unicode.In(firstRune(f.currency), unicode.S, unicode.Z)
		compiled[s] = a
	}
	return &compiled
}

// expand replaces an affix's placeholders. Its minus stands for signs.
func (f *Format) expand(affix, signs, textType string) (list []parts.Part) {
	text, quoted := "", false
	for _, c := range affix {
		switch {
		case c == '\'':
			quoted = !quoted
		case quoted || !strings.ContainsRune("-+%¤", c):
			text += string(c)
		default:
			list, text = appendField(list, textType, text), ""
			placeholders := string(c)
			if c == '-' {
				placeholders = signs
			}
			for _, placeholder := range placeholders {
				list = f.appendSymbol(list, placeholder)
			}
		}
	}
	return appendField(list, textType, text)
}

func (f *Format) appendSymbol(list []parts.Part, placeholder rune) []parts.Part {
	switch placeholder {
	case '-':
		return appendField(list, "minusSign", f.symbols.MinusSign)
	case '+':
		return appendField(list, "plusSign", f.symbols.PlusSign)
	case '~':
		return appendField(list, "approximatelySign", f.symbols.ApproximatelySign)
	case '¤':
		return appendField(list, "currency", f.currency)
	}
	if f.options.Style == "unit" {
		return appendField(list, "unit", f.symbols.PercentSign)
	}
	return appendField(list, "percentSign", f.symbols.PercentSign)
}

// nameAffixes compiles a pattern such as "{0} meters".
func nameAffixes(pattern, partType string) *affixes {
	prefix, suffix, found := strings.Cut(pattern, "{0}")
	return &affixes{prefix: appendField(nil, partType, prefix), suffix: appendField(nil, partType, suffix), hidesNumber: !found}
}

// appendField adds text, whose outer spaces and direction marks are literals.
func appendField(list []parts.Part, partType, text string) []parts.Part {
	rest := strings.TrimLeftFunc(text, ignorable)
	core := strings.TrimRightFunc(rest, ignorable)
	for _, part := range [...]parts.Part{
		{Type: parts.Literal, Value: text[:len(text)-len(rest)]}, {Type: partType, Value: core}, {Type: parts.Literal, Value: rest[len(core):]},
	} {
		if part.Value != "" {
			list = append(list, part)
		}
	}
	return list
}

func ignorable(c rune) bool { return unicode.In(c, unicode.Zs, unicode.Bidi_Control) }

// joinLiterals merges neighbouring literals in place.
func joinLiterals(list []parts.Part) []parts.Part {
	joined := list[:0]
	for _, part := range list {
		if last := len(joined) - 1; last >= 0 && part.Type == parts.Literal && joined[last].Type == parts.Literal {
			joined[last].Value += part.Value
		} else {
			joined = append(joined, part)
		}
	}
	return joined
}
