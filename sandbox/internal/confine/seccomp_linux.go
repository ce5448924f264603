package confine

import (
	"os"
	"runtime"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"
)

// canFilterSyscalls is true on the architectures whose system calls allowedSyscalls names.
func canFilterSyscalls() bool {
	return (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") && seccomp.Supported()
}

// allowedSyscalls is what Go's runtime, the C library's threads and work on open pipes need. None takes a path.
func allowedSyscalls() []string {
	names := []string{
		"read", "readv", "write", "writev", "close", "fstat", "fcntl", "pipe2", "eventfd2",
		"epoll_create1", "epoll_ctl", "epoll_pwait", "ppoll", "pselect6",
		"mmap", "munmap", "mremap", "mprotect", "madvise", "mincore", "brk", "membarrier",
		"clone", "futex", "set_robust_list", "rseq", "sched_yield", "sched_getaffinity", "exit", "exit_group",
		"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall", "kill", "tgkill",
		"clock_gettime", "clock_getres", "clock_nanosleep", "gettimeofday", "nanosleep",
		"setitimer", "timer_create", "timer_settime", "timer_delete",
		"getpid", "gettid", "getppid", "getuid", "geteuid", "getgid", "getegid", "getrusage", "getrandom",
	}
	if runtime.GOARCH == "amd64" {
		names = append(names, "arch_prctl", "epoll_wait", "poll", "time")
	}
	return names
}

// filterSyscalls makes every other system call fail, on all threads.
func filterSyscalls() error {
	self := uint64(os.Getpid())
	policies := []seccomp.Policy{
		refuseIf("clone", seccomp.Condition{Argument: 0, Operation: seccomp.BitsNotSet, Value: unix.CLONE_THREAD}),
		refuseIf("kill", seccomp.Condition{Argument: 0, Operation: seccomp.NotEqual, Value: self}),
		refuseIf("tgkill", seccomp.Condition{Argument: 0, Operation: seccomp.NotEqual, Value: self}),
		// Among the later commands is F_SETOWN, which aims signals at another process.
		refuseIf("fcntl", seccomp.Condition{Argument: 1, Operation: seccomp.GreaterThan, Value: unix.F_SETFL}),
		// This goes last, since it refuses further filters.
		{
			DefaultAction: seccomp.ActionErrno,
			Syscalls: []seccomp.SyscallGroup{
				{Action: seccomp.ActionAllow, Names: allowedSyscalls()},
				// A filter cannot read clone3's flags. On ENOSYS the C library uses clone.
				{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
			},
		},
	}

	// The thread that sets no_new_privs must be the one that loads the filter.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, policy := range policies {
		if err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: policy}); err != nil {
			return err
		}
	}
	return nil
}

// refuseIf narrows one system call. It has a filter to itself because, after a condition fails, the library's program
// compares later calls' numbers with the argument.
func refuseIf(name string, condition seccomp.Condition) seccomp.Policy {
	return seccomp.Policy{
		DefaultAction: seccomp.ActionAllow,
		Syscalls: []seccomp.SyscallGroup{{
			Action:             seccomp.ActionErrno,
			NamesWithCondtions: []seccomp.NameWithConditions{{Name: name, Conditions: seccomp.ArgumentConditions{condition}}},
		}},
	}
}
