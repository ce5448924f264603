package confine

import (
	"os"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func init() {
	tasks["write inherited"] = func(string) error { _, err := unix.Write(3, []byte("x")); return err }
	// Signal 0 only asks whether the test could be signalled.
	tasks["signal"] = func(string) error { return unix.Kill(os.Getppid(), 0) }
	tasks["set a limit"] = func(string) error { return unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}) }
	tasks["map code"] = func(string) error {
		code, err := unix.Mmap(-1, 0, 4096, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
		if err != nil {
			return err
		}
		return unix.Mprotect(code, unix.PROT_READ|unix.PROT_EXEC)
	}
}

func TestSyscalls(t *testing.T) {
	for task, want := range map[string]string{"signal": syscall.EPERM.Error(), "set a limit": syscall.EPERM.Error(), "map code": succeeded} {
		t.Run(task, func(t *testing.T) {
			got := run(t, worker(t.Context(), "confined", task, ""))
			got.need(t, Processes)
			if got.result != want {
				t.Errorf("got %q, want %q", got.result, want)
			}
		})
	}
}

func TestInheritedDescriptorsAreClosed(t *testing.T) {
	file, err := os.CreateTemp(t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for mode, open := range map[string]bool{"free": true, "confined": false} {
		cmd := worker(t.Context(), mode, "write inherited", "")
		cmd.ExtraFiles = []*os.File{file}
		if got := run(t, cmd); (got.result == succeeded) != open {
			t.Errorf("%s: got %q", mode, got.result)
		}
	}
}
