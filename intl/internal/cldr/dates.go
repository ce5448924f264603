package cldr

// Widths has names that are abbreviated, wide and narrow, in that order.
type Widths[T any] [3]T

// DateNames is what a locale writes alike in every calendar.
type DateNames struct {
	// Weekdays start with Sunday.
	Weekdays, StandaloneWeekdays Widths[[]string]
	// DayPeriods are by CLDR's keys, such as "am", "noon" and "evening1".
	DayPeriods Widths[map[string]string]
	// PeriodOfHour has the key of each hour's day period. HasNoon says that 12:00 has its own.
	PeriodOfHour []string
	HasNoon      bool
	// Fields has the names of the fields, by the keys of [DatePatterns.Append].
	Fields map[string]string
	// Hour is the pattern letter of the hour cycle that the locale's region prefers.
	Hour string
}

// DatePatterns is how a locale writes the dates of one calendar.
type DatePatterns struct {
	// Months start with the first. The Hebrew calendar has Adar II after its thirteen.
	Months, StandaloneMonths Widths[[]string]
	// Eras are by CLDR's numbers.
	Eras Widths[map[int]string]
	// Date, Time and Glue have the styles full, long, medium and short. Glue joins a time, {0}, to a date, {1}.
	Date, Time, Glue [4]string
	// DateNumbers has the numerals of a style that has its own, such as "hebr".
	DateNumbers [4]string
	// Available has patterns by skeleton.
	Available map[string]string
	// Append adds a field, {1}, of the name {2}, to a pattern that lacks it, {0}.
	Append map[string]string
}

// These have a record for each locale.
var (
	Dates          = &Table[DateNames]{Name: "dates"}
	GregorianDates = &Table[DatePatterns]{Name: "dates-gregorian"}
	GenericDates   = &Table[DatePatterns]{Name: "dates-generic"}
	HebrewDates    = &Table[DatePatterns]{Name: "dates-hebrew"}
	IslamicDates   = &Table[DatePatterns]{Name: "dates-islamic"}
)
