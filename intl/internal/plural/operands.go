package plural

import (
	"strconv"
	"strings"
)

// Operands are a finite number as it is shown, without its sign.
type Operands struct {
	// Integer and Fraction are the ASCII digits of the whole value: "1200000" and "" for 1.2M, "1" and "50" for 1.50.
	Integer, Fraction string
	// Exponent is the power of ten that compact or scientific notation takes out: 6 for 1.2M.
	Exponent int
}

// keptDigits is how many digits ICU keeps on each side of the point.
const keptDigits = 18

// value returns the operand that UTS 35 names by a letter. It is a float64 in ICU too, which decides for huge numbers.
func (o Operands) value(letter byte) float64 {
	switch letter {
	case 'n':
		if o.Fraction == "" && len(o.Integer) <= keptDigits {
			return wholeNumber(o.Integer)
		}
		n, _ := strconv.ParseFloat("0"+o.Integer+"."+o.Fraction, 64) // too large a number is infinite
		return n
	case 'i':
		return wholeNumber(o.Integer[max(0, len(o.Integer)-keptDigits):])
	case 'f':
		return wholeNumber(o.keptFraction())
	case 't':
		return wholeNumber(strings.TrimRight(o.keptFraction(), "0"))
	case 'v':
		return float64(len(o.Fraction))
	case 'w':
		return float64(len(strings.TrimRight(o.Fraction, "0")))
	default: // e, or its synonym c
		return float64(o.Exponent)
	}
}

func (o Operands) keptFraction() string {
	digits := strings.TrimLeft(o.Fraction, "0")
	return digits[:min(len(digits), keptDigits+1)]
}

func wholeNumber(digits string) float64 {
	var n uint64
	for i := range len(digits) {
		n = n*10 + uint64(digits[i]-'0')
	}
	return float64(n)
}
