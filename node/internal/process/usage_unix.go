//go:build linux || darwin

package process

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// hostUsage returns the fields of process.resourceUsage, in order.
func hostUsage() ([]any, error) {
	var u unix.Rusage
	err := unix.Getrusage(unix.RUSAGE_SELF, &u)
	if runtime.GOOS == "darwin" {
		u.Maxrss /= 1024 // it counts bytes
	}
	return []any{
		u.Utime.Nano() / 1e3, u.Stime.Nano() / 1e3, u.Maxrss, u.Ixrss, u.Idrss, u.Isrss, u.Minflt, u.Majflt,
		u.Nswap, u.Inblock, u.Oublock, u.Msgsnd, u.Msgrcv, u.Nsignals, u.Nvcsw, u.Nivcsw,
	}, err
}
