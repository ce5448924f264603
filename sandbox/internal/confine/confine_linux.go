package confine

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	landlocksyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// mallocArenas stops glibc from reserving 64 MiB of addresses for each thread, which would count against the limit.
const mallocArenas = "MALLOC_ARENA_MAX"

// Command makes cmd die with the thread that starts it. Set cmd.Env first. Then start it and wait for it on one locked thread.
func Command(cmd *exec.Cmd) {
	cmd.Env = append(cmd.Environ(), mallocArenas+"=1")
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	// A session of its own has no terminal, so Ctrl-C is for the parent to handle.
	cmd.SysProcAttr.Setsid = true
}

func restrict(memory int64) (Protections, error) {
	if err := os.Unsetenv(mallocArenas); err != nil {
		return 0, err
	}
	if err := dropInherited(); err != nil {
		return 0, err
	}
	var held Protections
	if memory > 0 {
		hard, err := limitMemory(memory)
		if err != nil {
			return 0, fmt.Errorf("limiting memory: %w", err)
		}
		if hard {
			held |= Memory
		} else {
			watchMemory(memory)
		}
	}
	// A core pattern that names a program ignores RLIMIT_CORE.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return 0, fmt.Errorf("turning core dumps off: %w", err)
	}
	if version, err := landlocksyscall.LandlockGetABIVersion(); err == nil {
		if err := landlock.V6.BestEffort().Restrict(); err != nil {
			return 0, fmt.Errorf("applying Landlock: %w", err)
		}
		// Earlier versions let a file be truncated. None earns Network, which covers more than TCP.
		if version >= 3 {
			held |= Files
		}
	}
	if canFilterSyscalls() {
		if err := filterSyscalls(); err != nil {
			return 0, fmt.Errorf("applying seccomp: %w", err)
		}
		held |= Files | Network | Processes
	}
	return held, nil
}
