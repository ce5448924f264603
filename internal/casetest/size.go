package casetest

import "testing"

// Rounds is how often a test repeats its work: all times under the build tag long, and else a tenth of that.
func Rounds(all int) int {
	if Long {
		return all
	}
	return all / 10
}

// SkipIfShort is for a slow test on one goroutine. CI passes -short with -race, which has nothing to find there.
func SkipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow, and on one goroutine")
	}
}
