package elementary

import (
	"math"
	"sync"
)

// wide is a number of about 106 bits, as a sum that is left unevaluated.
type wide struct{ high, low float64 }

func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return exactSum(product, math.FMA(a.high, b.high, -product)+(a.high*b.low+a.low*b.high))
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.high)
	return exactSum(root, (math.FMA(-root, root, a.high)+a.low)/(2*root))
}

// Both halves of a power count in steps of log(2) / 128.
const (
	stepBits          = 7
	steps             = 1 << stepBits
	stepHigh, stepLow = 0x1.62e42fefap-8, 0x1.cf79abc9e3b39p-47
)

// rootsOfTwo holds 2 ** (i / steps).
var rootsOfTwo = sync.OnceValue(func() *[steps]wide {
	step := wide{high: 2}
	for range stepBits {
		step = step.sqrt()
	}
	roots := [steps]wide{{high: 1}}
	for i := 1; i < steps; i++ {
		roots[i] = roots[i-1].times(step)
	}
	return &roots
})

// Pow is Math.pow and the ** operator.
func Pow(x, y float64) float64 {
	switch size := math.Abs(x); {
	case y == 2:
		return x * x
	case math.IsNaN(y) || size == 1 && math.IsInf(y, 0):
		return math.NaN()
	case y == 0.5 || size == 1 || !positiveFinite(size) || math.Abs(y) > 0x1p64:
		return math.Pow(x, y) // which is exact for these
	case x > 0:
		return wideExp(wideLog(x).times(wide{high: y}))
	case y != math.Trunc(y):
		return math.NaN()
	case y/2 != math.Trunc(y/2):
		return -Pow(size, y)
	default:
		return Pow(size, y)
	}
}

// wideLog is good to about 70 bits.
func wideLog(x float64) wide {
	count := math.RoundToEven(Log(x) * (steps / math.Ln2))
	inverse := -int(count)
	r := wide{high: math.Ldexp(x, inverse>>stepBits)}.times(rootsOfTwo()[inverse&(steps-1)]).plus(wide{high: -1})
	square := r.times(r)
	tail := square.high * r.high * polynomial(r.high, 1.0/3, -1.0/4, 1.0/5, -1.0/6, 1.0/7, -1.0/8, 1.0/9)
	series := r.plus(wide{-square.high / 2, tail - square.low/2})
	return wide{count * stepHigh, count * stepLow}.plus(series)
}

// wideExp rounds where glibc's does on a processor that fuses, which leaves it up to 0.51 of a last place off.
func wideExp(x wide) float64 {
	if math.Abs(x.high) > 750 {
		return math.Exp(x.high)
	}
	count := math.RoundToEven(x.high * (steps / math.Ln2))
	r := math.FMA(-count, stepLow, x.high-count*stepHigh) + x.low
	root, twos := rootsOfTwo()[int(count)&(steps-1)], int(count)>>stepBits
	square := float64(r * r)
	growth := math.FMA(square, math.FMA(r, 0x1.555555555543cp-3, 0x1.ffffffffffdbdp-2), root.low/root.high+r)
	growth = math.FMA(square*square, math.FMA(r, 0x1.1111167a4d017p-7, 0x1.55555cf172b91p-5), growth)
	if x.high > -512 {
		return math.Ldexp(math.FMA(root.high, growth, root.high), twos)
	}
	if result := math.Ldexp(root.high+float64(root.high*growth), twos); result >= 0x1p-1022 {
		return result
	}
	// Adding 1 rounds at a subnormal number's last place, and only once.
	scale := math.Ldexp(root.high, twos+1022)
	return (exactSum(scale, float64(scale*growth)).plus(wide{high: 1}).high - 1) * 0x1p-1022
}
