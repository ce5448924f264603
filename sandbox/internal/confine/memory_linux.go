package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

const (
	// arenaSize is the step in which Go reserves addresses for its heap.
	arenaSize = 64 << 20
	// maxProcs keeps the collector from starting a thread for each core of a large machine.
	maxProcs = 4
	// spareThreads covers maxProcs, and goroutines that wait in system calls.
	spareThreads = maxProcs + 6
)

// limitMemory lets the process map memory bytes more than it has, and reports whether the kernel enforces that.
func limitMemory(memory int64) (bool, error) {
	// The race detector maps several times the heap as shadow memory.
	if raceDetector || memory > math.MaxInt/2 {
		return false, nil
	}
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), maxProcs))
	startThreads(spareThreads)

	statm, err := os.ReadFile("/proc/self/statm")
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	var mapped, data, unused uint64
	if _, err := fmt.Sscan(string(statm), &mapped, &unused, &unused, &unused, &unused, &data); err != nil {
		return false, fmt.Errorf("reading /proc/self/statm: %w", err)
	}
	page := uint64(os.Getpagesize())
	if err := lowerLimit(unix.RLIMIT_DATA, data*page+uint64(memory)); err != nil {
		return false, err
	}
	// Go maps its heap over addresses that it has reserved, and RLIMIT_DATA lets one such mapping of any size through.
	if err := lowerLimit(unix.RLIMIT_AS, mapped*page+uint64(memory)+arenaSize); err != nil {
		return false, err
	}

	// Emulators accept these limits and ignore them.
	probe, err := unix.Mmap(-1, 0, int(memory)+2*arenaSize, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		return false, unix.Munmap(probe)
	}
	return errors.Is(err, unix.ENOMEM), nil
}

// lowerLimit sets a limit for good, and keeps one that is already lower.
func lowerLimit(resource int, value uint64) error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return err
	}
	value = min(value, limit.Cur)
	return unix.Setrlimit(resource, &unix.Rlimit{Cur: value, Max: value})
}

// startThreads leaves Go with idle threads. With cgo each maps megabytes that it hardly touches, which would
// otherwise come out of the limit.
func startThreads(count int) {
	var locked sync.WaitGroup
	locked.Add(count)
	for range count {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		}()
	}
	locked.Wait()
}
