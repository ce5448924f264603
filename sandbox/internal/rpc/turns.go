package rpc

import (
	"context"
	"errors"
	"io"
	"time"
)

// Passing a message between goroutines wakes a thread, which costs more than a small call. So there is a turn to read:
// CallDirect and Attend take it to read their own messages, and Serve has it whenever they leave it unused.

// Patience is how long the turn may lie unused, and so about how late a cancellation can be read.
// It grows while direct messages keep coming, since each look wakes a thread too.
const leastPatience, mostPatience = 2 * time.Millisecond, 12 * time.Millisecond

// Serve reads until the stream ends or a message is garbled, then fails all calls and cancels
// all handlers. It returns nil if the stream ended between messages.
func (c *Conn) Serve() error {
	for c.acquire(context.Background(), c.reading) == nil {
		for direct := false; c.life.Err() == nil && (!direct || c.awaitsReplies()); {
			direct = c.read()
		}
		<-c.reading
		c.standBy()
	}
	if err := context.Cause(c.life); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// standBy returns once a Call needs a reader, the direct messages pause, or c ends.
func (c *Conn) standBy() {
	patience := leastPatience
	timer := time.NewTimer(patience)
	defer timer.Stop()
	for c.lively.Store(true); c.lively.Swap(false); timer.Reset(patience) {
		select {
		case <-timer.C:
			patience = min(patience+time.Millisecond, mostPatience)
		case <-c.readerWanted:
			return
		case <-c.life.Done():
			return
		}
	}
}

func (c *Conn) wantReader() {
	select {
	case c.readerWanted <- struct{}{}:
	default:
	}
}

// receive waits for what read puts in inbox, and does the reading if it gets the turn. It fails once c has ended.
func receive[T any](c *Conn, inbox <-chan T) (T, error) {
	select {
	case item := <-inbox:
		return item, nil
	case c.reading <- struct{}{}:
		for len(inbox) == 0 && c.life.Err() == nil {
			c.read()
		}
		c.lively.Store(true)
		<-c.reading
	case <-c.life.Done():
	}
	return lastWord(c, inbox)
}

// lastWord returns what inbox holds, or else why c has ended.
func lastWord[T any](c *Conn, inbox <-chan T) (item T, err error) {
	select {
	case item = <-inbox:
		return item, nil
	default:
		return item, c.failure()
	}
}
