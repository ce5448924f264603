package sandbox

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/cjs/cjs/sandbox/internal/confine"
)

var errHungUp = fmt.Errorf("%w: it stopped listening", ErrProtocol)

// reap waits for a process that has nothing more to say, and records why it ended unless the parent ended it.
func (w *worker) reap(cmd *exec.Cmd, last *lastWords) {
	lingering := time.AfterFunc(exitTimeout, func() { w.end(errHungUp) })
	defer lingering.Stop()
	err := cmd.Wait()
	stderr := slices.Concat(last.head, last.tail)
	switch {
	case cmd.ProcessState == nil:
		w.end(fmt.Errorf("%w: %w", ErrCrashed, err))
	case bytes.Contains(stderr, []byte("fatal error: stack overflow")):
		w.end(fmt.Errorf("%w: stack overflow", ErrCrashed))
	case confine.OutOfMemory(cmd.ProcessState, stderr):
		w.end(fmt.Errorf("%w: %d bytes", ErrMemory, w.box.config.Memory))
	case len(stderr) > 0:
		line, _, _ := bytes.Cut(stderr, []byte("\n"))
		w.end(fmt.Errorf("%w: %s: %.200q", ErrCrashed, cmd.ProcessState, line))
	default:
		w.end(fmt.Errorf("%w: %s", ErrCrashed, cmd.ProcessState))
	}
}

// lastWords keeps both ends of what Go's runtime prints in a worker: the cause comes first, and the traceback may be long.
type lastWords struct{ head, tail []byte }

func (l *lastWords) Write(p []byte) (int, error) {
	const kept = 32 << 10
	n := min(len(p), kept-len(l.head))
	l.head = append(l.head, p[:n]...)
	l.tail = append(l.tail, p[n:]...)
	l.tail = l.tail[max(0, len(l.tail)-kept):]
	return len(p), nil
}
