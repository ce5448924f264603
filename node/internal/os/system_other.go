//go:build !linux

package os

// readHost keeps the neutral values: only Linux is asked for the real ones.
func (*system) readHost() error { return nil }
