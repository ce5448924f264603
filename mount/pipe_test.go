//go:build linux || darwin

package mount_test

import (
	"io/fs"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/cjs/cjs/mount"
)

func TestAPipeIsRefusedWithoutWaiting(t *testing.T) {
	folder := t.TempDir()
	pipe := filepath.Join(folder, "pipe")
	must(0, syscall.Mkfifo(pipe, 0o600))
	dir := openDir(t, folder)

	wantError(t, errorOf(dir.Open("/pipe")), "/pipe", fs.ErrInvalid)
	wantError(t, errorOf(dir.Create("/pipe")), "/pipe", fs.ErrInvalid)
	wantError(t, errorOf(dir.OpenFile("/pipe", syscall.O_WRONLY, 0)), "/pipe", syscall.ENXIO)
	wantError(t, errorOf(dir.Open("/pipe/x")), "/pipe/x", syscall.ENOTDIR)
	wantError(t, errorOf(mount.Dir(pipe)), pipe, syscall.ENOTDIR)
	must(0, dir.RemoveAll("/pipe"))
}
