// Package duration writes a length of time, such as "1 hr, 46 min" or "1:46:05".
package duration

import (
	"math"
	"math/big"
	"slices"
)

// A Unit is an index into a [Duration].
type Unit int

// The units, from the largest.
const (
	Years Unit = iota
	Months
	Weeks
	Days
	Hours
	Minutes
	Seconds
	Milliseconds
	Microseconds
	Nanoseconds
	// UnitCount is how many there are.
	UnitCount
)

// Singular returns a name such as "year".
func (u Unit) Singular() string {
	return [...]string{"year", "month", "week", "day", "hour", "minute", "second", "millisecond", "microsecond", "nanosecond"}[u]
}

// Plural returns a name such as "years".
func (u Unit) Plural() string { return u.Singular() + "s" }

// A Duration has a whole number of each unit.
type Duration [UnitCount]float64

// nanosecondsIn has the length of each unit that has a fixed one.
var nanosecondsIn = [UnitCount]int64{Days: 86400e9, Hours: 3600e9, Minutes: 60e9, Seconds: 1e9, Milliseconds: 1e6, Microseconds: 1e3, Nanoseconds: 1}

// Valid is the specification's IsValidDuration: the signs agree, and the amounts are within its limits.
func (d *Duration) Valid() bool {
	if d.negative() && slices.Max(d[:]) > 0 || max(math.Abs(d[Years]), math.Abs(d[Months]), math.Abs(d[Weeks])) >= 1<<32 {
		return false
	}
	// Exact sums are slow, and amounts this small cannot reach 2^53 seconds.
	if max(slices.Max(d[:]), -slices.Min(d[:])) < 1<<32 {
		return true
	}
	return d.nanosecondsFrom(Days).CmpAbs(new(big.Int).Lsh(big.NewInt(1e9), 53)) < 0
}

func (d *Duration) negative() bool { return slices.Min(d[:]) < 0 }

// anyFrom reports whether there is some of a unit or of a smaller one.
func (d *Duration) anyFrom(largest Unit) bool {
	return slices.ContainsFunc(d[largest:], func(amount float64) bool { return amount != 0 })
}

// nanosecondsFrom adds up a unit and all smaller ones exactly.
func (d *Duration) nanosecondsFrom(largest Unit) *big.Int {
	total := new(big.Int)
	for unit := largest; unit < UnitCount; unit++ {
		if d[unit] != 0 {
			amount, _ := big.NewFloat(d[unit]).Int(nil)
			total.Add(total, amount.Mul(amount, big.NewInt(nanosecondsIn[unit])))
		}
	}
	return total
}
