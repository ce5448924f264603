//go:build !long

package casetest

// Long is set by the build tag long, which runs every test at its full size.
const Long = false
