package calendar

import "time"

func proleptic(day int) (year, month, dayOfMonth int) {
	y, m, d := time.Unix(int64(day)*secondsPerDay, 0).UTC().Date()
	return y, int(m), d
}

// reformed is the Julian calendar until 15 October 1582, and the Gregorian from then on.
func reformed(day int) (year, month, dayOfMonth int) {
	const reform, marchOfYearZero = -141427, -719470
	if day >= reform {
		return proleptic(day)
	}
	day -= marchOfYearZero
	year = floorDiv(4*day+3, 1461)
	day -= floorDiv(1461*year, 4)
	sinceMarch := (5*day + 2) / 153
	return year + sinceMarch/10, (sinceMarch+2)%12 + 1, day - (153*sinceMarch+2)/5 + 1
}

func gregorian(day int) (era, year, month, dayOfMonth int) {
	if year, month, dayOfMonth = proleptic(day); year < 1 {
		return 0, 1 - year, month, dayOfMonth
	}
	return 1, year, month, dayOfMonth
}

func buddhist(day int) (era, year, month, dayOfMonth int) {
	year, month, dayOfMonth = reformed(day)
	return 0, year + 543, month, dayOfMonth
}

// persian has 8 leap years in 33, which agrees with the equinox until 2123.
func persian(day int) (era, year, month, dayOfMonth int) {
	const epoch = -492268
	day -= epoch
	year = int(floorDiv(33*int64(day)+3, 12053)) + 1
	day -= 365*(year-1) + floorDiv(8*year+21, 33)
	if day < 6*31 {
		return 0, year, day/31 + 1, day%31 + 1
	}
	return 0, year, (day-6)/30 + 1, (day-6)%30 + 1
}
