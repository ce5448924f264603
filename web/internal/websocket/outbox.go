package websocket

import (
	"context"
	"iter"
	"sync"
)

// An outbox is a queue that never blocks the script, which watches bufferedAmount instead.
type outbox struct {
	mutex  sync.Mutex
	queued []frame
	filled chan struct{}
}

func newOutbox() *outbox { return &outbox{filled: make(chan struct{}, 1)} }

func (o *outbox) add(f frame) {
	o.mutex.Lock()
	o.queued = append(o.queued, f)
	o.mutex.Unlock()
	select {
	case o.filled <- struct{}{}:
	default:
	}
}

func (o *outbox) take() (frames []frame) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	frames, o.queued = o.queued, nil
	return frames
}

// frames yields what is added, in order, until ctx ends.
func (o *outbox) frames(ctx context.Context) iter.Seq[frame] {
	return func(yield func(frame) bool) {
		for {
			select {
			case <-ctx.Done():
				return
			case <-o.filled:
			}
			for _, f := range o.take() {
				if !yield(f) {
					return
				}
			}
		}
	}
}
