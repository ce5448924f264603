// Package handler serves a script's module from a pool. A Handler spreads requests over workers, each of which
// is one use of the pool and has many flights.
package handler

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/pool"
)

// Config is what web.Handler was given.
type Config struct {
	Pool        *pool.Pool
	Module      string
	LongestTurn time.Duration // zero is no limit
	Report      func(*http.Request, error)
}

// Handler is safe for concurrent use.
type Handler struct {
	Config

	mu      sync.Mutex
	workers []*worker  // those that take requests
	terms   seam.Lease // the latest, for what it tells of the pool; nil when there are no workers
}

// ServeHTTP implements [http.Handler].
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	f := newFlight(r)
	defer f.cancel(nil)
	for {
		chosen := h.enqueue(f)
		var answer verdict
		select {
		case answer = <-f.verdict:
		case <-r.Context().Done():
			if chosen.withdraw(f) {
				refuse(w, http.StatusServiceUnavailable)
				return
			}
			answer = <-f.verdict
		}
		switch {
		case answer.admitted:
			defer chosen.land(f)
			f.serve(chosen, w)
			return
		case errors.Is(answer.err, pool.ErrClosed):
			refuse(w, http.StatusServiceUnavailable)
			return
		case answer.err != nil:
			h.Report(r, answer.err)
			refuse(w, http.StatusInternalServerError)
			return
		}
	}
}

// A verdict is a worker's answer to a request that waits. The zero value says to ask another.
type verdict struct {
	admitted bool
	err      error
}

func refuse(w http.ResponseWriter, status int) { http.Error(w, http.StatusText(status), status) }

// enqueue hands f to the worker with the least to do, or to a new one if that has work and the pool has room.
func (h *Handler) enqueue(f *flight) *worker {
	h.mu.Lock()
	defer h.mu.Unlock()
	var chosen *worker
	for _, w := range h.workers {
		if chosen == nil || w.lighterThan(chosen) {
			chosen = w
		}
	}
	if chosen == nil || (chosen.load() > 0 || chosen.stalled) && h.mayGrow() {
		chosen = &worker{handler: h, flights: map[*flight]struct{}{}}
		chosen.ctx, chosen.stop = context.WithCancelCause(context.Background())
		h.workers = append(h.workers, chosen)
		go chosen.run()
	}
	chosen.queue = append(chosen.queue, f)
	chosen.wake()
	return chosen
}

// The methods below need h.mu.

func (h *Handler) mayGrow() bool {
	if h.terms == nil {
		return false
	}
	size, free := h.terms.Room()
	return h.terms.Fresh() || free > 0 && len(h.workers) < size
}

// dismiss gives w no more requests, and answers those that wait for it.
func (h *Handler) dismiss(w *worker, err error) {
	w.draining = true
	if h.workers = slices.DeleteFunc(h.workers, func(other *worker) bool { return other == w }); len(h.workers) == 0 {
		h.terms = nil
	}
	w.turnAway(0, err)
}

// running counts the workers that have a runtime.
func (h *Handler) running() (count int) {
	for _, w := range h.workers {
		if w.realm != nil {
			count++
		}
	}
	return count
}
