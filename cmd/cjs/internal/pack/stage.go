package pack

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gofrs/flock"
)

// The name of a stage starts with stagePrefix, and it holds nothing but the other three.
const (
	stagePrefix = ".cjs-pack-"
	stagedName  = "new"
	asideName   = "old"
	lockName    = "lock"
)

var stagePath = regexp.MustCompile(`(^|/)` + regexp.QuoteMeta(stagePrefix) + `\d+(/|$)`)

// InStage reports whether a slash-separated path belongs to a pack that is being written, or whose writer was killed.
func InStage(name string) bool { return stagePath.MatchString(name) }

// A stage is the folder in which a pack is written. The system drops its lock however the writer ends.
type stage struct {
	dir  string
	lock *flock.Flock
}

func stageAt(dir string) stage { return stage{dir, flock.New(filepath.Join(dir, lockName))} }

func newStage(parent string) (stage, error) {
	for {
		dir, err := os.MkdirTemp(parent, stagePrefix)
		if err != nil {
			return stage{}, err
		}
		s := stageAt(dir)
		// Where the filesystem has no locks, no other run can take this one either.
		locked, err := s.lock.TryLock()
		if _, gone := os.Stat(dir); gone == nil && (locked || err != nil) {
			return s, nil
		} else if gone != nil && !errors.Is(gone, os.ErrNotExist) {
			return stage{}, errors.Join(gone, s.remove())
		}
		// Another run took it for stale before it was locked.
		_ = s.lock.Unlock()
	}
}

// remove unlocks in between, because Windows cannot remove a file that is open.
func (s stage) remove() error {
	early := os.RemoveAll(s.dir)
	err := s.lock.Unlock()
	if early != nil {
		return errors.Join(err, os.RemoveAll(s.dir))
	}
	return err
}

// RemoveStaleStages removes what killed runs left in parent. One that it cannot remove harms no pack.
func RemoveStaleStages(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !InStage(entry.Name()) {
			continue
		}
		s := stageAt(filepath.Join(parent, entry.Name()))
		if held, err := os.ReadDir(s.dir); err != nil || slices.ContainsFunc(held, isForeign) {
			continue
		}
		if locked, _ := s.lock.TryLock(); locked {
			_ = s.remove()
		}
	}
}

func isForeign(entry os.DirEntry) bool {
	return !slices.Contains([]string{stagedName, asideName, lockName}, entry.Name())
}
