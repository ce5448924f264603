package plural

import (
	"math"
	"slices"
	"strings"
)

// A condition holds if all the relations of one of its alternatives do.
type condition [][]relation

// A relation is such as "n % 100 != 3..10,12".
type relation struct {
	operand byte
	modulus float64 // 0 for none
	negated bool
	spans   []span
}

type span struct{ first, last float64 }

func parseCondition(text string) (parsed condition) {
	for alternative := range strings.SplitSeq(text, " or ") {
		var relations []relation
		for clause := range strings.SplitSeq(alternative, " and ") {
			relations = append(relations, parseRelation(clause))
		}
		parsed = append(parsed, relations)
	}
	return parsed
}

func parseRelation(text string) relation {
	left, right, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "=")
	left, negated := strings.CutSuffix(left, "!")
	_, modulus, _ := strings.Cut(left, "%")
	parsed := relation{operand: left[0], modulus: wholeNumber(modulus), negated: negated}
	for item := range strings.SplitSeq(right, ",") {
		first, last, isRange := strings.Cut(item, "..")
		if !isRange {
			last = first
		}
		parsed.spans = append(parsed.spans, span{wholeNumber(first), wholeNumber(last)})
	}
	return parsed
}

func (c condition) holds(number Operands) bool {
	return slices.ContainsFunc(c, func(relations []relation) bool {
		return !slices.ContainsFunc(relations, func(r relation) bool { return !r.holds(number) })
	})
}

func (r relation) holds(number Operands) bool {
	n := number.value(r.operand)
	if n != math.Floor(n) {
		return r.negated
	}
	if r.modulus != 0 {
		n = math.Mod(n, r.modulus)
	}
	return r.negated != slices.ContainsFunc(r.spans, func(s span) bool { return s.first <= n && n <= s.last })
}
