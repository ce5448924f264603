//go:build unix

package sandbox

import (
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// takePipes moves the connection off the standard descriptors, out of reach of a stray read or print.
func takePipes() (in, out *os.File, err error) {
	if in, err = pollable(unix.Stdin); err != nil {
		return nil, nil, err
	}
	if out, err = pollable(unix.Stdout); err != nil {
		return nil, nil, err
	}
	return in, out, nil
}

// pollable copies a descriptor for Go's poller, so that a request is served on the thread that read it.
func pollable(fd int) (*os.File, error) {
	fd, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.SetNonblock(fd, true); err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "parent"), nil
}

// replaceStdout also reaches the copies of os.Stdout that were taken before Main.
func replaceStdout(w *os.File) error {
	return unix.Dup2(int(w.Fd()), unix.Stdout)
}

// A stream sends on what is written to a pipe.
type stream struct {
	r    syscall.RawConn
	send func([]byte)

	mu     sync.Mutex // held from a read until its bytes have arrived
	buffer []byte
}

func newStream(r, _ *os.File, send func([]byte)) (*stream, error) {
	raw, err := r.SyscallConn()
	return &stream{r: raw, send: send, buffer: make([]byte, chunkSize)}, err
}

func (s *stream) forward() {
	_ = s.r.Read(func(fd uintptr) bool { s.drain(fd); return false }) // nothing closes the pipe
}

// flush returns once all that was written has arrived.
func (s *stream) flush() { _ = s.r.Control(s.drain) }

func (s *stream) drain(fd uintptr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for {
		n, err := unix.Read(int(fd), s.buffer)
		if n > 0 {
			s.send(s.buffer[:n])
		} else if err != unix.EINTR {
			return
		}
	}
}
