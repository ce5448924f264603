//go:build !unix

package sandbox

import (
	"bytes"
	"crypto/rand"
	"os"
	"sync"
)

func takePipes() (in, out *os.File, err error) { return os.Stdin, os.Stdout, nil }

func replaceStdout(w *os.File) error {
	os.Stdout = w
	return nil
}

// A stream sends on what is written to a pipe. That cannot be read without blocking, so flush sends a mark through it.
type stream struct {
	r, w *os.File
	send func([]byte)

	flushing sync.Mutex
	mark     []byte
	reached  chan struct{}
}

func newStream(r, w *os.File, send func([]byte)) (*stream, error) {
	return &stream{r: r, w: w, send: send, mark: []byte(rand.Text()), reached: make(chan struct{})}, nil
}

func (s *stream) forward() {
	defer close(s.reached)
	buffer := make([]byte, chunkSize)
	for {
		n, err := s.r.Read(buffer)
		if err != nil {
			return
		}
		before, after, marked := bytes.Cut(buffer[:n], s.mark)
		if data := append(before, after...); len(data) > 0 {
			s.send(data)
		}
		if marked {
			s.reached <- struct{}{}
		}
	}
}

// flush returns once all that was written has arrived.
func flush(stdout, stderr *stream) {
	stdout.flush()
	stderr.flush()
}

func (s *stream) flush() {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	_ = s.w.Sync() // waits until the pipe is empty, so that one read gets the whole mark
	if _, err := s.w.Write(s.mark); err == nil {
		<-s.reached
	}
}
