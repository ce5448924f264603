package fs

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cjs/cjs/internal/files"
)

// watchedTree remembers what a watcher last saw, since an invalidation does not say what happened to its path.
type watchedTree struct {
	volume    *volume
	root      string // a real path
	name      string // the root's, as the script knows it
	recursive bool
	emit      func(kind, name string)

	top     watched
	started bool
	release func() // of the folder that holds a root that is a file
}

// watched is a name in the tree.
type watched struct {
	stamp
	children map[string]*watched // nil unless it is a folder whose content is watched
	release  func()
}

// stamp is a copy, because MemMapFs's FileInfo changes with its file.
type stamp struct {
	exists                  bool
	mode                    fs.FileMode
	inode                   uint64
	size, modified, changed int64
}

func stampOf(info fs.FileInfo) stamp {
	node, _ := inodeOf(info)
	if info.IsDir() {
		return stamp{exists: true, mode: info.Mode() | fs.ModeDir, inode: node.number}
	}
	return stamp{true, info.Mode(), node.number, info.Size(), info.ModTime().UnixNano(), node.changed.UnixNano()}
}

func (t *watchedTree) start() error {
	err := t.compare(&t.top, t.root, 0)
	if watch := t.volume.realm.WatchFolder; err == nil && watch != nil && !t.top.mode.IsDir() {
		t.release, err = watch(path.Dir(t.root))
	}
	t.started = true
	return err
}

func (t *watchedTree) close() {
	t.started = false
	t.drop(&t.top, t.root)
	if t.release != nil {
		t.release()
		t.release = nil
	}
}

// update reports what became of a path that invalidations have named so many times.
func (t *watchedTree) update(name string, times int) error {
	if name == t.root {
		return t.compare(&t.top, name, times)
	}
	parent, dir := &t.top, t.root
	for step := range strings.SplitSeq(strings.TrimPrefix(name[len(dir):], "/"), "/") {
		if parent.children == nil {
			break
		}
		child := parent.children[step]
		if path.Join(dir, step) == name {
			return t.compareChild(parent, dir, step, times)
		}
		if child == nil {
			return t.compareChild(parent, dir, step, 0)
		}
		parent, dir = child, path.Join(dir, step)
	}
	return nil
}

func (t *watchedTree) compareChild(parent *watched, dir, name string, times int) error {
	if parent.children[name] == nil {
		parent.children[name] = &watched{}
	}
	child := parent.children[name]
	err := t.compare(child, path.Join(dir, name), times)
	if !child.exists {
		delete(parent.children, name)
	}
	return err
}

func (t *watchedTree) compare(w *watched, name string, times int) error {
	t.volume.realm.StopIfCancelled()
	var now stamp
	if info, err := t.volume.info(name, noFollow); err == nil {
		now = stampOf(info)
	} else if !t.isOutOfSight(name, err) {
		return err
	}
	switch {
	case now.exists != w.exists || now.inode != w.inode || now.mode.Type() != w.mode.Type():
		written := !w.exists && times > 1 && now.size > 0 // a file that was moved here is named once
		t.drop(w, name)
		t.report("rename", name)
		if written {
			t.report("change", name)
		}
	case !now.exists && times > 0: // it came and went
		t.report("rename", name)
	case now != w.stamp, times > 0 && !now.mode.IsDir(): // clocks are too coarse to show every write
		t.report("change", name)
	}
	if w.stamp = now; !now.mode.IsDir() || !t.recursive && name != t.root {
		return nil
	}
	if err := t.compareContent(w, name); err != nil && !t.isOutOfSight(name, err) {
		return err
	}
	return nil
}

func (t *watchedTree) isOutOfSight(name string, err error) bool {
	return files.IsAbsent(err) || name != t.root && errnoOf(err) == errDenied
}

func (t *watchedTree) compareContent(w *watched, dir string) error {
	// Before the listing, so that nothing falls between the two.
	if watch := t.volume.realm.WatchFolder; watch != nil {
		release, err := watch(dir)
		if err != nil {
			return err
		}
		if w.release != nil {
			w.release()
		}
		w.release = release
	}
	folder, err := t.volume.Fs.Open(t.volume.Native(dir))
	if err != nil {
		return err
	}
	names, err := folder.Readdirnames(-1)
	_ = folder.Close() // it was only read
	if err != nil {
		return err
	}
	if w.children == nil {
		w.children = map[string]*watched{}
	}
	names = slices.AppendSeq(names, maps.Keys(w.children))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if err := t.compareChild(w, dir, name, 0); err != nil {
			return err
		}
	}
	return nil
}

// drop reports the loss of a folder's content, and stops watching it.
func (t *watchedTree) drop(w *watched, dir string) {
	for _, name := range slices.Sorted(maps.Keys(w.children)) {
		t.drop(w.children[name], path.Join(dir, name))
		t.report("rename", path.Join(dir, name))
	}
	if w.release != nil {
		w.release()
	}
	w.children, w.release = nil, nil
}

func (t *watchedTree) report(kind, name string) {
	switch {
	case !t.started:
	case name != t.root:
		t.emit(kind, strings.TrimPrefix(name[len(t.root):], "/"))
	case t.recursive && t.top.mode.IsDir():
		t.emit(kind, "")
	default:
		t.emit(kind, t.name)
	}
}
