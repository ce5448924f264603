// Package elementary has the functions of Math for which Go's last digits differ from V8's.
//
// V8 evaluates fdlibm's approximations, and takes pow from the C library. Neither is correctly rounded,
// so the same answer needs the same coefficients and the same order of operations. Where Go fuses a product and a sum,
// as on arm64, a last digit can still differ, as Node's own does between processors.
package elementary

import "math"

// ln2High has enough trailing zeros for its product with an exponent to be exact.
const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10

// polynomial takes the coefficients from the constant term up.
func polynomial(x float64, coefficients ...float64) (sum float64) {
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = coefficients[i] + float64(x*sum)
	}
	return sum
}

// upper returns the top 32 bits of |x|, by which the approximations choose their intervals.
func upper(x float64) uint32 { return uint32(math.Float64bits(x)>>32) &^ (1 << 31) }

// shorten clears the low 32 bits, so that a product of two such numbers is exact.
func shorten(x float64) float64 { return math.Float64frombits(math.Float64bits(x) >> 32 << 32) }

// Exp is Math.exp.
func Exp(x float64) float64 {
	switch {
	case x == 1:
		return math.E
	case math.IsNaN(x) || upper(x) < 0x3e300000:
		return 1 + x
	case x > 7.09782712893383973096e+02:
		return math.Inf(1)
	case x < -7.45133219101941108420e+02:
		return 0
	}
	twos := 0.0
	if upper(x) > 0x3fd62e42 {
		twos = math.Trunc(math.Log2E*x + math.Copysign(0.5, x))
	}
	high, low := x-twos*ln2High, twos*ln2Low
	rest := high - low
	square := rest * rest
	c := rest - square*polynomial(square, 1.66666666666666019037e-01, -2.77777777770155933842e-03,
		6.61375632143793436117e-05, -1.65339022054652515390e-06, 4.13813679705723846039e-08)
	return math.Ldexp(1-((low-rest*c/(2-c))-high), int(twos))
}

// halfExp is e**x / 2 for a large x, and overflows only if the result does.
func halfExp(x float64) float64 {
	if x <= 709.7822265625 {
		return 0.5 * Exp(x)
	}
	root := Exp(0.5 * x)
	return 0.5 * root * root
}

// Sinh is Math.sinh.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	if size < 0x1p-28 {
		return x
	}
	if size >= 22 {
		return math.Copysign(halfExp(size), x)
	}
	t := math.Expm1(size)
	if size < 1 {
		return math.Copysign(0.5*(2*t-t*t/(t+1)), x)
	}
	return math.Copysign(0.5*(t+t/(t+1)), x)
}

// Cosh is Math.cosh.
func Cosh(x float64) float64 {
	x = math.Abs(x)
	if upper(x) < 0x3fd62e43 {
		t := math.Expm1(x)
		return 1 + t*t/(2*(1+t))
	}
	if x < 22 {
		t := Exp(x)
		return 0.5*t + 0.5/t
	}
	return halfExp(x)
}

// Tanh is Math.tanh.
func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-28:
		return x
	case size >= 22:
		return math.Copysign(1, x)
	case size >= 1:
		return math.Copysign(1-2/(math.Expm1(2*size)+2), x)
	default:
		t := math.Expm1(-2 * size)
		return math.Copysign(t/(t+2), x)
	}
}
