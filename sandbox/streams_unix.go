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
	if in, err = duplicate(unix.Stdin); err != nil {
		return nil, nil, err
	}
	if out, err = duplicate(unix.Stdout); err != nil {
		return nil, nil, err
	}
	return in, out, nil
}

// duplicate leaves the descriptor blocking: waiting in Go's poller adds a quarter to the time of a small call.
func duplicate(fd int) (*os.File, error) {
	fd, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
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
	fd   int // of r
	w    *os.File
	send func([]byte)

	mu     sync.Mutex // held from a read until its bytes have arrived
	buffer []byte
}

func newStream(r, w *os.File, send func([]byte)) (*stream, error) {
	raw, err := r.SyscallConn()
	if err != nil {
		return nil, err
	}
	s := &stream{r: raw, w: w, send: send, buffer: make([]byte, chunkSize)}
	return s, raw.Control(func(fd uintptr) { s.fd = int(fd) }) // nothing closes the pipe
}

func (s *stream) forward() {
	_ = s.r.Read(func(uintptr) bool { s.drain(true); return false })
}

// flush returns once all that was written has arrived. Most calls print nothing, and one poll is cheaper than two reads.
func flush(stdout, stderr *stream) {
	ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(stdout.fd), Events: unix.POLLIN}, {Fd: int32(stderr.fd), Events: unix.POLLIN}}, 0)
	stdout.drain(ready != 0)
	stderr.drain(ready != 0)
}

// drain waits for the bytes that are on their way, and sends what the pipe holds if that may be anything.
func (s *stream) drain(readable bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for readable {
		n, err := unix.Read(s.fd, s.buffer)
		if n > 0 {
			s.send(s.buffer[:n])
		}
		readable = n > 0 || err == unix.EINTR
	}
}
