package handler

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/web/internal/server"
	"github.com/cjs/cjs/web/internal/wire"
)

const (
	loadTimeout = time.Minute
	// How long work that outlives the last response may keep a runtime, and how long if others wait for the pool.
	leftoverGrace, contendedGrace = 30 * time.Second, time.Second
)

// A worker is one use of the pool, which lasts while it has requests.
type worker struct {
	handler *Handler
	ctx     context.Context
	stop    context.CancelCauseFunc

	// These are under the Handler's mu.
	realm    *realm.Realm // nil until the module is loaded
	queue    []*flight    // not yet admitted, so another worker can have them
	flights  map[*flight]struct{}
	acquired bool // the pool has lent it a runtime
	draining bool
	stalled  bool // in a long turn

	// These are for the runtime's goroutine, but that a flight uses target.
	lease     seam.Lease
	entry     goja.Callable // (exchange, report)
	frames    *frames
	target    *server.Target
	prepaid   bool   // the pool has counted a request that is yet to be admitted
	release   func() // of the hold that keeps the loop turning for the flights
	idleSince time.Time
	finished  bool
}

func (w *worker) run() {
	defer w.stop(nil)
	h := w.handler
	err := h.Pool.Use(seam.WithLease(w.ctx, &w.lease), w.use)
	h.mu.Lock()
	served := w.realm != nil
	h.dismiss(w, err)
	h.mu.Unlock()
	if served && err != nil { // a write was lost
		h.Report(nil, err)
	}
}

func (w *worker) use(loader *cjs.Loader) error {
	r, h := realm.Of(loader), w.handler
	h.mu.Lock()
	abandoned := w.draining
	w.acquired = true
	h.mu.Unlock()
	if abandoned {
		return nil
	}
	if r == nil || wire.Of(r).Open == nil {
		return seam.Of(loader).Node().Error(fault.New(fault.Error, "ERR_INVALID_STATE", "web.Handler needs web.Enable in each runtime").
			Hinting("Call node.Enable and then web.Enable in the pool's Prepare."))
	}
	go w.watch(r.Loop, w.lease)
	if err := w.loadModule(r); err != nil {
		if errors.Is(context.Cause(w.ctx), errClosing) {
			return errClosing
		}
		return err
	}
	defer w.frames.route()()

	h.mu.Lock()
	if h.terms == nil {
		w.turnAway(1, nil) // they gathered here before the pool's size was known
	}
	w.realm, w.prepaid, h.terms = r, true, w.lease
	h.mu.Unlock()

	for !w.supervise() {
		err := r.Loop.Run(w.ctx, w.supervise)
		if err == nil {
			continue
		}
		culprit := w.frames.flightOf(r.Loop.Culprit)
		if loader.Interrupted() || w.ctx.Err() != nil || r.Loop.Stopped() != nil {
			r.Loop.Hold() // so that the pool never lends it again
			w.crash(culprit, err)
			break
		}
		w.charge(culprit, err)
	}
	return nil
}

func (w *worker) loadModule(r *realm.Realm) error {
	ctx, cancel := context.WithTimeout(w.ctx, loadTimeout)
	defer cancel()
	exports, err := w.lease.Load(ctx, w.handler.Module)
	if err != nil {
		return err
	}
	return r.Loader.Do(ctx, func() error {
		script := r.Require("web:handler/index.js").ToObject(r.VM)
		w.frames, w.target = newFrames(r, script), server.NewTarget(r)
		entry, err := r.Function(script.Get("entryOf"))(goja.Undefined(), exports, r.VM.ToValue(w.handler.Module))
		w.entry, _ = goja.AssertFunction(entry)
		return err
	})
}

// supervise runs between the loop's callbacks. It admits the requests that wait, and reports whether the use is over.
func (w *worker) supervise() bool {
	if w.finished {
		return true
	}
	h, loop := w.handler, w.realm.Loop
	h.mu.Lock()
	defer h.mu.Unlock()
	w.admit()
	if len(w.flights) > 0 {
		if w.release == nil {
			w.release, w.idleSince = loop.Hold(), time.Time{}
		}
		return false
	}
	if w.release != nil {
		w.release()
		w.release = nil
	}
	if w.finished = !loop.Busy() || w.outOfGrace(); w.finished {
		h.dismiss(w, nil)
	}
	return w.finished
}

func (w *worker) admit() {
	h := w.handler
	for ; len(w.queue) > 0; w.prepaid = false {
		// Other users of the pool get every runtime but the last.
		if !w.prepaid && (w.wanted() && h.running() > 1 || !w.lease.Admit()) {
			w.lease.Vacate()
			h.dismiss(w, nil)
			break
		}
		f := w.queue[0]
		w.queue[0], w.queue = nil, w.queue[1:]
		w.flights[f] = struct{}{}
		f.verdict <- verdict{admitted: true}
	}
	w.prepaid = false
}

func (w *worker) wanted() bool {
	_, free := w.lease.Room()
	return free < 0
}

func (w *worker) outOfGrace() bool {
	if w.idleSince.IsZero() {
		w.idleSince = time.Now()
	}
	idle := time.Since(w.idleSince)
	return idle > leftoverGrace || idle > contendedGrace && w.wanted()
}

// charge reports an error, and fails the request that it belongs to, which may be nil.
func (w *worker) charge(culprit *flight, err error) {
	if culprit == nil {
		w.handler.Report(nil, err)
		return
	}
	w.handler.Report(culprit.request, err)
	culprit.cancel(errFailed)
}

// crash ends every flight of a runtime that cannot go on.
func (w *worker) crash(culprit *flight, err error) {
	h := w.handler
	h.mu.Lock()
	h.dismiss(w, nil)
	h.mu.Unlock()
	if !errors.Is(err, errClosing) {
		w.charge(culprit, err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for f := range w.flights {
		f.cancel(nil)
	}
}

// withdraw takes back a request whose client has left. It reports false if that has its verdict.
func (w *worker) withdraw(f *flight) bool {
	h := w.handler
	h.mu.Lock()
	defer h.mu.Unlock()
	at := slices.Index(w.queue, f)
	if at < 0 {
		return false
	}
	if w.queue = slices.Delete(w.queue, at, at+1); len(w.queue) == 0 && !w.acquired {
		h.dismiss(w, nil)
		w.stop(nil)
	}
	return true
}

// land notes that a flight is over.
func (w *worker) land(f *flight) {
	w.handler.mu.Lock()
	defer w.handler.mu.Unlock()
	if delete(w.flights, f); len(w.flights) == 0 {
		w.wake()
	}
}

// The methods below need the Handler's mu.

func (w *worker) load() int { return len(w.queue) + len(w.flights) }

func (w *worker) lighterThan(other *worker) bool {
	if w.stalled != other.stalled {
		return other.stalled
	}
	return w.load() < other.load()
}

func (w *worker) wake() {
	if w.realm != nil {
		w.realm.Loop.Wake()
	}
}

// turnAway answers the requests that wait, but for the first few, with err. If that is nil they ask again.
func (w *worker) turnAway(kept int, err error) {
	kept = min(kept, len(w.queue))
	for _, f := range w.queue[kept:] {
		f.verdict <- verdict{err: err}
	}
	w.queue = slices.Delete(w.queue, kept, len(w.queue))
}
