package files

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spf13/afero"
	"github.com/spf13/afero/mem"
)

// statFixed describes a mount point or a folder above one, and reports whether its part has that folder.
func (j *joined) statFixed(p place) (info fs.FileInfo, stored bool, err error) {
	if p.path == p.point {
		info, err = p.Fs.Stat(p.native())
		return info, true, err
	}
	if info, _, err = lstatOn(p.Fs, p.native()); IsAbsent(err) || err == nil && (!info.IsDir() || p.hidesLink()) {
		return mem.GetFileInfo(impliedFolder(p.path)), false, nil
	}
	return info, true, err
}

func impliedFolder(name string) *mem.FileData {
	folder := mem.CreateDir(name)
	mem.SetMode(folder, fs.ModeDir|0o755)
	mem.SetModTime(folder, time.Time{})
	return folder
}

// openAbove opens a folder that leads to mount points, which hide its entries of the same names.
func (j *joined) openAbove(p place) (afero.File, error) {
	_, stored, err := j.statFixed(p)
	if err != nil {
		return nil, err
	}
	var dir afero.File = mem.NewReadOnlyFileHandle(impliedFolder(p.path))
	if stored {
		if dir, err = p.Fs.Open(p.native()); err != nil {
			return nil, err
		}
	}
	entries, err := j.entriesAbove(p, dir)
	if err != nil {
		_ = dir.Close()
		return nil, err
	}
	return &listedDir{dir, entries}, nil
}

func (j *joined) entriesAbove(p place, dir afero.File) ([]fs.FileInfo, error) {
	entries, err := dir.Readdir(-1)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry fs.FileInfo) bool { return slices.Contains(j.leads[p.path], entry.Name()) })
	for _, name := range j.leads[p.path] {
		info, err := j.Stat(path.Join(p.path, name))
		if err == nil {
			entries = append(entries, info)
		} else if !IsAbsent(err) {
			return nil, err
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

// listedDir is an open folder whose entries have been read.
type listedDir struct {
	afero.File
	left []fs.FileInfo
}

func (d *listedDir) Readdir(count int) ([]fs.FileInfo, error) {
	if count <= 0 {
		count = len(d.left)
	} else if len(d.left) == 0 {
		return nil, io.EOF
	}
	count = min(count, len(d.left))
	entries := d.left[:count:count]
	d.left = d.left[count:]
	return entries, nil
}

func (d *listedDir) Readdirnames(count int) ([]string, error) {
	entries, err := d.Readdir(count)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// namedFile goes by the name that it was opened with, and not by its part's.
type namedFile struct {
	afero.File
	name string
}

func (f namedFile) Name() string { return f.name }
