//go:build !unix

package mount

// openWithoutWaiting has no counterpart on these systems.
const openWithoutWaiting = 0
