package elementary

import "math"

func positiveFinite(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// nearOne writes x as (1 + f) * 2**twos, with 1 + f between √½ and √2. leading is the first 20 bits of x's fraction.
func nearOne(x float64) (f, twos float64, leading uint32) {
	fraction, exponent := math.Frexp(x)
	if leading = upper(fraction) & 0xfffff; leading < 0x6a09c {
		fraction, exponent = 2*fraction, exponent-1
	}
	return fraction - 1, float64(exponent), leading
}

// logSeries returns s and tail such that log(1 + f) is 2s + s*tail.
func logSeries(f float64) (s, tail float64) {
	s = f / (2 + f)
	s2 := s * s
	s4 := s2 * s2
	even := s4 * polynomial(s4, 3.999999999940941908e-01, 2.222219843214978396e-01, 1.531383769920937332e-01)
	odd := s2 * polynomial(s4, 6.666666666666735130e-01, 2.857142874366239149e-01, 1.818357216161805012e-01, 1.479819860511658591e-01)
	return s, odd + even
}

// Log is Math.log.
func Log(x float64) float64 {
	if !positiveFinite(x) {
		return math.Log(x)
	}
	f, twos, leading := nearOne(x)
	var shortfall float64 // f - log(1 + f), less the low part of twos * log(2)
	switch s, tail := logSeries(f); {
	case (leading+2)&0xfffff < 3:
		shortfall = f*f*(0.5-1.0/3*f) - twos*ln2Low
	case leading >= 0x6147a && leading <= 0x6b851:
		halfSquare := 0.5 * f * f
		shortfall = halfSquare - (s*(halfSquare+tail) + twos*ln2Low)
	default:
		shortfall = s*(f-tail) - twos*ln2Low
	}
	return twos*ln2High - (shortfall - f)
}

// Log2 is Math.log2.
func Log2(x float64) float64 {
	const log2EHigh, log2ELow = 1.44269504072144627571e+00, 1.67517131648865118353e-10
	if !positiveFinite(x) {
		return math.Log(x)
	}
	f, twos, _ := nearOne(x)
	s, tail := logSeries(f)
	halfSquare := 0.5 * f * f
	high := shorten(f - halfSquare)
	low := (f - high) - halfSquare + s*(halfSquare+tail)
	sum := twos + high*log2EHigh
	return ((low+high)*log2ELow + low*log2EHigh + ((twos - sum) + high*log2EHigh)) + sum
}

// Log10 is Math.log10.
func Log10(x float64) float64 {
	const log10Of2High, log10Of2Low = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	if !positiveFinite(x) {
		return math.Log(x)
	}
	fraction, exponent := math.Frexp(x)
	if x >= 1 {
		fraction, exponent = 2*fraction, exponent-1
	}
	twos := float64(exponent)
	return float64(twos*log10Of2Low) + float64(math.Log10E*Log(fraction)) + twos*log10Of2High
}

// Asinh is Math.asinh.
func Asinh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 0x1p-28:
		return x
	case upper(x) > 0x41b00000:
		return math.Copysign(Log(size)+math.Ln2, x)
	case upper(x) > 0x40000000:
		return math.Copysign(Log(2*size+1/(math.Sqrt(x*x+1)+size)), x)
	default:
		return math.Copysign(math.Log1p(size+x*x/(1+math.Sqrt(1+x*x))), x)
	}
}

// Acosh is Math.acosh.
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x >= 0x1p28:
		return Log(x) + math.Ln2
	case upper(x) > 0x40000000:
		return Log(2*x - 1/(x+math.Sqrt(x*x-1)))
	}
	t := x - 1
	return math.Log1p(t + math.Sqrt(2*t+t*t))
}
