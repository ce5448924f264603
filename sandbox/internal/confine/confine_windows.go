package confine

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Command gives cmd a process group of its own, so Ctrl-C is for the parent to handle. The worker watches for its
// parent's end. Go passes it no handles but the standard three.
func Command(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP
}

func restrict(memory int64) (Protections, error) {
	parent, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(os.Getppid()))
	if err != nil {
		return 0, fmt.Errorf("watching the parent: %w", err)
	}
	go func() {
		_, _ = windows.WaitForSingleObject(parent, windows.INFINITE) // A worker that cannot watch must end too.
		os.Exit(1)
	}()

	var held Protections
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	switch {
	case memory == 0:
	case raceDetector || memory > math.MaxInt/2:
		watchMemory(memory)
	default:
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		limits.BasicLimitInformation.LimitFlags |= windows.JOB_OBJECT_LIMIT_JOB_MEMORY
		limits.JobMemoryLimit = uintptr(stats.Sys) + uintptr(memory)
		held = Memory
	}
	if err := joinJob(&limits); err != nil {
		return 0, fmt.Errorf("joining a job object: %w", err)
	}
	return held, nil
}

// joinJob keeps the job's only handle open, so whatever the worker starts ends with it.
func joinJob(limits *windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	// The call takes the address as a number, so the value must not move.
	var pinner runtime.Pinner
	pinner.Pin(limits)
	defer pinner.Unpin()
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits))); err != nil {
		return err
	}
	return windows.AssignProcessToJobObject(job, windows.CurrentProcess())
}
