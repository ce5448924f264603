package number

import (
	"bytes"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

type kind uint8

const (
	finite kind = iota
	infinite
	notANumber
)

// A Decimal is an exact number, an infinity or NaN. The zero Decimal is 0.
type Decimal struct {
	// The value is 0.digits × 10^point, and digits has no zero at either end.
	digits   string
	point    int
	negative bool
	kind     kind
}

func newDecimal(negative bool, digits string, point int) Decimal {
	trimmed := strings.TrimLeft(digits, "0")
	if trimmed == "" {
		return Decimal{negative: negative}
	}
	return Decimal{digits: strings.TrimRight(trimmed, "0"), point: point - len(digits) + len(trimmed), negative: negative}
}

// FromFloat takes the shortest digits that identify n, so that 1.005 counts as a half.
func FromFloat(n float64) Decimal {
	if math.IsNaN(n) {
		return Decimal{kind: notANumber}
	}
	if math.IsInf(n, 0) {
		return Decimal{kind: infinite, negative: n < 0}
	}
	var buffer [32]byte
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], math.Abs(n), 'e', -1, 64), []byte("e"))
	power, _ := strconv.Atoi(string(exponent))
	if len(mantissa) > 1 {
		mantissa[1] = mantissa[0]
		mantissa = mantissa[1:]
	}
	return newDecimal(math.Signbit(n), string(mantissa), power+1)
}

// FromBigInt is exact.
func FromBigInt(n *big.Int) Decimal {
	digits, negative := strings.CutPrefix(n.String(), "-")
	return newDecimal(negative, digits, len(digits))
}

var (
	decimalLiteral = regexp.MustCompile(`^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$`)
	radixLiteral   = regexp.MustCompile(`^0([xX][\da-fA-F]+|[oO][0-7]+|[bB][01]+)$`)
)

// FromText reads text as JavaScript's Number does, but keeps every digit.
func FromText(text string) Decimal {
	text = strings.TrimFunc(text, func(c rune) bool { return c == '\ufeff' || c != '\u0085' && unicode.IsSpace(c) })
	switch text {
	case "":
		return Decimal{}
	case "Infinity", "+Infinity", "-Infinity":
		return Decimal{kind: infinite, negative: text[0] == '-'}
	}
	match := decimalLiteral.FindStringSubmatch(text)
	if match == nil && radixLiteral.MatchString(text) {
		n, _ := new(big.Int).SetString(text, 0)
		return FromBigInt(n)
	}
	if match == nil || match[2]+match[3] == "" {
		return Decimal{kind: notANumber}
	}
	// What a float64 cannot come near is an infinity or zero, which also bounds the exponent.
	if nearest, _ := strconv.ParseFloat(text, 64); nearest == 0 || math.IsInf(nearest, 0) {
		return FromFloat(nearest)
	}
	exponent, _ := strconv.Atoi(match[4])
	return newDecimal(match[1] == "-", match[2]+match[3], len(match[2])+exponent)
}

// IsNaN reports whether d is not a number.
func (d Decimal) IsNaN() bool { return d.kind == notANumber }

// IsFinite reports whether d is neither NaN nor an infinity.
func (d Decimal) IsFinite() bool { return d.kind == finite }

func (d Decimal) isZero() bool { return d.kind == finite && d.digits == "" }

// magnitude is the power of ten of the first digit, or 0 if there is none.
func (d Decimal) magnitude() int {
	if d.digits == "" {
		return 0
	}
	return d.point - 1
}

// Shift returns d × 10^power.
func (d Decimal) Shift(power int) Decimal { return d.shift(power) }

// shift multiplies by a power of ten.
func (d Decimal) shift(power int) Decimal {
	if d.digits != "" {
		d.point += power
	}
	return d
}

// span returns the digits from the power of ten above-1 down to the power lowest.
func (d Decimal) span(above, lowest int) string {
	from, to := d.point-above, d.point-lowest
	if from >= 0 && to <= len(d.digits) {
		return d.digits[from:to]
	}
	digits := make([]byte, 0, 32)
	for i := from; i < to; i++ {
		if i >= 0 && i < len(d.digits) {
			digits = append(digits, d.digits[i])
		} else {
			digits = append(digits, '0')
		}
	}
	return string(digits)
}
