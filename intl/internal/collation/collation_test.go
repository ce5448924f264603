package collation

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
)

func compare(c *Collator, a, b string) int {
	text := func(s string) Text {
		if isASCII(s) {
			return Text{ASCII: s}
		}
		return Text{Units: utf16.Encode([]rune(s))}
	}
	return c.Compare(text(a), text(b))
}

// The orders are Node's.
func TestOrder(t *testing.T) {
	for _, test := range []struct {
		locale string
		change func(*Options)
		order  string
	}{
		{"en", nil, "_ 🥳 😀 $ ₽ 1 a A á b α б 中"},
		{"en", nil, "їа іб"},
		{"uk", nil, "1 іб їа a"},
		{"el", nil, "1 ω a"},
		{"no", nil, "z æ ø å"},
		{"sr-Latn", nil, "cz ča ća б α"},
		{"lv", nil, "az āa Āa āb b"},
		{"fr-CA", nil, "cote côte coté côté"},
		{"zh", nil, "大 人 中 a"},
		{"zh-TW", nil, "人 大 中 a б"},
		{"da", nil, "A a z aa"},
		{"en", func(o *Options) { o.Numeric = true }, "a0 a2 a٣ a010 a99999999999999999999999"},
		{"en", func(o *Options) { o.IgnorePunctuation = true }, "a$ ab a-c ad"},
		{"en", func(o *Options) { o.Sensitivity = "case" }, "á A b"},
		{"de", func(o *Options) { o.Collation = "phonebk" }, "ad ä af"},
	} {
		options := Defaults(test.locale, false)
		if test.change != nil {
			test.change(&options)
		}
		collator, words := New(options), strings.Fields(test.order)
		for i, next := range words[1:] {
			if compare(collator, words[i], next) != -1 || compare(collator, next, words[i]) != 1 {
				t.Errorf("%+v: %s does not come before %s", options, words[i], next)
			}
		}
	}
}

func TestShortcutsAgreeWithKeys(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("aAcChHlLnoyzßäåñıİ019 -·иіїйαά\u0301\u0306\u0308\u030a\u00ad")
	word := func() (text string) {
		for range random.IntN(4) {
			text += string(letters[random.IntN(len(letters))])
		}
		return text
	}
	for i, locale := range unpaired {
		options := Defaults(locale, false)
		options.Numeric, options.IgnorePunctuation = i%2 == 0, i%3 == 0
		quick, slow := New(options), New(options)
		slow.cache, slow.direct = nil, false
		for range 2000 {
			start := word()
			if a, b := start+word(), start+word(); compare(quick, a, b) != compare(slow, a, b) {
				t.Fatalf("%+v: the two ways differ on %q and %q", options, a, b)
			}
		}
	}
}

func TestTiesAgreeWithKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	alike := [][]rune{[]rune("aAáÀäÄåªǟ"), []rune("uUüÜűyY"), []rune("oOöøØőº"), []rune("iIıİí"), []rune("еЕёЁ"), []rune("1¹"), []rune(" \u00a0")}
	for _, locale := range append([]string{"fr-CA"}, unpaired...) {
		for i, sensitivity := range []string{"base", "accent", "case", "variant", "variant", "variant"} {
			options := Defaults(locale, false)
			options.Sensitivity, options.CaseFirst = sensitivity, []string{"false", "upper", "lower"}[i%3]
			collator := New(options)
			for range 300 {
				var a, b string
				for range 1 + random.IntN(3) {
					group := alike[random.IntN(len(alike))]
					a, b = a+string(group[random.IntN(len(group))]), b+string(group[random.IntN(len(group))])
				}
				if compare(collator, a, b) != collator.compareKeys(a, b) {
					t.Fatalf("%+v: the two ways differ on %q and %q", options, a, b)
				}
			}
		}
	}
}
