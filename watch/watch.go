// Package watch reloads a folder as it changes, by calling [cjs.Registry.Invalidate].
//
// It watches the folder and all below it, node_modules included, and follows no link inside it.
// Changes that come together are reported together, after 50 ms of quiet or at most a second.
// It stands on fsnotify and shares its limits: network filesystems report nothing,
// Linux needs an inotify watch for each folder, and macOS a descriptor for each file.
package watch

import (
	"context"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/cjs/cjs"
)

const (
	quiet       = 50 * time.Millisecond
	longestWait = time.Second // or a log that is always written would put off every reload
)

// Config says who hears of changes. Its functions are called one at a time, and must not call [Watcher.Close].
type Config struct {
	// Registries are invalidated. Each may show any part of the folder, through afero.OsFs, mount.Dir or os.DirFS, under
	// mount.Join and afero's own wrappers. Any other filesystem hides the host's paths: call Invalidate() from OnReload.
	Registries []*cjs.Registry
	// OnReload, if set, is then given the same paths: absolute, sorted, and as the host writes them.
	// There are none if anything may have changed, as when there were too many to keep.
	OnReload func(paths []string)
	// OnError is told when changes may go unseen, as in a new folder that cannot be watched.
	// The Watcher carries on. Nil writes to the standard logger.
	OnError func(error)
}

// A Watcher watches one folder until it is closed.
type Watcher struct {
	config  Config
	tree    *tree
	inbox   *inbox
	stop    context.CancelFunc
	running sync.WaitGroup
}

// Dir watches the host's folder at path. Every change after it returns is seen, so call it before loading.
// It fails if any folder below path cannot be watched.
func Dir(path string, config Config) (*Watcher, error) {
	tree, err := newTree(path)
	if err != nil {
		return nil, fmt.Errorf("watch: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	w := &Watcher{config: config, tree: tree, inbox: newInbox(), stop: stop}
	w.running.Go(func() { w.inbox.collect(tree) })
	if err := tree.start(ctx); err != nil {
		_ = w.Close() // the first error says more
		return nil, fmt.Errorf("watch: %w", err)
	}
	w.running.Go(func() { w.run(ctx) })
	return w, nil
}

// Close stops watching, and returns once the Watcher's goroutines and calls have ended.
func (w *Watcher) Close() error {
	w.stop()
	err := w.tree.events.Close()
	w.running.Wait()
	return err
}

func (w *Watcher) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.inbox.arrived:
		}
		burst := w.gather(ctx)
		if ctx.Err() != nil {
			return
		}
		if burst.all || len(burst.paths) > 0 {
			w.reload(burst.sorted())
		}
		for _, err := range burst.errors {
			w.report(fmt.Errorf("watch: %w", err))
		}
	}
}

// gather waits for a burst to end. New folders are watched before it returns, so what was
// written in them earlier is covered by the reload that follows, and the rest by an event.
func (w *Watcher) gather(ctx context.Context) changes {
	var burst changes
	deadline := time.Now().Add(longestWait)
	for {
		select {
		case <-ctx.Done():
			return burst
		case <-time.After(quiet):
		}
		latest := w.inbox.take()
		if latest.empty() {
			return burst
		}
		burst.merge(latest)
		burst.merge(w.tree.follow(ctx, latest))
		if time.Now().After(deadline) {
			return burst
		}
	}
}

func (w *Watcher) reload(paths []string) {
	spellings := w.tree.withRealPaths(paths)
	for _, registry := range w.config.Registries {
		registry.Invalidate(spellings...)
	}
	if w.config.OnReload != nil {
		w.config.OnReload(paths)
	}
}

func (w *Watcher) report(err error) {
	if w.config.OnError == nil {
		log.Print(err)
		return
	}
	w.config.OnError(err)
}
