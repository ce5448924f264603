package cjs

import (
	"context"
	"path"
	"runtime"
	"sync"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/seam"
)

// WithoutPrefetch stops the Registry from reading and compiling a file's dependencies on spare
// cores while that file runs. Use it where reads are costly, since a load that fails may have read a
// few files in vain, or where the filesystem must not be read from several goroutines.
// [WithPolicy] and [WithTrace] also turn prefetching off.
func WithoutPrefetch() Option {
	return registryOption{apply: func(c *registryConfig) { c.noPrefetch = true }}
}

// prefetcher warms the Registry for one call from Go. It follows only requests that are certain
// to be made, runs nothing and reports nothing.
type prefetcher struct {
	registry *Registry
	resolver resolver
	config   loaderConfig
	ctx      context.Context
	stop     context.CancelFunc
	workers  sync.WaitGroup

	mu      sync.Mutex
	pending []fscache.Request
	claimed map[string]bool // files, and whether a worker read them
	left    bool            // the call has returned, without waiting for the workers that remain
}

// prefetch starts on the dependencies of a file that has just been compiled.
func (l *Loader) prefetch(filename string, compiled *seam.Unit) {
	r := l.registry
	// Asking a policy ahead of time would be visible, and not asking would go against it.
	if r.noPrefetch || r.trace != nil || len(l.policies) > 0 || len(l.calls.contexts) == 0 || !path.IsAbs(filename) || runtime.GOMAXPROCS(0) == 1 {
		return
	}
	if l.prefetcher == nil {
		l.prefetcher = &prefetcher{registry: r, resolver: l.resolver, config: l.loaderConfig, claimed: map[string]bool{}}
		l.prefetcher.ctx, l.prefetcher.stop = context.WithCancel(l.calls.contexts[0])
	}
	l.prefetcher.claim(filename, false)
	l.prefetcher.add(filename, compiled)
}

func (p *prefetcher) add(filename string, compiled *seam.Unit) {
	p.mu.Lock()
	defer p.mu.Unlock()
	dir := files.DirOf(filename)
	if compiled.Module != nil {
		for _, request := range compiled.Module.Requests {
			p.pending = append(p.pending, fscache.Request{Dir: dir, Specifier: request.Specifier, Import: true})
		}
	} else if compiled.Script != nil {
		for _, request := range compiled.Script.Requires {
			p.pending = append(p.pending, fscache.Request{Dir: dir, Specifier: request})
		}
	}
	// The Registry's runtimes share the spare cores between them.
	busy := &p.registry.prefetching
	for range p.pending {
		if int(busy.Add(1)) >= runtime.GOMAXPROCS(0) {
			busy.Add(-1)
			return
		}
		p.workers.Go(func() {
			defer busy.Add(-1)
			for request, ok := p.next(); ok; request, ok = p.next() {
				p.fetch(request)
			}
		})
	}
}

// next takes the last request, since the loader starts with the first and should not have to wait.
func (p *prefetcher) next() (request fscache.Request, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.pending) - 1
	if last < 0 || p.ctx.Err() != nil {
		return request, false
	}
	request, p.pending = p.pending[last], p.pending[:last]
	return request, true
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

// fetch drops errors and panics: whatever fails here fails again, and is reported, when the loader gets to it.
func (p *prefetcher) fetch(request fscache.Request) {
	defer func() { _ = recover() }()
	if request.Specifier == "" || p.config.isBuiltin(request.Specifier) {
		return
	}
	types, cache := p.registry.fileTypes, p.resolver.cache
	found, err := p.resolver.resolve(p.ctx, request)
	if err != nil || found.Builtin || !types.typeOf(found.Filename).isCode() || types.handlerOf(found.Filename).byHost || !p.claim(found.Filename, true) {
		return
	}
	defer func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.left {
			p.forget(found.Filename)
		}
	}()
	declared, _, err := types.formatOf(p.ctx, cache, found.Filename)
	if err != nil {
		return
	}
	content, err := cache.Source(p.ctx, found.Filename)
	if err != nil {
		return
	}
	source := seam.Source{Filename: found.Filename, Text: content.Text, Format: declared}
	if compiled, _, err := p.registry.programs.Shared(p.ctx, source, content.Digest); err == nil {
		p.add(found.Filename, compiled)
	}
}

func (p *prefetcher) forget(filename string) {
	p.resolver.cache.ForgetSource(filename)
	p.resolver.cache.ForgetScope(files.DirOf(filename))
}

// stopPrefetch waits for the workers until ctx ends. The Registry trusts only files that loaded, so it must forget the others.
func (l *Loader) stopPrefetch(ctx context.Context) {
	p := l.prefetcher
	if p == nil {
		return
	}
	l.prefetcher = nil
	p.stop()
	idle := make(chan struct{})
	go func() {
		p.workers.Wait()
		close(idle)
	}()
	select {
	case <-idle:
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left = true
	for filename, read := range p.claimed {
		if rec := l.files.records[filename]; read && (rec == nil || rec.source == nil || rec.failed) {
			p.forget(filename)
		}
	}
}
