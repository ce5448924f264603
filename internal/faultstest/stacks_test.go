package faultstest

import (
	"archive/tar"
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"github.com/spf13/afero/zipfs"

	"github.com/cjs/cjs/mount"
)

// eachStack runs a test on a filesystem as it is, and under each of afero's wrappers.
func eachStack(t *testing.T, fsys afero.Fs, test func(*testing.T, server)) {
	for name, stack := range map[string]afero.Fs{
		"bare":                    fsys,
		"ReadOnlyFs":              afero.NewReadOnlyFs(fsys),
		"BasePathFs":              afero.NewBasePathFs(fsys, "/"),
		"RegexpFs":                afero.NewRegexpFs(fsys, regexp.MustCompile(".")),
		"CopyOnWriteFs in memory": afero.NewCopyOnWriteFs(fsys, afero.NewMemMapFs()),
		"CopyOnWriteFs on disk":   afero.NewCopyOnWriteFs(fsys, based(t.TempDir())),
		"CacheOnReadFs":           afero.NewCacheOnReadFs(fsys, afero.NewMemMapFs(), 0),
		"three deep":              afero.NewReadOnlyFs(afero.NewCopyOnWriteFs(afero.NewCacheOnReadFs(fsys, based(t.TempDir()), 0), based(t.TempDir()))),
	} {
		t.Run(name, func(t *testing.T) { test(t, newServer(t, stack)) })
	}
}

func TestDamagedZip(t *testing.T) {
	t.Parallel()
	archive := bytes.Replace(zipOf("a.js", "module.exports = 10000"), []byte("10000"), []byte("10001"), 1)
	for _, fsys := range []afero.Fs{zipfs.New(openZip(archive)), mount.FS(openZip(archive))} {
		eachStack(t, fsys, func(t *testing.T, s server) {
			if got, err := s.eval(t.Context(), `require('/a.js')`); err == nil || !strings.Contains(err.Error(), "checksum") {
				t.Errorf("require gave %q and the error %v", got, err)
			}
			for _, read := range []string{`stored('/a.js')`, `text(fs.createReadStream('/a.js'))`, `withFile('/a.js', 'r', (fd) => read(fd, 22, null))`} {
				s.expect(t, `(async () => `+read+`)().catch((e) => e.code)`, "EIO")
			}
		})
	}
}

