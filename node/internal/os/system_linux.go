package os

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

func (s *system) readHost() error {
	var names unix.Utsname
	var info unix.Sysinfo_t
	priority, err := unix.Getpriority(unix.PRIO_PROCESS, 0)
	if err = errors.Join(err, unix.Uname(&names), unix.Sysinfo(&info)); err != nil {
		return fmt.Errorf("asking the kernel about itself: %w", err)
	}
	s.release = unix.ByteSliceToString(names.Release[:])
	s.version = unix.ByteSliceToString(names.Version[:])
	s.machine = unix.ByteSliceToString(names.Machine[:])
	s.totalMemory = uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // narrower on 32-bit hosts
	s.freeMemory = uint64(info.Freeram) * uint64(info.Unit)   //nolint:unconvert // narrower on 32-bit hosts
	s.uptime = time.Duration(info.Uptime) * time.Second
	s.priority = 20 - priority // the system call avoids negative results
	for i, load := range info.Loads {
		s.load[i] = float64(load) / (1 << unix.SI_LOAD_SHIFT)
	}
	return nil
}
