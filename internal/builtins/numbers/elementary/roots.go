package elementary

import "math"

// Cbrt is Math.cbrt.
func Cbrt(x float64) float64 {
	size := math.Abs(x)
	if !positiveFinite(size) {
		return x
	}
	// A third of the exponent is a first guess. A polynomial brings it to 23 bits, and a step of Halley's method to 53.
	guess := upper(x)/3 + 715094163
	if size < 0x1p-1022 {
		guess = upper(x*0x1p54)/3 + 696219795
	}
	root := math.Float64frombits(uint64(guess) << 32)
	ratio := root * root * (root / size)
	root *= polynomial(ratio, 1.87595182427177009643, -1.88497979543377169875, 1.621429720105354466140) +
		ratio*ratio*ratio*polynomial(ratio, -0.758397934778766047437, 0.145996192886612446982)
	root = math.Float64frombits((math.Float64bits(root) + 1<<31) >> 30 << 30)
	other := size / (root * root)
	return math.Copysign(root+root*((other-root)/(2*root+other)), x)
}

// Hypot is Math.hypot: a compensated sum of squares, scaled by the largest.
func Hypot(sides ...float64) float64 {
	largest := 0.0
	for _, side := range sides {
		if math.IsInf(side, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(side))
	}
	if largest == 0 {
		return 0
	}
	var sum, excess float64
	for _, side := range sides {
		scaled := side / largest
		term := float64(scaled*scaled) - excess
		next := sum + term
		sum, excess = next, (next-sum)-term
	}
	return math.Sqrt(sum) * largest
}
