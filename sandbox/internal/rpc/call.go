package rpc

import (
	"context"
	"errors"
)

// An awaited is a request whose reply is still to come.
type awaited struct {
	replies chan message
	direct  bool
}

// Call has the peer's handler of that name serve request. Cancelling ctx cancels the handler's
// context, but a write that has begun ends only when the peer reads or the stream is closed.
// A handler's error arrives as its text.
func Call[Reply any](ctx context.Context, conn *Conn, name string, request any) (none Reply, err error) {
	replies := make(chan message, 1)
	id, err := conn.send(ctx, name, request, awaited{replies: replies})
	if err != nil {
		return none, err
	}
	select {
	case m := <-replies:
		return outcome[Reply](m, nil)
	case <-conn.life.Done():
		return outcome[Reply](lastWord(conn, replies))
	case <-ctx.Done():
		go conn.sendCancel(id, ctx.Err())
		return none, ctx.Err()
	}
}

// CallDirect is a faster Call that waits for the reply even after ctx has ended. To give up, close the stream.
func CallDirect[Reply any](ctx context.Context, conn *Conn, name string, request any) (none Reply, err error) {
	replies := make(chan message, 1)
	id, err := conn.send(ctx, name, request, awaited{replies: replies, direct: true})
	if err != nil {
		return none, err
	}
	defer context.AfterFunc(ctx, func() { conn.sendCancel(id, ctx.Err()) })()
	return outcome[Reply](receive(conn, replies))
}

func outcome[Reply any](m message, err error) (Reply, error) {
	var none Reply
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

func (c *Conn) send(ctx context.Context, name string, request any, call awaited) (id uint64, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	id = c.lastID.Add(1)
	frame, err := encode(header{Kind: kindRequest, ID: id, Name: name}, request)
	if err != nil {
		return 0, err
	}
	// The reply frees the slot, even if nobody waits for it: the peer counts the request until then.
	if err := c.acquire(ctx, c.slots); err != nil {
		return 0, err
	}
	if err := c.acquire(ctx, c.writing); err != nil {
		<-c.slots
		return 0, err
	}
	c.mu.Lock()
	c.awaited[id] = call
	c.mu.Unlock()
	if !call.direct {
		c.wantReader()
	}
	c.writeAndUnlock(frame)
	return id, nil
}

func (c *Conn) awaitsReplies() bool { return len(c.slots) > 0 }

func (c *Conn) sendCancel(id uint64, why error) {
	head := header{Kind: kindCancel, ID: id}
	if errors.Is(why, context.DeadlineExceeded) {
		head.Kind = kindTimeout
	}
	frame, err := encode(head, struct{}{})
	if err == nil && c.acquire(context.Background(), c.writing) == nil {
		c.writeAndUnlock(frame)
	}
}
