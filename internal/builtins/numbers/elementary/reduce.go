package elementary

import (
	"math"
	"math/bits"
)

// halfPi is π/2, and what is left of it after each 33 bits.
var halfPi = [...]wide{
	{1.57079632673412561417e+00, 6.07710050650619224932e-11},
	{6.07710050630396597660e-11, 2.02226624879595063154e-21},
	{2.02226624871116645580e-21, 8.47842766036889956997e-32},
}

// twoOverPi is in binary, with the point after the first word.
var twoOverPi = [...]uint64{
	0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
	0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
	0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
	0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
}

// reduce writes a finite x >= 0 as quarter turns and an angle of at most about π/4.
func reduce(x float64) (quarters int, angle wide) {
	if upper(x) > 0x413921fb {
		return reduceLarge(x)
	}
	count := math.Trunc(x*(2/math.Pi) + 0.5)
	rest, correction := x-count*halfPi[0].high, count*halfPi[0].low
	// Near a multiple of π/2 the leading bits cancel, and more of π is needed.
	if count >= 32 || upper(x) == upper(count*(math.Pi/2)) {
		for i, tolerated := range [...]int{16, 49} {
			if int(upper(x)>>20)-int(upper(rest-correction)>>20) <= tolerated {
				break
			}
			before, part := rest, count*halfPi[i+1].high
			rest -= part
			correction = count*halfPi[i+1].low - ((before - rest) - part)
		}
	}
	high := rest - correction
	return int(count), wide{high, (rest - high) - correction}
}

// reduceLarge multiplies by those 192 bits of 2/π that yield neither whole turns nor too little to matter.
func reduceLarge(x float64) (quarters int, angle wide) {
	mantissa := math.Float64bits(x)&(1<<52-1) | 1<<52
	start := uint(math.Float64bits(x)>>52) - 1075 + 62
	var product [3]uint64
	var carry uint64
	for i := 2; i >= 0; i-- {
		at := start/64 + uint(i)
		high, low := bits.Mul64(mantissa, twoOverPi[at]<<(start%64)|twoOverPi[at+1]>>(64-start%64))
		product[i], carry = bits.Add64(low, carry, 0)
		carry += high
	}
	// The top two bits count quarters. The rest is a signed fraction of one, taken 32 bits at a time.
	top := int64(product[0]<<2) >> 2
	fraction := wide{high: float64(top>>32) * 0x1p-30}
	weight := 0x1p-62
	for _, digit := range [...]uint32{uint32(top), uint32(product[1] >> 32), uint32(product[1]), uint32(product[2] >> 32)} {
		fraction = fraction.plus(wide{high: float64(digit) * weight})
		weight *= 0x1p-32
	}
	return int((product[0] + 1<<61) >> 62), fraction.times(wide{math.Pi / 2, halfPiLow})
}
