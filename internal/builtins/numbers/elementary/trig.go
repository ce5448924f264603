package elementary

import "math"

// halfPiLow is what a float64 leaves out of π/2.
const halfPiLow = 6.12323399573676603587e-17

// withinEighth reports whether x needs no reduction.
func withinEighth(x float64) bool { return upper(x) <= 0x3fe921fb }

func sineSeries(square float64) float64 {
	return polynomial(square, 8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10)
}

const sineCubic = -1.66666666666666324348e-01

func sine(angle wide) float64 {
	x, square := angle.high, angle.high*angle.high
	cube := square * x
	return x - ((square*(0.5*angle.low-cube*sineSeries(square)) - angle.low) - cube*sineCubic)
}

func cosine(angle wide) float64 {
	x, square := angle.high, angle.high*angle.high
	series := square * polynomial(square, 4.16666666666666019037e-02, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11)
	shift := 0.0 // taken exactly from both sides of the last subtraction
	if upper(x) > 0x3fe90000 {
		shift = 0.28125
	} else if upper(x) >= 0x3fd33333 {
		shift = shorten(math.Abs(x) / 4)
	}
	return (1 - shift) - ((0.5*square - shift) - (square*series - x*angle.low))
}

func sineAfter(quarters int, angle wide) float64 {
	sign := float64(1 - quarters&2)
	if quarters&1 == 0 {
		return sign * sine(angle)
	}
	return sign * cosine(angle)
}

// Sin is Math.sin.
func Sin(x float64) float64 {
	switch {
	case upper(x) < 0x3e400000:
		return x
	case withinEighth(x):
		square := x * x
		return x + square*x*(sineCubic+square*sineSeries(square))
	case !positiveFinite(math.Abs(x)):
		return math.NaN()
	}
	return math.Copysign(1, x) * sineAfter(reduce(math.Abs(x)))
}

// Cos is Math.cos.
func Cos(x float64) float64 {
	switch {
	case withinEighth(x):
		return cosine(wide{high: x})
	case !positiveFinite(math.Abs(x)):
		return math.NaN()
	}
	quarters, angle := reduce(math.Abs(x))
	return sineAfter(quarters+1, angle)
}

// Tan is Math.tan.
func Tan(x float64) float64 {
	switch {
	case upper(x) < 0x3e300000:
		return x
	case withinEighth(x):
		return tangentAfter(0, wide{high: x})
	case !positiveFinite(math.Abs(x)):
		return math.NaN()
	}
	return math.Copysign(1, x) * tangentAfter(reduce(math.Abs(x)))
}

func tangentAfter(quarters int, angle wide) float64 {
	x, low := angle.high, angle.low
	sign, steep := math.Copysign(1, x), upper(x) >= 0x3fe59428
	if steep { // measure from π/4 instead
		x, low = (math.Pi/4-sign*x)+(halfPiLow/2-sign*low), 0
	}
	square := x * x
	cube, fourth := square*x, square*square
	series := polynomial(fourth, 1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05) +
		square*polynomial(fourth, 5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
			2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05)
	rest := low + square*(cube*series+low) + 3.33333333333334091986e-01*cube
	tangent := x + rest
	if steep {
		one := float64(1 - 2*(quarters&1))
		return sign * (one - 2*(x-(tangent*tangent/(tangent+one)-rest)))
	}
	if quarters&1 == 0 {
		return tangent
	}
	// The result is -1 / (x + rest), with a step of Newton's method for the bits that the sum lost.
	inverse := -1 / tangent
	short, shortInverse := shorten(tangent), shorten(inverse)
	return shortInverse + inverse*(1+shortInverse*short+shortInverse*(rest-(short-x)))
}
