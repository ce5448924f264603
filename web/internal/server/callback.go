package server

import (
	"sync/atomic"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// A callback is a script's function that takes an error or null. The exchange keeps the loop alive for it.
type callback struct {
	realm *realm.Realm
	call  goja.Callable
	post  func(func() error) bool
}

// newCallback returns nil if function was left out.
func newCallback(r *realm.Realm, function goja.Value) *callback {
	if ecma.IsNullish(function) {
		return nil
	}
	return &callback{realm: r, call: r.Function(function), post: r.Loop.BindPost()}
}

func (c *callback) run(failure error) error {
	_, err := c.call(goja.Undefined(), wire.Error(c.realm, failure))
	return err
}

// settle has the loop call the function. Any goroutine may call it, and on nil.
func (c *callback) settle(failure error) {
	if c != nil {
		c.post(func() error { return c.run(failure) })
	}
}

// longestReservation is ample for a write that the socket's buffer has room for.
const longestReservation = 20 * time.Millisecond

// reserve takes the function's place in the loop's queue ahead of a write. So 'finish' comes after the bytes have left,
// and yet before a client on the same loop gets them, as on Node. A slow write loses its place.
func (c *callback) reserve() (settle func(error)) {
	var claimed atomic.Bool
	result := make(chan error, 1)
	c.post(func() error {
		select {
		case failure := <-result:
			return c.run(failure)
		case <-time.After(longestReservation):
			if claimed.CompareAndSwap(false, true) {
				return nil
			}
			return c.run(<-result)
		}
	})
	return func(failure error) {
		if claimed.CompareAndSwap(false, true) {
			result <- failure
		} else {
			c.settle(failure)
		}
	}
}
