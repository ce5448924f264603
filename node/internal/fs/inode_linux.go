package fs

import (
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

//nolint:unconvert // the widths depend on the architecture
func inodeOf(info fs.FileInfo) (inode, bool) {
	raw, ok := info.Sys().(*syscall.Stat_t)
	if !ok || raw.Ino == 0 { // MemMapFs fills in only an owner
		return inode{}, false
	}
	return inode{
		device: uint64(raw.Dev), number: raw.Ino, links: uint64(raw.Nlink), special: uint64(raw.Rdev),
		user: int(raw.Uid), group: int(raw.Gid), blockSize: int64(raw.Blksize), blocks: raw.Blocks,
		accessed: time.Unix(raw.Atim.Unix()), changed: time.Unix(raw.Ctim.Unix()),
	}, true
}

func fragmentSize(s *unix.Statfs_t) int64 { return int64(s.Frsize) } //nolint:unconvert // narrower on 32-bit hosts
