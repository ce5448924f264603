package watch

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// mostPaths bounds a burst. A Registry compares each path with all that it knows, so past this it is quicker to forget.
const mostPaths = 1024

// changes is what has happened over some time.
type changes struct {
	paths  map[string]fsnotify.Op
	all    bool // paths were lost
	errors []error
}

func (c *changes) add(path string, op fsnotify.Op) {
	switch {
	case c.all:
	case c.paths == nil:
		c.paths = map[string]fsnotify.Op{path: op}
	default:
		if c.paths[path] |= op; len(c.paths) > mostPaths {
			c.addAll()
		}
	}
}

func (c *changes) addAll() { c.paths, c.all = nil, true }

func (c *changes) fail(err error) {
	if !slices.ContainsFunc(c.errors, func(known error) bool { return known.Error() == err.Error() }) {
		c.errors = append(c.errors, err)
	}
}

func (c *changes) merge(later changes) {
	if later.all {
		c.addAll()
	}
	for path, op := range later.paths {
		c.add(path, op)
	}
	for _, err := range later.errors {
		c.fail(err)
	}
}

func (c *changes) empty() bool { return !c.all && len(c.paths) == 0 && len(c.errors) == 0 }

func (c *changes) sorted() []string { return slices.Sorted(maps.Keys(c.paths)) }

// An inbox takes what fsnotify sends, and never makes it wait: fsnotify sends some errors under the lock that Add needs.
type inbox struct {
	arrived chan struct{}
	mu      sync.Mutex
	unread  changes
}

func newInbox() *inbox { return &inbox{arrived: make(chan struct{}, 1)} }

// collect returns when fsnotify is closed.
func (in *inbox) collect(from *tree) {
	for {
		select {
		case event, open := <-from.events.Events:
			if !open {
				return
			}
			if event.Op != fsnotify.Chmod && from.concerns(event) {
				in.put(func(c *changes) { c.add(event.Name, event.Op) })
			}
		case err, open := <-from.events.Errors:
			switch {
			case !open:
				return
			case errors.Is(err, syscall.EINVAL): // a folder was moved, and deleted before fsnotify let go of it
			case errors.Is(err, fsnotify.ErrEventOverflow):
				in.put((*changes).addAll)
			default:
				in.put(func(c *changes) { c.addAll(); c.fail(err) })
			}
		}
	}
}

func (in *inbox) put(note func(*changes)) {
	in.mu.Lock()
	defer in.mu.Unlock()
	note(&in.unread)
	select {
	case in.arrived <- struct{}{}:
	default:
	}
}

func (in *inbox) take() changes {
	in.mu.Lock()
	defer in.mu.Unlock()
	taken := in.unread
	in.unread = changes{}
	return taken
}
