package elementary

import "math"

// arcsineExcess is asin(x) / x - 1, given x * x.
func arcsineExcess(square float64) float64 {
	return square * polynomial(square, 1.66666666666666657415e-01, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05) /
		polynomial(square, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00, -6.88283971605453293030e-01, 7.70381505559019352791e-02)
}

// halfAngle returns the sine of half of acos(size), as a short part and a correction too, and its arcsineExcess.
func halfAngle(size float64) (sine float64, parts wide, excess float64) {
	square := (1 - size) * 0.5
	sine = math.Sqrt(square)
	short := shorten(sine)
	return sine, wide{short, (square - short*short) / (sine + short)}, arcsineExcess(square)
}

// Asin is Math.asin.
func Asin(x float64) float64 {
	if math.Abs(x) < 0.5 {
		return x + x*arcsineExcess(x*x)
	}
	sine, parts, excess := halfAngle(math.Abs(x))
	if upper(x) >= 0x3fef3333 {
		return math.Copysign(math.Pi/2-(2*(sine+sine*excess)-halfPiLow), x)
	}
	return math.Copysign(math.Pi/4-((2*sine*excess-(halfPiLow-2*parts.low))-(math.Pi/4-2*parts.high)), x)
}

// Acos is Math.acos.
func Acos(x float64) float64 {
	if x == 1 {
		return 0
	}
	if math.Abs(x) < 0.5 {
		return math.Pi/2 - (x - (halfPiLow - x*arcsineExcess(x*x)))
	}
	sine, parts, excess := halfAngle(math.Abs(x))
	if x < 0 {
		return math.Pi - 2*(sine+(excess*sine-halfPiLow))
	}
	return 2 * (parts.high + (excess*sine + parts.low))
}

// Atan is Math.atan.
func Atan(x float64) float64 {
	// The angle is measured from the nearest of 0, atan(½), atan(1), atan(1½) and π/2.
	t, from := math.Abs(x), wide{}
	switch {
	case t < 0.4375:
	case t < 0.6875:
		t, from = (2*t-1)/(2+t), wide{4.63647609000806093515e-01, 2.26987774529616870924e-17}
	case t < 1.1875:
		t, from = (t-1)/(t+1), wide{math.Pi / 4, halfPiLow / 2}
	case t < 2.4375:
		t, from = (t-1.5)/(1+1.5*t), wide{9.82793723247329054082e-01, 1.39033110312309984516e-17}
	default:
		t, from = -1/t, wide{math.Pi / 2, halfPiLow}
	}
	square := t * t
	fourth := square * square
	odd := square * polynomial(fourth, 3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02)
	even := fourth * polynomial(fourth, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02)
	return math.Copysign(from.high-((t*(odd+even)-from.low)-t), x)
}

// Atan2 is Math.atan2.
func Atan2(y, x float64) float64 {
	if !positiveFinite(math.Abs(x)) || !positiveFinite(math.Abs(y)) {
		return math.Atan2(y, x)
	}
	if (int(upper(y))-int(upper(x)))>>20 > 60 {
		return math.Copysign(math.Pi/2, y)
	}
	angle := Atan(math.Abs(y / x))
	if x < 0 {
		angle = math.Pi - (angle - 2*halfPiLow)
	}
	return math.Copysign(angle, y)
}
