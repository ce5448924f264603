package remotefs

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"sync"
	"syscall"
	"testing"

	"github.com/spf13/afero"
)

func TestNoEntryLosesItsFolder(t *testing.T) {
	fsys := remote(t, afero.NewMemMapFs())
	for _, name := range []string{"/full/file", "/locked/file", "/other"} {
		must(t, afero.WriteFile(fsys, name, nil, 0o666))
	}
	must(t, fsys.Chmod("/locked", 0), fsys.Mkdir("/empty", 0o777))
	for i, c := range [][2]error{
		{fsys.Remove("/full"), syscall.ENOTEMPTY},
		{fsys.Remove("/locked"), fs.ErrPermission},
		{fsys.Remove("/"), syscall.EBUSY},
		{fsys.RemoveAll("/"), syscall.EBUSY},
		{fsys.Rename("/other", "/full"), syscall.ENOTEMPTY},
		{fsys.Rename("/full", "/full/below"), syscall.EINVAL},
		{fsys.Rename("/", "/moved"), syscall.EINVAL},
		{fsys.Remove("/absent"), fs.ErrNotExist},
		{fsys.Rename("/full", "/full"), nil},
		{fsys.Rename("/full", "/empty"), nil},
		{fsys.Rename("/locked/file", "/other"), nil},
		{errors.Join(fsys.Remove("/empty/file"), fsys.Remove("/empty")), nil},
	} {
		if !errors.Is(c[0], c[1]) {
			t.Errorf("change %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

// change makes one of the changes that two bytes stand for.
func change(s *server, how, where byte) {
	names := [...]text{"/", "/a", "/b", "/a/a", "/a/b", "/b/a", "/a/a/a", "/a/b/a"}
	ops := [...]operation{opOpen, opMkdir, opMkdirAll, opRemove, opRemoveAll, opRename, opRename, opChmod}
	request := pathRequest{Op: ops[how%8], Path: names[where%8], Other: names[where/8%8], Flag: os.O_RDWR | os.O_CREATE}
	if how < 128 {
		request.Mode = 0o777
	}
	var answer reply
	if s.onPath(request, &answer) == nil && request.Op == opOpen {
		_ = s.onFile(fileRequest{Op: opClose, Handle: answer.Handle}, &answer)
	}
}

// FuzzChanges has several workers change one MemMapFs, which ends the program if it is confused.
func FuzzChanges(f *testing.F) {
	var everyChange []byte
	for i := range 512 {
		everyChange = append(everyChange, byte(i), byte(i/8))
	}
	f.Add(everyChange)
	f.Fuzz(func(t *testing.T, changes []byte) {
		fsys := afero.NewMemMapFs()
		shared := Share(fsys)
		var workers sync.WaitGroup
		for range 3 {
			workers.Go(func() {
				for s, i := newServer(shared), 1; i < len(changes); i += 2 {
					change(s, changes[i-1], changes[i])
				}
			})
		}
		workers.Wait()
		for _, name := range []string{"/a", "/b", "/a/a", "/a/b", "/b/a", "/a/a/a", "/a/b/a"} {
			_, err := fsys.Stat(name)
			if isDir, _ := afero.IsDir(fsys, path.Dir(name)); err == nil && !isDir {
				t.Errorf("%s has no folder", name)
			}
		}
	})
}
