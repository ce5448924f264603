package rpc

import (
	"context"
	"errors"
	"time"
)

// Call has the peer's handler of that name serve request. Cancelling ctx cancels the handler's
// context, but a write that has begun ends only when the peer reads or the stream is closed.
// A handler's error arrives as its text.
func Call[Reply any](ctx context.Context, conn *Conn, name string, request any) (Reply, error) {
	var none Reply
	m, err := conn.roundTrip(ctx, name, request)
	if err != nil {
		return none, err
	}
	if m.Kind == kindReply {
		return decode[Reply](m.body)
	}
	text, err := decode[string](m.body)
	if err != nil {
		return none, err
	}
	return none, errors.New(text)
}

func (c *Conn) roundTrip(ctx context.Context, name string, request any) (message, error) {
	if err := ctx.Err(); err != nil {
		return message{}, err
	}
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.mu.Unlock()
	frame, err := encode(header{Kind: kindRequest, ID: id, Name: name}, request)
	if err != nil {
		return message{}, err
	}
	// The reply frees the slot, even if nobody waits for it: the peer counts the request until then.
	if err := c.acquire(ctx, c.slots); err != nil {
		return message{}, err
	}
	if err := c.acquire(ctx, c.writing); err != nil {
		<-c.slots
		return message{}, err
	}
	replies := make(chan message, 1)
	c.mu.Lock()
	c.awaited[id] = replies
	c.mu.Unlock()
	c.writeAndUnlock(frame)

	select {
	case m := <-replies:
		return m, nil
	case <-c.life.Done():
		if len(replies) > 0 {
			return <-replies, nil
		}
		return message{}, c.failure()
	case <-ctx.Done():
		go c.sendCancel(id)
	}
	if c.Grace > 0 {
		select {
		case m := <-replies:
			return m, nil
		case <-c.life.Done():
		case <-time.After(c.Grace):
		}
	}
	return message{}, ctx.Err()
}

func (c *Conn) sendCancel(id uint64) {
	frame, err := encode(header{Kind: kindCancel, ID: id}, struct{}{})
	if err == nil && c.acquire(context.Background(), c.writing) == nil {
		c.writeAndUnlock(frame)
	}
}
