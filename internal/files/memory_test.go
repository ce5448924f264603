package files

import (
	"errors"
	"os"
	"sync"
	"syscall"
	"testing"

	"github.com/spf13/afero"
)

func TestNoEntryInMemoryLosesItsFolder(t *testing.T) {
	fsys := New(afero.NewMemMapFs()).Fs
	for _, name := range []string{"/locked/file", "/other"} {
		if err := afero.WriteFile(fsys, name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for i, c := range [][2]error{
		{errors.Join(fsys.Chmod("/locked", 0), fsys.Mkdir("/empty", 0)), nil},
		{fsys.Remove("/locked"), syscall.ENOTEMPTY},
		{fsys.Rename("/other", "/locked"), syscall.ENOTEMPTY},
		{fsys.Rename("/locked", "/locked/below"), syscall.EINVAL},
		{fsys.Rename("/locked", "/locked"), nil},
		{fsys.Remove("/absent"), os.ErrNotExist},
		{fsys.Remove("/empty"), nil},
		{fsys.Rename("/locked/file", "/other"), nil},
	} {
		if !errors.Is(c[0], c[1]) {
			t.Errorf("change %d: got %v, want %v", i, c[0], c[1])
		}
	}
	if info, err := fsys.Stat("/locked"); err != nil || info.Mode().Perm() != 0 {
		t.Errorf("the locked folder is %v, %v", info, err)
	}
}

func TestRacingChangesInMemory(t *testing.T) {
	fsys := New(afero.NewMemMapFs()).Fs
	var changers sync.WaitGroup
	for _, change := range []func() error{
		func() error { return afero.WriteFile(fsys, "/a/file", nil, 0o666) },
		func() error { return fsys.Rename("/a/file", "/file") },
		func() error { return fsys.Remove("/a") },
	} {
		changers.Go(func() {
			for range 5000 {
				if err := change(); err != nil && !errors.Is(err, os.ErrNotExist) && !errors.Is(err, syscall.ENOTEMPTY) {
					t.Error(err)
					return
				}
			}
		})
	}
	changers.Wait()
}
