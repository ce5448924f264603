//go:build linux || darwin

package fs

import (
	"time"

	"golang.org/x/sys/unix"
)

func setLinkTimes(native string, accessed, modified time.Time) error {
	return unix.Lutimes(native, []unix.Timeval{toTimeval(accessed), toTimeval(modified)})
}

func toTimeval(t time.Time) unix.Timeval { return unix.NsecToTimeval(t.UnixNano()) }

// capacityOf returns the fields of fs.statfs, in order.
func capacityOf(native string) ([]any, error) {
	var s unix.Statfs_t
	err := unix.Statfs(native, &s)
	return []any{s.Type, s.Bsize, fragmentSize(&s), s.Blocks, s.Bfree, s.Bavail, s.Files, s.Ffree}, err
}
