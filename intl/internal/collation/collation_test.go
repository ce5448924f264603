package collation

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cjs/cjs/internal/casetest"
)

func textOf(s string) *Text {
	if isASCII(s) {
		return &Text{ASCII: s}
	}
	return &Text{Units: utf16.Encode([]rune(s))}
}

func compare(c *Collator, a, b string) int { return c.Compare(textOf(a), textOf(b)) }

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

// Each row has pieces that sort alike, or as one, in some locale.
var pieces = []string{
	"a A á À ä Ä å ª ǟ aa Aa æ e \u0301 \u0308 \u030a", "u U ü ű y Y i I ı İ í", "o O ö ø ő º ʻ oe g",
	"c C h H ch s cs d z dz ž \u030c đ 中", "l L j n y g t x w k b p f r h ñ ß · \u0387", "е Е ё и і ї й у ў к г \u0306 \u0301 α ά",
	"0 1 9 00 10 ¹ ½ ① ٣ a A $ ₽ . \u0301", "- ’ _ \u00a0 \u00ad \x00 a b ☕ 😀 \uffff \u0301",
	"重 庆 沈 阳 藏 文 虫 弞 一 ⼀ 々 a", "か カ が き ゃ ー ゝ ゞ あ ァ \u3099 ㄱ ㅏ 가", "ا آ أ ل ه ة ی \u0654 א ׳ เ ก क",
}

func TestShortcutsAgreeWithKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	for _, locale := range locales {
		if strings.Contains(locale, "-") && !slices.Contains([]string{"fr-CA", "sr-Latn", "zh-Hant"}, locale) {
			continue
		}
		for range casetest.Rounds(20) {
			options := Defaults(locale, random.IntN(8) == 0)
			options.Numeric, options.IgnorePunctuation = random.IntN(2) == 0, random.IntN(4) == 0
			options.Sensitivity, options.CaseFirst = pick("base", "accent", "case", "variant", "variant"), pick("false", "false", "upper", "lower")
			quick, slow := New(options), New(options)
			slow.direct = false
			for range 300 {
				row := strings.Split(pick(pieces...), " ")
				word := func() (text string) {
					for range random.IntN(4) {
						text += pick(row...)
					}
					return text
				}
				start, end := word(), word()
				if a, b := start+word()+end, start+word()+end; compare(quick, a, b) != slow.compareKeys(a, b) {
					t.Fatalf("%+v: the two ways differ on %+q and %+q", options, a, b)
				}
			}
		}
	}
}

func TestCommonComparisonsNeedNoKeys(t *testing.T) {
	for _, test := range []struct{ locale, a, b string }{
		{"de", "Äpfel", "apfel"}, {"cs", "hrad", "cena"}, {"da", "src/a.js", "src/b.js"},
		{"zh", "北京", "上海"}, {"en", "it’s 007 b", "it’s 7 c"}, {"en", "item9.js", "item10.js"},
	} {
		options := Defaults(test.locale, false)
		options.Numeric = true
		a, b := textOf(test.a), textOf(test.b)
		start, _ := firstDifference(a, b)
		if _, settled := New(options).compareLetters(a, b, start); !settled {
			t.Errorf("%+v took the slow way", test)
		}
	}
}
