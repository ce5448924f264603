package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// replaced is the events after which a path may name something else.
const replaced = fsnotify.Create | fsnotify.Remove | fsnotify.Rename

// A tree keeps a watch on each folder below its root, since fsnotify is not recursive.
type tree struct {
	events  *fsnotify.Watcher
	root    string
	below   string // root, ending in a separator
	top     string // the highest folder watched: the root's parent, which sees the root replaced, or else the root
	folders map[string]bool
}

func newTree(path string) (*tree, error) {
	root, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: root, Err: syscall.ENOTDIR}
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	const separator = string(filepath.Separator)
	below := strings.TrimSuffix(root, separator) + separator
	return &tree{events: events, root: root, below: below, top: root, folders: map[string]bool{}}, nil
}

func (t *tree) start(ctx context.Context) error {
	// The host may have no right to the parent. Then follow reports the loss of the root.
	if parent := filepath.Dir(t.root); t.events.Add(parent) == nil {
		t.top = parent
	}
	var found changes
	t.watchMissing(ctx, &found)
	return errors.Join(found.errors...)
}

// concerns reports whether an event is about the root, what is in it, or the loss of its parent.
func (t *tree) concerns(event fsnotify.Event) bool {
	return strings.HasPrefix(event.Name, t.below) ||
		event.Op&replaced != 0 && (event.Name == t.root || event.Name == filepath.Dir(t.root))
}

// withRealPaths adds the other spelling of each path if a link leads to the root, as a Registry may know only that.
func (t *tree) withRealPaths(paths []string) []string {
	real, err := filepath.EvalSymlinks(t.root)
	if err != nil || real == t.root {
		return paths
	}
	both := slices.Clone(paths)
	for _, path := range paths {
		if inside, ok := strings.CutPrefix(path, t.below); ok {
			both = append(both, filepath.Join(real, inside))
		}
	}
	return both
}

// follow moves the watches after some changes. It returns each folder that came or went,
// and not just the topmost, since a Registry may show only one that lies deep inside.
func (t *tree) follow(ctx context.Context, latest changes) (found changes) {
	if latest.paths[t.top]&replaced != 0 {
		found.fail(fmt.Errorf("%s was moved or removed, so changes to %s may go unseen", t.top, t.root))
	}
	if !latest.all && !t.reshapedBy(latest) {
		return found
	}
	for folder := range t.folders {
		if latest.all || replacedAtOrAbove(folder, latest) {
			_ = t.events.Remove(folder) // a deleted folder has lost its watch already
			delete(t.folders, folder)
			found.add(folder, fsnotify.Remove)
		}
	}
	t.watchMissing(ctx, &found)
	return found
}

func (t *tree) reshapedBy(latest changes) bool {
	for path, op := range latest.paths {
		if op&replaced == 0 {
			continue
		}
		if info, err := os.Stat(path); t.folders[path] || err == nil && info.IsDir() {
			return true
		}
	}
	return false
}

func replacedAtOrAbove(path string, latest changes) bool {
	for latest.paths[path]&replaced == 0 {
		parent := filepath.Dir(path)
		if parent == path {
			return false
		}
		path = parent
	}
	return true
}

// watchMissing walks the whole tree, because a folder that moved into one not yet watched left no event at its new place.
func (t *tree) watchMissing(ctx context.Context, found *changes) {
	watched := map[string]bool{}
	for _, folder := range t.events.WatchList() {
		watched[folder] = true
	}
	// The final separator makes the walk enter a root that is a link. Errors are noted as they come.
	_ = filepath.WalkDir(t.below, func(path string, entry fs.DirEntry, err error) error {
		path = filepath.Clean(path)
		if err == nil && entry.IsDir() && !watched[path] {
			t.folders[path] = true
			found.add(path, fsnotify.Create)
			err = t.events.Add(path)
		}
		switch {
		case err == nil:
			return ctx.Err()
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR): // gone meanwhile, which an event will say
		case errors.Is(err, syscall.ENOSPC):
			found.fail(fmt.Errorf("%s: out of watches (raise fs.inotify.max_user_watches): %w", path, err))
			return fs.SkipAll
		default:
			found.fail(fmt.Errorf("%s: %w", path, err))
		}
		return fs.SkipDir
	})
}
