package files

import (
	"cmp"
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/afero"
)

// cached is a CacheOnReadFs whose copies appear whole or not at all.
type cached struct {
	afero.Fs
	base, layer afero.Fs
	cacheTime   time.Duration
}

func newCached(base, layer afero.Fs, cacheTime time.Duration) cached {
	return cached{afero.NewCacheOnReadFs(copySource{base}, layer, cacheTime), base, layer, cacheTime}
}

// unfinishedPrefix starts the name of a copy that is being filled.
const unfinishedPrefix = ".cjs-unfinished-"

func (c cached) Open(name string) (afero.File, error) {
	if info, err := c.layer.Stat(name); err == nil && info.IsDir() {
		dir, err := openBoth(c.base, c.layer, name)
		if err != nil {
			return nil, err
		}
		return cachedDir{dir}, nil
	} else if err != nil && !IsAbsent(err) {
		return nil, err
	}
	layer := staging{c.layer, filepath.Join(filepath.Dir(name), unfinishedPrefix+rand.Text())}
	return afero.NewCacheOnReadFs(copySource{c.base}, layer, c.cacheTime).Open(name)
}

// OpenFile writes to the base alone: afero writes to both, and after a failure serves what the base never got.
func (c cached) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	if flag == os.O_RDONLY {
		return c.Open(name)
	}
	file, err := c.base.OpenFile(name, flag, perm)
	if err != nil {
		return nil, err
	}
	if err := c.drop(name); err != nil {
		_ = file.Close()
		return nil, err
	}
	return uncachedFile{file, func(err error) error { return cmp.Or(err, c.drop(name)) }}, nil
}

func (c cached) Remove(name string) error {
	if err := c.base.Remove(name); IsAbsent(err) {
		return c.layer.Remove(name)
	} else if err != nil {
		return err
	}
	return c.drop(name)
}

func (c cached) drop(name string) error {
	if err := c.layer.Remove(name); !IsAbsent(err) {
		return err
	}
	return nil
}

// staging is a layer for one copy, which afero creates, fills, and then either removes or dates.
type staging struct {
	afero.Fs
	unfinished string
}

func (s staging) Create(string) (afero.File, error) { return s.Fs.Create(s.unfinished) }
func (s staging) Remove(string) error               { return s.Fs.Remove(s.unfinished) }

func (s staging) Chtimes(name string, accessed, modified time.Time) error {
	err := s.Fs.Chtimes(s.unfinished, accessed, modified)
	if err == nil {
		err = s.Rename(s.unfinished, name)
	}
	if err != nil {
		_ = s.Remove(name)
	}
	return err
}

// cachedDir does not list unfinished copies.
type cachedDir struct{ afero.File }

func isUnfinished(name string) bool { return strings.HasPrefix(name, unfinishedPrefix) }

func (d cachedDir) Readdir(count int) ([]fs.FileInfo, error) {
	infos, err := d.File.Readdir(count)
	return slices.DeleteFunc(slices.Clone(infos), func(info fs.FileInfo) bool { return isUnfinished(info.Name()) }), err
}

func (d cachedDir) Readdirnames(count int) ([]string, error) {
	names, err := d.File.Readdirnames(count)
	return slices.DeleteFunc(names, isUnfinished), err
}

// uncachedFile drops the layer's copy after each change.
type uncachedFile struct {
	afero.File
	changed func(error) error
}

func (f uncachedFile) Truncate(size int64) error         { return f.changed(f.File.Truncate(size)) }
func (f uncachedFile) Close() error                      { return f.changed(f.File.Close()) }
func (f uncachedFile) WriteString(s string) (int, error) { return f.Write([]byte(s)) }

func (f uncachedFile) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, f.changed(err)
}

func (f uncachedFile) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.File.WriteAt(p, offset)
	return n, f.changed(err)
}
