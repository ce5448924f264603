package mount

import (
	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
)

// Join returns a filesystem that shows each of parts at its mount point, such as "/" and "/node_modules".
// It is also an [afero.Symlinker]. It panics if a part is nil, or if two keys spell one path.
//
// A mount point hides what the part above it has there, and is listed in its folder, which need not exist.
// Removing or renaming one gives [syscall.EBUSY], and renaming from one part to another [syscall.EXDEV].
//
// An absolute link starts at the top of its part, and a link that leaves its part leads nowhere.
// Use [Dir] for a folder whose links can change meanwhile, and [afero.NewReadOnlyFs] for a part that tenants share.
func Join(parts map[string]afero.Fs) afero.Fs { return files.NewJoined(parts) }
