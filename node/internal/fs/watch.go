package fs

import (
	"path"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
)

// watchers are those that a runtime has open.
type watchers struct {
	volume *volume
	open   map[*watcher]struct{}
}

func newWatchers(v *volume) *watchers {
	all := &watchers{volume: v, open: map[*watcher]struct{}{}}
	v.realm.OnClose(func() {
		for w := range all.open {
			w.close()
		}
	})
	return all
}

// A watcher makes the events of fs.watch from the Registry's invalidations.
type watcher struct {
	all      *watchers
	tree     *watchedTree
	post     func(func() error) bool
	listener goja.Callable
	unlisten func()
	unhold   func() // nil unless it keeps the loop alive

	mu      sync.Mutex // invalidations come on any goroutine
	notices []*notice
	byPath  map[string]*notice
}

// A notice says that a path was invalidated.
type notice struct {
	path  string
	times int
	after string // the path before it in its invalidation, which may be a link that leads to it
}

// maxNotices bounds what waits for an idle loop. Beyond it, the whole tree is compared.
const maxNotices = 16384

// start takes a path, whether to watch all below it, and a listener for an event's type and name.
// The type "error" comes with an error's code. It returns the functions close and hold.
func (all *watchers) start(a arguments) (goja.Value, error) {
	v, r := all.volume, all.volume.realm
	root, err := v.realPath(a.text(0))
	if err != nil {
		return nil, err
	}
	w := &watcher{all: all, post: r.Loop.BindPost(), listener: r.Function(a.Argument(2))}
	w.tree = &watchedTree{volume: v, root: root, name: path.Base(a.text(0)), recursive: a.flag(1), emit: w.emit}
	w.unlisten = r.Host.History().Listen(w.note)
	all.open[w] = struct{}{}
	if err := w.tree.start(); err != nil {
		w.close()
		return nil, err
	}
	return r.VM.NewArray(w.close, w.hold), nil
}

func (w *watcher) hold(held bool) {
	if w.unhold != nil {
		w.unhold()
		w.unhold = nil
	}
	if held && w.isOpen() {
		w.unhold = w.all.volume.realm.Loop.Hold()
	}
}

func (w *watcher) isOpen() bool {
	_, open := w.all.open[w]
	return open
}

func (w *watcher) close() {
	delete(w.all.open, w)
	w.unlisten()
	w.hold(false)
	w.tree.close()
}

func (w *watcher) note(changed fscache.Invalidation) {
	if changed.ByScript && w.all.volume.realm.WatchFolder != nil {
		return // the disk reports it too
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	root, before := w.tree.root, ""
	for _, name := range changed.Changes {
		switch {
		case name == before:
		case files.Within(name, root) && len(w.notices) < maxNotices:
			w.add(name, before).times++
		case files.Within(name, root), files.Within(root, name):
			w.add(root, before)
		}
		before = name
	}
}

func (w *watcher) add(name, after string) *notice {
	if w.notices == nil {
		w.byPath = map[string]*notice{}
		w.post(w.examine)
	}
	if w.byPath[name] == nil {
		w.byPath[name] = &notice{path: name, after: after}
		w.notices = append(w.notices, w.byPath[name])
	}
	return w.byPath[name]
}

func (w *watcher) examine() error {
	w.mu.Lock()
	notices := w.notices
	w.notices, w.byPath = nil, nil
	w.mu.Unlock()
	for _, n := range notices {
		if !w.isOpen() {
			break
		}
		if n.after != "" {
			if info, err := w.all.volume.info(n.after, noFollow); err == nil && (entry{info: info}).isLink() {
				n.times = 0 // perhaps only the link changed
			}
		}
		if err := w.tree.update(n.path, n.times); err != nil {
			w.emit("error", string(errnoOf(err)))
		}
	}
	return nil
}

// emit gives each event a task of its own, so that promise jobs run between two.
func (w *watcher) emit(kind, name string) {
	w.post(func() error {
		if !w.isOpen() {
			return nil
		}
		vm := w.all.volume.realm.VM
		_, err := w.listener(goja.Undefined(), vm.ToValue(kind), vm.ToValue(name))
		return err
	})
}
