//go:build unix && !linux

package confine

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// Command gives cmd a session of its own, so Ctrl-C is for the parent to handle. The worker watches for its parent's end.
func Command(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setsid = true
}

func restrict(memory int64) (Protections, error) {
	if err := dropInherited(); err != nil {
		return 0, err
	}
	if memory > 0 {
		watchMemory(memory)
	}
	parent := os.Getppid()
	go func() {
		for os.Getppid() == parent {
			time.Sleep(100 * time.Millisecond)
		}
		os.Exit(1)
	}()
	return 0, nil
}
