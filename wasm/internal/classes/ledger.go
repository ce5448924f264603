package classes

import (
	"context"
	"runtime"
	"sync"
	"weak"

	"github.com/tetratelabs/wazero/api"
)

// A ledger has what a runtime holds of wazero's, which keeps an instance until it is closed. Nothing in it leads
// to a script's values, so they can be collected. The collector's goroutine uses it too.
type ledger struct {
	mutex    sync.Mutex
	room     int64 // what is left of the memory limit
	holdings map[*holding]weak.Pointer[instance]
}

// A holding is what must be given back for one instance.
type holding struct {
	closers []api.Closer
	bytes   int64
}

// open returns a holding that is released when owner is collected.
func (l *ledger) open(owner *instance) *holding {
	h := new(holding)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.holdings[h] = weak.Make(owner)
	runtime.AddCleanup(owner, l.release, h)
	return h
}

func (l *ledger) add(h *holding, closer api.Closer) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	h.closers = append(h.closers, closer)
}

func (l *ledger) release(h *holding) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, closer := range h.closers {
		_ = closer.Close(context.Background()) // It has no files, so this cannot fail.
	}
	l.room += h.bytes
	*h = holding{}
	delete(l.holdings, h)
}

// sweep releases what was collected, and returns the other instances.
func (l *ledger) sweep() (live []*instance) {
	var dead []*holding
	l.mutex.Lock()
	for h, owner := range l.holdings {
		if in := owner.Value(); in != nil {
			live = append(live, in)
		} else {
			dead = append(dead, h)
		}
	}
	l.mutex.Unlock()
	for _, h := range dead {
		l.release(h)
	}
	return live
}

// reserve counts bytes against the limit. Memories that no script can reach make way first.
func (l *ledger) reserve(h *holding, bytes int64) bool {
	taken, hopeful := l.take(h, bytes)
	if !taken && hopeful {
		runtime.GC()
		l.sweep()
		taken, _ = l.take(h, bytes)
	}
	return taken
}

// take reports whether there was room, or else whether there would be without the other memories.
func (l *ledger) take(h *holding, bytes int64) (taken, hopeful bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if bytes <= l.room {
		l.room -= bytes
		h.bytes += bytes
		return true, false
	}
	for other := range l.holdings {
		if other != h {
			bytes -= other.bytes
		}
	}
	return false, bytes <= l.room
}
