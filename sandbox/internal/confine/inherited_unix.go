//go:build unix

package confine

import (
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// dropInherited turns core dumps off, and closes the inherited descriptors beyond the standard three.
func dropInherited() error {
	if err := unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}); err != nil {
		return fmt.Errorf("turning core dumps off: %w", err)
	}
	descriptors, err := openDescriptors()
	if err != nil {
		return fmt.Errorf("listing open descriptors: %w", err)
	}
	for _, fd := range descriptors {
		// Go opens its own with FD_CLOEXEC, which none that came through exec can have.
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); fd > 2 && err == nil && flags&unix.FD_CLOEXEC == 0 {
			_ = unix.Close(fd) // It is released even on an error.
		}
	}
	return nil
}

func openDescriptors() ([]int, error) {
	dir, err := os.Open("/dev/fd")
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	names, err := dir.Readdirnames(0)
	if err != nil {
		return nil, err
	}
	descriptors := make([]int, len(names))
	for i, name := range names {
		if descriptors[i], err = strconv.Atoi(name); err != nil {
			return nil, err
		}
	}
	return descriptors, nil
}
