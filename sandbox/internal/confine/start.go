package confine

import (
	"os/exec"
	"runtime"
)

// Start starts cmd as a worker that dies with this process. The channel gets the result of cmd.Wait.
func Start(cmd *exec.Cmd) (<-chan error, error) {
	Command(cmd)
	started, ended := make(chan error), make(chan error, 1)
	go func() {
		// Linux kills the worker when the thread that forked it ends, so no other goroutine may have this one.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			ended <- cmd.Wait()
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return ended, nil
}
