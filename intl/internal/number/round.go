package number

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/cjs/cjs/intl/internal/plural"
)

// Digits say how to round and pad. The names and values are those of ECMA-402's options.
type Digits struct {
	MinimumInteger                   int
	MinimumFraction, MaximumFraction int
	// The counts of significant digits are 0 where only fraction digits matter.
	MinimumSignificant, MaximumSignificant int
	// Priority is "morePrecision" or "lessPrecision" where both kinds of count matter.
	Priority string
	// Increment may be 0 for 1, and Mode empty for "halfExpand".
	Increment      int
	Mode           string
	StripIfInteger bool
}

// UsesFraction reports whether the counts of fraction digits matter.
func (o *Digits) UsesFraction() bool {
	return o.MaximumSignificant == 0 || o.Priority == "morePrecision" || o.Priority == "lessPrecision"
}

// A rounded number stands for Decimal × 10^exponent, and shows that many fraction digits.
type rounded struct {
	Decimal
	fraction, exponent int
}

// operands are those of the whole value, with the exponent multiplied in.
func (n rounded) operands() plural.Operands {
	whole := n.shift(n.exponent)
	fraction := max(0, n.fraction-n.exponent, len(whole.digits)-whole.point)
	return plural.Operands{Integer: whole.span(max(1, whole.point), 0), Fraction: whole.span(0, -fraction), Exponent: n.exponent}
}

func (o *Digits) round(d Decimal) rounded {
	if d.kind != finite {
		return rounded{Decimal: d}
	}
	byFraction, bySignificant := -o.MaximumFraction, d.magnitude()-o.MaximumSignificant+1
	significant := o.MaximumSignificant > 0
	if significant && o.UsesFraction() {
		more, before := o.Priority == "morePrecision", d.point
		if more {
			d = d.roundAt(min(byFraction, bySignificant), o.Mode)
		} else {
			d = d.roundAt(max(byFraction, bySignificant), o.Mode)
		}
		if d.digits != "" && d.point != before {
			bySignificant++
		}
		significant = (bySignificant <= byFraction) == more
	} else if significant {
		d = d.roundAt(bySignificant, o.Mode)
	} else if o.Increment > 1 {
		d = d.roundToMultiple(o.Increment, byFraction, o.Mode)
	} else {
		d = d.roundAt(byFraction, o.Mode)
	}
	needed, padded := max(0, len(d.digits)-d.point), o.MinimumFraction
	if significant {
		padded = o.MinimumSignificant - d.magnitude() - 1
	}
	if o.StripIfInteger && needed == 0 {
		padded = 0
	}
	return rounded{Decimal: d, fraction: max(needed, padded)}
}

// roundScaled divides by the power of ten that suits the magnitude, which rounding may itself raise.
func (o *Digits) roundScaled(d Decimal, exponentFor func(magnitude int) int) rounded {
	if d.digits == "" {
		return o.round(d)
	}
	exponent := exponentFor(d.magnitude())
	n := o.round(d.shift(-exponent))
	if n.digits != "" && n.point+exponent != d.point {
		if next := exponentFor(d.magnitude() + 1); next != exponent {
			n, exponent = o.round(n.shift(exponent-next)), next
		}
	}
	n.exponent = exponent
	return n
}

// expands decides whether an inexact value moves away from zero. half compares what is cut off with half a step.
func expands(mode string, negative, odd bool, half int) bool {
	if half != 0 && (mode == "" || strings.HasPrefix(mode, "half")) {
		return half > 0
	}
	switch mode {
	case "ceil", "halfCeil":
		return !negative
	case "floor", "halfFloor":
		return negative
	case "trunc", "halfTrunc":
		return false
	case "halfEven":
		return odd
	}
	return true
}

// roundAt rounds to a multiple of 10^power.
func (d Decimal) roundAt(power int, mode string) Decimal {
	keep := d.point - power
	if keep >= len(d.digits) || d.digits == "" {
		return d
	}
	kept, half := "", -1
	if keep >= 0 {
		kept, half = d.digits[:keep], cmp.Compare(d.digits[keep:], "5")
	}
	if !expands(mode, d.negative, kept != "" && kept[keep-1]%2 == 1, half) {
		return newDecimal(d.negative, kept, d.point)
	}
	if kept = strings.TrimRight(kept, "9"); kept == "" {
		return newDecimal(d.negative, "1", max(d.point, power)+1)
	}
	last := len(kept) - 1
	return newDecimal(d.negative, kept[:last]+string(rune(kept[last]+1)), d.point)
}

// roundToMultiple rounds to a multiple of increment × 10^power.
func (d Decimal) roundToMultiple(increment, power int, mode string) Decimal {
	if d.digits == "" {
		return d
	}
	lowest := min(power, d.point-len(d.digits))
	value, _ := new(big.Int).SetString(d.span(d.point, lowest), 10)
	step := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(power-lowest)), nil)
	step.Mul(step, big.NewInt(int64(increment)))
	steps, rest := new(big.Int).QuoRem(value, step, new(big.Int))
	value.Sub(value, rest)
	if rest.Sign() != 0 && expands(mode, d.negative, steps.Bit(0) == 1, rest.Lsh(rest, 1).Cmp(step)) {
		value.Add(value, step)
	}
	digits := value.String()
	return newDecimal(d.negative, digits, len(digits)+lowest)
}
