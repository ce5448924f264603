package locale

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/cjs/cjs/internal/ecma"
)

// collators are a runtime's, by sensitivity.
type collators map[string]*collate.Collator

func compare(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	const method = "String.prototype.localeCompare"
	if call.This == nil || ecma.IsNullish(call.This) {
		panic(r.TypeError("%s called on null or undefined", method))
	}
	a, b := norm.NFD.String(r.ToString(call.This).String()), norm.NFD.String(r.ToString(call.Argument(0)).String())
	q := newRequest(r, method, call.Argument(1), call.Argument(2), "collation")
	q.choice("usage", "sort")
	q.choice("caseFirst", "false", "lower")
	q.choice("ignorePunctuation", "false")
	if numeric := q.option("numeric"); numeric != nil && numeric.ToBoolean() {
		a, b = byMagnitude(a), byMagnitude(b)
	}
	collator := collatorFor(r, q.choice("sensitivity", "base", "accent", "variant"))
	order := collator.CompareString(a, b)
	// The tables put characters newer than themselves last. The order is sure only if it also holds with those first.
	if lowA, lowB := lowerUnknown(collator, a), lowerUnknown(collator, b); (lowA != a || lowB != b) && collator.CompareString(lowA, lowB) != order {
		q.refuse("the order of characters newer than its tables")
	}
	return r.Int(order)
}

func lowerUnknown(collator *collate.Collator, text string) string {
	const firstUnassigned = '\u0378'
	return strings.Map(func(c rune) rune {
		if c > firstUnassigned && c != unicode.ReplacementChar && !unicode.In(c, unicode.Han, unicode.Co) &&
			collator.CompareString(string(c), string(firstUnassigned)) > 0 {
			return '\t'
		}
		return c
	}, text)
}

func collatorFor(r *ecma.Realm, sensitivity string) *collate.Collator {
	made := ecma.State[collators](r)
	if *made == nil {
		*made = collators{}
	}
	if (*made)[sensitivity] == nil {
		tag := language.Und
		switch sensitivity {
		case "base":
			tag = language.MustParse("und-u-ks-level1")
		case "accent":
			tag = language.MustParse("und-u-ks-level2")
		}
		(*made)[sensitivity] = collate.New(tag)
	}
	return (*made)[sensitivity]
}

// byMagnitude puts each number's length before it, so that text order is numeric order.
func byMagnitude(text string) string {
	const digits = "0123456789"
	var result []byte
	for {
		start := strings.IndexAny(text, digits)
		if start < 0 {
			return string(result) + text
		}
		rest := strings.TrimLeft(text[start:], digits)
		number := strings.TrimLeft(text[start:len(text)-len(rest)], "0")
		result, text = fmt.Appendf(result, "%s%09d%s", text[:start], len(number), number), rest
	}
}
