// Package pack gathers the files that an entry needs, and writes them as a folder or a zip archive.
package pack

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/mount"
)

// A Recorder is a view of a folder that remembers each path that was found in it. Whatever
// resolution or a script saw must be in the pack, or they could decide otherwise there.
type Recorder struct {
	mount.DirFs
	// Running is set while a script uses it. The entries of a folder that is read then count as found.
	Running bool

	mu    sync.Mutex
	found map[string]bool // and whether it was opened or asked for
	// spared are the scripts that may be left out, unless they are also kept.
	spared, kept map[string]bool
}

// NewRecorder returns a Recorder that has found nothing.
func NewRecorder(dir mount.DirFs) *Recorder {
	return &Recorder{DirFs: dir, found: map[string]bool{}, spared: map[string]bool{}, kept: map[string]bool{}}
}

// Add counts a path as wanted.
func (r *Recorder) Add(name string) {
	r.note(name, true)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept[path.Join("/", name)] = true
}

// Spare offers to leave out a script, by its real path.
func (r *Recorder) Spare(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spared[name] = true
}

// Spared returns those of the scripts given to Spare that nothing added or opened, and no running script saw.
func (r *Recorder) Spared() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.spared) == 0 {
		return nil
	}
	system, spared := files.New(r.DirFs), maps.Clone(r.spared)
	for name := range r.kept {
		real, _, _ := system.RealPath(name)
		delete(spared, real)
	}
	return slices.Sorted(maps.Keys(spared))
}

func (r *Recorder) note(name string, wanted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name = path.Join("/", name)
	r.found[name] = r.found[name] || wanted
	if r.Running {
		r.kept[name] = true
	}
}

// Unread returns the files that a script listed or tested for, and never opened.
func (r *Recorder) Unread() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	system, wanted := files.New(r.DirFs), map[string]bool{}
	for name, isWanted := range r.found {
		if kind, _, _ := system.Stat(name); kind == files.File {
			real, _, _ := system.RealPath(name)
			wanted[real] = wanted[real] || isWanted
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(wanted)), func(name string) bool { return wanted[name] })
}

func (r *Recorder) paths() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Keys(r.found))
}

// Stat implements [afero.Fs].
func (r *Recorder) Stat(name string) (fs.FileInfo, error) {
	info, err := r.DirFs.Stat(name)
	if err == nil {
		r.note(name, !r.Running)
	}
	return info, err
}

// LstatIfPossible implements [afero.Lstater].
func (r *Recorder) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	info, real, err := r.DirFs.LstatIfPossible(name)
	if err == nil {
		r.note(name, !r.Running)
	}
	return info, real, err
}

// Open implements [afero.Fs].
func (r *Recorder) Open(name string) (afero.File, error) { return r.OpenFile(name, os.O_RDONLY, 0) }

// OpenFile implements [afero.Fs].
func (r *Recorder) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	file, err := r.DirFs.OpenFile(name, flag, perm)
	if err != nil {
		return nil, err
	}
	r.Add(name)
	return recordedFile{file, r}, nil
}

type recordedFile struct {
	afero.File
	recorder *Recorder
}

func (f recordedFile) Readdir(count int) ([]fs.FileInfo, error) {
	infos, err := f.File.Readdir(count)
	for _, info := range infos {
		f.listed(info.Name())
	}
	return infos, err
}

func (f recordedFile) Readdirnames(count int) ([]string, error) {
	names, err := f.File.Readdirnames(count)
	for _, name := range names {
		f.listed(name)
	}
	return names, err
}

func (f recordedFile) listed(name string) {
	// Being beside a file that a script wants must not ship a .env.
	if f.recorder.Running && !strings.HasPrefix(name, ".") {
		f.recorder.note(path.Join(f.Name(), name), false)
	}
}
