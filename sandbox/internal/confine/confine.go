// Package confine takes from a worker process the authority that it has no use for.
package confine

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime/debug"
	"strings"
)

// Protections is a set of the limits that the system enforces on a worker.
type Protections uint8

const (
	// Memory means that the system refuses memory past the limit.
	Memory Protections = 1 << iota
	// Files means that the worker cannot open, make or remove a file.
	Files
	// Network means that the worker cannot make a socket.
	Network
	// Processes means that the worker cannot start, signal or trace another process.
	Processes
)

// String lists the protections, as in "memory, files".
func (p Protections) String() string {
	var names []string
	for bit, name := range []string{"memory", "files", "network", "processes"} {
		if p&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ", ")
}

// The bounds of a goroutine's stack: ordinary work fits, and endless recursion ends soon, under any memory limit.
const minStack, maxStack = 1 << 20, 256 << 20

// Self confines the calling process for good, and reports what holds. What the system lacks is left out of the result,
// and is no error. The process may take memory bytes more than it has now; zero sets no limit.
func Self(memory int64) (Protections, error) {
	if memory < 0 {
		return 0, fmt.Errorf("the memory limit %d is negative", memory)
	}
	stack := int64(maxStack)
	if memory > 0 {
		// The collector works hard before the system refuses.
		debug.SetMemoryLimit(int64(min(usedMemory()+uint64(memory-memory/5), math.MaxInt64)))
		// A stack grows by doubling and copying. Under this, endless recursion is told as such, and not as a lack of memory.
		stack = max(minStack, min(stack, memory/4))
	}
	debug.SetMaxStack(int(stack))
	return restrict(memory)
}

// memoryReports matches the ways in which Go's runtime ends when the system refuses it memory.
const memoryReports = `(?m)^fatal error: .*(out of memory|cannot allocate memory)` +
	// With cgo, a thread's stack counts against the limit.
	`|^runtime/cgo: pthread_create failed: Resource temporarily unavailable` +
	// The collector of Go 1.26 does not check that it got the memory for its queue.
	`|^SIGSEGV: .*\nPC=.*\n\ngoroutine 0 .*\nruntime\.(\(\*spanQueue\)|\(\*spanSPMC\)|newSpanSPMC)`

// OutOfMemory reports whether a worker ended for lack of memory. Go names the cause before a traceback of every
// goroutine, so stderr must reach back to the start of that report. A stack overflow is not a lack of memory.
func OutOfMemory(state *os.ProcessState, stderr []byte) bool {
	if state == nil || state.Success() {
		return false
	}
	return regexp.MustCompile(memoryReports).Match(stderr)
}