func TestOddZip(t *testing.T) {
	t.Parallel()
	archive := zipOf(`dir\`, "", `dir\a.js`, "module.exports = 1", "dir/b.js", "module.exports = 2", "./dir/b.js", "module.exports = 3", `none\`, "")
	eachStack(t, mount.FS(openZip(archive)), func(t *testing.T, s server) {
		s.expect(t, `[require('/dir/a'), require('/dir/b'), fs.readdirSync('/', { recursive: true }).sort()]`, "1,3,dir,dir/a.js,dir/b.js,none")
	})
}

func TestHardLinkInTar(t *testing.T) {
	t.Parallel()
	fsys := tree{"a.js": "module.exports = 10000"}.asTar(
		&tar.Header{Name: "b.js", Typeflag: tar.TypeLink, Linkname: "./a.js"},
		&tar.Header{Name: "lost.js", Typeflag: tar.TypeLink, Linkname: "gone.js"})
	refused := func(t *testing.T, s server, name string) {
		for _, call := range []string{"require", "stored"} {
			if got, err := s.eval(t.Context(), call+"('"+name+"')"); err == nil {
				t.Errorf("%s of %s gave %q", call, name, got)
			}
		}
	}
	eachStack(t, fsys, func(t *testing.T, s server) {
		s.expect(t, `[require('/b'), stored('/b.js'), fs.statSync('/b.js').size]`, "10000,module.exports = 10000,22")
		refused(t, s, "/lost.js")
	})
	refused(t, newServer(t, struct{ afero.Fs }{fsys}), "/b.js")
}

func TestLinksUnderWrappers(t *testing.T) {
	t.Parallel()
	dir := tree{
		"store/a/node_modules/a/index.js":   "module.exports = require('dep')",
		"store/a/node_modules/dep/index.js": "module.exports = 2",
		"node_modules/dep/index.js":         "module.exports = 1",
	}.onDisk(t)
	link(dir, "node_modules/relative", "../store/a/node_modules/a")
	link(dir, "node_modules/absolute", filepath.Join(dir, "store/a/node_modules/a"))
	for _, fsys := range []afero.Fs{based(dir), mounted(t, dir), afero.FromIOFS{FS: os.DirFS(dir)}} {
		eachStack(t, fsys, func(t *testing.T, s server) {
			s.expect(t, `[require('relative'), fs.realpathSync('/node_modules/relative')]`, "2,/store/a/node_modules/a")
			if fsys.Name() != "fromiofs" { // os.DirFS does not say where it is
				s.expect(t, `require('absolute')`, "2")
			}
		})
	}
}

func TestLinksBetweenTheParts(t *testing.T) {
	t.Parallel()
	dir := tree{"real/a": "old", "real/b": "old", "spare/c": ""}.onDisk(t)
	link(dir, "folder", "real")
	link(dir, "absolute", filepath.Join(dir, "real"))
	link(dir, "file", "real/b")
	link(dir, "dangling", "real/later")
	link(dir, "node_modules/loop", "loop")
	for _, base := range []afero.Fs{based(dir), mounted(t, dir)} {
		for _, layer := range []afero.Fs{afero.NewMemMapFs(), based(t.TempDir())} {
			s := newServer(t, afero.NewCopyOnWriteFs(base, tree{"real/a": "new", "real/m.js": "module.exports = 1"}.writeTo(layer)))
			s.expect(t, `[stored('/folder/a'), stored('/absolute/a'), require('/folder/m'), fs.readdirSync('/folder')]`, "new,new,1,a,b,m.js")
			s.expect(t, `(fs.appendFileSync('/file', 'er'), [stored('/real/b'), fs.lstatSync('/file').isSymbolicLink()])`, "older,true")
			s.expect(t, `(fs.writeFileSync('/folder/c', 'c'), [stored('/real/c'), fs.realpathSync('/folder/c')])`, "c,/real/c")
			s.expect(t, `(fs.writeFileSync('/dangling', 'd'), stored('/real/later'))`, "d")
			s.expect(t, `(fs.renameSync('/folder/c', '/spare/d'), stored('/spare/d'))`, "c")
			s.expect(t, `(async () => require('/node_modules/loop'))().catch((e) => e.code)`, "MODULE_NOT_FOUND")
			s.expect(t, `(async () => require('loop'))().catch((e) => e.code)`, "ERR_INVALID_PACKAGE_CONFIG")
			if _, links := layer.(afero.Linker); links {
				s.expect(t, `(fs.symlinkSync('c', '/spare/link'), fs.realpathSync('/spare/link'))`, "/spare/c")
			}
		}
	}
}

// pausing calls pause when a file has been created and is still empty.
type pausing struct {
	afero.Fs
	pause *func()
}

func (p pausing) Create(name string) (afero.File, error) {
	file, err := p.Fs.Create(name)
	pause := *p.pause
	*p.pause = func() {}
	pause()
	return file, err
}

func TestCacheWhileItFills(t *testing.T) {
	var pause func()
	fsys := afero.NewCacheOnReadFs(tree{"a.js": "module.exports = 10000"}.inMemory(), pausing{afero.NewMemMapFs(), &pause}, 0)
	paused, second := false, newServer(t, fsys)
	pause = func() {
		paused = true
		second.expect(t, `[fs.readdirSync('/'), require('/a')]`, "a.js,10000")
	}
	if newServer(t, fsys).expect(t, `require('/a')`, "10000"); !paused {
		t.Error("nothing was copied")
	}
}

func TestBaseFileIsNotRemoved(t *testing.T) {
	s := newServer(t, afero.NewCopyOnWriteFs(tree{"a": "old", "b": "old"}.inMemory(), tree{"b": "new"}.inMemory()))
	for _, name := range []string{"'/a'", "'/b'"} {
		s.expect(t, `fs.promises.unlink(`+name+`).catch((e) => e.code)`, "EPERM")
		s.expect(t, `fs.promises.rename(`+name+`, '/c').catch((e) => e.code)`, "EPERM")
	}
}

func TestInvalidateTakesHostPaths(t *testing.T) {
	dir := tree{"lib/a.js": ""}.onDisk(t)
	t.Chdir(filepath.Dir(dir))
	for _, fsys := range []afero.Fs{mounted(t, dir), based(dir), afero.NewReadOnlyFs(afero.NewCopyOnWriteFs(mounted(t, dir), afero.NewMemMapFs()))} {
		s := newServer(t, fsys)
		for i, reported := range []string{filepath.Join(dir, "lib/a.js"), dir, filepath.Join(filepath.Base(dir), "lib")} {
			value := strings.Repeat("1", i+1)
			tree{"lib/a.js": "module.exports = " + value}.writeTo(based(dir))
			s.Invalidate(reported)
			s.expect(t, `require('/lib/a')`, value)
		}
	}
}
