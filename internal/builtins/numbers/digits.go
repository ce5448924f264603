package numbers

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

var digitPatches = ecma.NewPatches(ecma.Method("toString", 1, toString))

func toString(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if goja.IsUndefined(call.Argument(0)) {
		return stock(call)
	}
	this := call.This
	if !goja.IsNumber(this) {
		// goja checks and unwraps the receiver, and its decimal digits lose nothing.
		this = ecma.Invoke(stock, this).ToNumber()
	}
	x, radix := this.ToFloat(), ecma.ToInteger(call.Argument(0))
	if radix < 2 || radix > 36 {
		panic(r.RangeError("toString() radix argument must be between 2 and 36"))
	}
	if radix == 10 || math.IsNaN(x) || math.IsInf(x, 0) {
		return r.ToString(this)
	}
	return r.ASCII(inRadix(x, float64(radix)))
}

const digitNames = "0123456789abcdefghijklmnopqrstuvwxyz"

// inRadix works in floating point, as V8 does, so its digits are not always the shortest or the nearest.
func inRadix(x, radix float64) string {
	size := math.Abs(x)
	if size < 1<<53 && size == math.Trunc(size) {
		return strconv.FormatInt(int64(x), int(radix))
	}
	fraction, carry := fractionDigits(size, radix)
	whole := math.Floor(size) + carry
	var text []byte // backwards
	for ; whole/radix >= 1<<53; whole /= radix {
		text = append(text, '0')
	}
	for more := true; more; more = whole > 0 {
		digit := math.Mod(whole, radix)
		text, whole = append(text, digitNames[int(digit)]), (whole-digit)/radix
	}
	if x < 0 {
		text = append(text, '-')
	}
	if slices.Reverse(text); len(fraction) > 0 {
		text = append(text, '.')
	}
	for _, digit := range fraction {
		text = append(text, digitNames[digit])
	}
	return string(text)
}

// fractionDigits stops once the digits tell x from its neighbours. carry is 1 if they round up to a whole.
func fractionDigits(x, radix float64) (digits []byte, carry float64) {
	rest := x - math.Floor(x)
	tolerance := max((math.Nextafter(x, math.Inf(1))-x)/2, math.SmallestNonzeroFloat64)
	for rest >= tolerance {
		rest, tolerance = float64(rest*radix), float64(tolerance*radix)
		digit := byte(rest)
		digits, rest = append(digits, digit), rest-float64(digit)
		if roundsUp := rest > 0.5 || rest == 0.5 && digit&1 == 1; !roundsUp || rest+tolerance <= 1 {
			continue
		}
		for last := len(digits) - 1; last >= 0; last-- {
			if digits[last]++; float64(digits[last]) < radix {
				return digits[:last+1], 0
			}
		}
		return nil, 1
	}
	return digits, 0
}

// parseIntPatch differs from goja only past 2**53 in a radix that is neither 10 nor a power of two, where V8 rounds as it goes.
var parseIntPatch = ecma.Method("parseInt", 2, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	given := call.Argument(1)
	if goja.IsUndefined(given) || goja.IsNumber(given) && given.ToFloat() == 10 {
		return stock(call)
	}
	text := r.ToString(call.Argument(0))
	radix := ecma.ToUint32(given)
	exact := ecma.Invoke(stock, call.This, text, r.VM.ToValue(radix))
	if x := exact.ToFloat(); math.Abs(x) >= 1<<53 && radix != 10 && radix&(radix-1) != 0 {
		return r.VM.ToValue(math.Copysign(accumulate(text.String(), radix), x))
	}
	return exact
})

// accumulate reads the first run of digits in text, after its zeros, as many at a time as V8 does.
func accumulate(text string, radix uint32) (sum float64) {
	digitOf := func(c rune) int {
		if c >= 'A' && c <= 'Z' {
			c += 'a' - 'A'
		}
		return strings.IndexRune(digitNames[:radix], c)
	}
	part, scale := uint32(0), uint32(1)
	for _, c := range strings.TrimLeftFunc(text, func(c rune) bool { return digitOf(c) <= 0 }) {
		digit := digitOf(c)
		if digit < 0 {
			break
		}
		if scale*radix > math.MaxUint32/36 {
			sum, part, scale = float64(sum*float64(scale))+float64(part), 0, 1
		}
		part, scale = part*radix+uint32(digit), scale*radix
	}
	return float64(sum*float64(scale)) + float64(part)
}
