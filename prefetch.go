package cjs

import (
	"context"
	"path"
	"runtime"
	"sync"

	"github.com/cjs/cjs/internal/seam"
)

// WithoutPrefetch stops the Registry from reading and compiling a file's dependencies on spare
// cores while that file runs. Use it where reads are costly: a load that fails may have read a
// few files in vain. [WithPolicy] and [WithTrace] also turn prefetching off.
func WithoutPrefetch() Option {
	return registryOption{apply: func(r *Registry) { r.noPrefetch = true }}
}

// prefetcher warms the Registry for one call from Go. It follows only requests that are certain
// to be made, runs nothing, reports nothing, and is gone when that call returns.
type prefetcher struct {
	loader  *Loader // only for what is immutable
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu      sync.Mutex
	pending []question
	claimed map[string]bool // files, and whether a worker read them
}

// prefetch starts on the dependencies of a file that has just been compiled.
func (l *Loader) prefetch(filename string, compiled *seam.Unit) {
	r := l.registry
	// Asking a policy ahead of time would be visible, and not asking would go against it.
	if r.noPrefetch || r.trace != nil || len(l.policies) > 0 || len(l.contexts) == 0 || !path.IsAbs(filename) || runtime.GOMAXPROCS(0) == 1 {
		return
	}
	if l.prefetcher == nil {
		l.prefetcher = &prefetcher{loader: l, claimed: map[string]bool{}}
		l.prefetcher.ctx, l.prefetcher.stop = context.WithCancel(l.contexts[0])
	}
	l.prefetcher.claim(filename, false)
	l.prefetcher.add(filename, compiled)
}

func (p *prefetcher) add(filename string, compiled *seam.Unit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	dir := dirOf(filename)
	if compiled.Module != nil {
		for _, request := range compiled.Module.Requests {
			p.pending = append(p.pending, question{dir: dir, request: request.Specifier, importing: true})
		}
	} else if compiled.Script != nil {
		for _, request := range compiled.Script.Requires {
			p.pending = append(p.pending, question{dir: dir, request: request})
		}
	}
	// The Registry's runtimes share the spare cores between them.
	busy := &p.loader.registry.prefetching
	for range p.pending {
		if int(busy.Add(1)) >= runtime.GOMAXPROCS(0) {
			busy.Add(-1)
			return
		}
		p.workers.Go(func() {
			defer busy.Add(-1)
			for asked, ok := p.next(); ok; asked, ok = p.next() {
				// Whatever fails here fails again, and is reported, when the loader gets to it.
				_ = recovering(func() error { return p.fetch(asked) })
			}
		})
	}
}

// next takes the last request, since the loader starts with the first and should not have to wait.
func (p *prefetcher) next() (asked question, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.pending) - 1
	if last < 0 || p.ctx.Err() != nil {
		return asked, false
	}
	asked, p.pending = p.pending[last], p.pending[:last]
	return asked, true
}

func (p *prefetcher) claim(filename string, reading bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, taken := p.claimed[filename]
	if !taken {
		p.claimed[filename] = reading
	}
	return !taken
}

func (p *prefetcher) fetch(asked question) error {
	r, known := p.loader.registry, p.loader.facts
	if asked.request == "" || p.loader.isBuiltin(asked.request) {
		return nil
	}
	found, err := r.resolve(p.ctx, known, asked)
	if err != nil || found.builtin || !r.isCode(found.filename) || !p.claim(found.filename, true) {
		return err
	}
	declared, _, err := r.formatOf(p.ctx, known, found.filename)
	if err != nil {
		return err
	}
	content, err := r.source(p.ctx, known, found.filename)
	if err != nil {
		return err
	}
	compiled, _, err := r.compile(p.ctx, seam.Source{Filename: found.filename, Text: content.text, Format: declared}, content.digest)
	if err == nil {
		p.add(found.filename, compiled)
	}
	return err
}

// isCode reports whether the loader itself would compile a file.
func (r *Registry) isCode(filename string) bool {
	switch path.Ext(filename) {
	case ".js", ".cjs", ".mjs", ".ts", ".cts", ".mts", ".tsx", ".jsx":
		return !r.isHostType(filename)
	}
	return false
}

// stopPrefetch waits for the workers. The Registry trusts only files that loaded, so it must forget the others.
func (l *Loader) stopPrefetch() {
	p := l.prefetcher
	if p == nil {
		return
	}
	l.prefetcher = nil
	p.stop()
	p.workers.Wait()
	for filename, read := range p.claimed {
		if rec := l.records[filename]; read && (rec == nil || rec.source == nil || rec.failed) {
			l.facts.sources.Delete(filename)
			l.facts.forgetScope(dirOf(filename))
		}
	}
}
