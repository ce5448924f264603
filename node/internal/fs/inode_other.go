//go:build !linux && !darwin

package fs

import "io/fs"

func inodeOf(fs.FileInfo) (inode, bool) { return inode{}, false }
