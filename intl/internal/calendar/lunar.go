package calendar

// The first day of the Islamic era, by the civil reckoning. The astronomers' is a day earlier.
const hijra = -492148

// tabularIslamic has 11 leap years in 30.
func tabularIslamic(epoch int) func(int) (era, year, month, dayOfMonth int) {
	return func(day int) (era, year, month, dayOfMonth int) {
		day -= epoch
		year = int(floorDiv(30*int64(day)+10646, 10631))
		day -= (year-1)*354 + floorDiv(3+11*year, 30)
		month = min(2*day/59, 11)
		return 0, year, month + 1, day - (59*month+1)/2 + 1
	}
}

func hebrew(day int) (era, year, month, dayOfMonth int) {
	year = int(floorDiv(int64(day-hebrewEpoch)*98496, 35975351)) + 2 // by the mean year, and so never too early
	for hebrewNewYear(year) > day {
		year--
	}
	start := hebrewNewYear(year)
	lengths := []int{30, 29, 30, 29, 30, 29, 30, 29, 30, 29, 30, 29}
	if isHebrewLeap(year) {
		lengths = []int{30, 29, 30, 29, 30, 30, 29, 30, 29, 30, 29, 30, 29}
	}
	switch (hebrewNewYear(year+1) - start) % 10 {
	case 3:
		lengths[2]--
	case 5:
		lengths[1]++
	}
	for day -= start; day >= lengths[month]; month++ {
		day -= lengths[month]
	}
	return 0, year, month + 1, day + 1
}

const hebrewEpoch = -2092590

func isHebrewLeap(year int) bool { return floorMod(7*year+1, 19) < 7 }

// hebrewNewYear is put off where a year would else be too long or too short.
func hebrewNewYear(year int) int {
	day := hebrewNewMoon(year)
	switch {
	case hebrewNewMoon(year+1)-day == 356:
		day += 2
	case day-hebrewNewMoon(year-1) == 382:
		day++
	}
	return hebrewEpoch + day
}

// hebrewNewMoon is the day of a year's first new moon, or the next if that is a Sunday, Wednesday or Friday.
func hebrewNewMoon(year int) int {
	months := floorDiv(235*year-234, 19)
	day := 29*months + int(floorDiv(12084+13753*int64(months), 25920))
	if floorMod(3*(day+1), 7) < 3 {
		return day + 1
	}
	return day
}

// MonthName returns where a month is in CLDR's names, from 0. The Hebrew ones have Adar I sixth, and Adar II last.
func (c *Calendar) MonthName(year, month int) int {
	switch {
	case c.ID != "hebrew" || month < 6:
		return month - 1
	case !isHebrewLeap(year):
		return month
	case month == 7:
		return 13
	}
	return month - 1
}

func floorMod(a, b int) int { return a - b*floorDiv(a, b) }
