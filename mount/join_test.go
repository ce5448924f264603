//go:build unix

package mount_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"github.com/spf13/afero/tarfs"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func put(fsys afero.Fs, name, text string) error {
	return afero.WriteReader(fsys, name, strings.NewReader(text))
}

func wantRequired(t *testing.T, registry *cjs.Registry, request, want string) {
	t.Helper()
	loader, err := registry.Enable(goja.New())
	succeed(t, err)
	if got, err := loader.Require(t.Context(), request); err != nil || got.String() != want {
		t.Errorf("Require(%q) = %v, %v; want %q", request, got, err, want)
	}
}

func TestJoinMountPoints(t *testing.T) {
	own, packages := afero.NewMemMapFs(), afero.NewMemMapFs()
	succeed(t, put(own, "/a.js", ""), put(own, "/node_modules/hidden.js", ""), put(packages, "/b.js", ""))
	joined := mount.Join(map[string]afero.Fs{"/": own, "node_modules/": packages, "/opt/deep/lib": packages})
	succeed(t, afero.WriteFile(joined, "/opt/deep/new.js", nil, 0o644), joined.Rename("/node_modules/b.js", "/node_modules/c.js"))
	var names []string
	succeed(t, afero.Walk(joined, "/", func(name string, _ fs.FileInfo, err error) error {
		names = append(names, name)
		return err
	}))
	if got, want := strings.Join(names, " "), "/ /a.js /node_modules /node_modules/c.js /opt /opt/deep /opt/deep/lib /opt/deep/lib/c.js /opt/deep/new.js"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for i, c := range []struct{ got, want error }{
		{joined.Rename("/a.js", "/node_modules/a.js"), syscall.EXDEV},
		{joined.Rename("/opt", "/usr"), syscall.EBUSY},
		{joined.RemoveAll("/node_modules"), syscall.EBUSY},
		{joined.Mkdir("/node_modules", 0o755), fs.ErrExist},
		{joined.Remove("/node_modules/hidden.js"), fs.ErrNotExist},
		{afero.WriteFile(joined, "/opt", nil, 0o644), syscall.EISDIR},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestJoinLinks(t *testing.T) {
	for name, open := range map[string]func(t *testing.T, dir string) afero.Fs{
		"BasePathFs": func(_ *testing.T, dir string) afero.Fs { return afero.NewBasePathFs(afero.NewOsFs(), dir) },
		"Dir": func(t *testing.T, dir string) afero.Fs {
			fsys, err := mount.Dir(dir)
			succeed(t, err)
			t.Cleanup(func() { succeed(t, fsys.Close()) })
			return fsys
		},
	} {
		t.Run(name, func(t *testing.T) {
			top, err := filepath.EvalSymlinks(t.TempDir())
			disk, dir := afero.NewOsFs(), top+"/packages"
			real := dir + "/.pnpm/a@1/node_modules/a"
			succeed(t, err, put(disk, top+"/outside.js", "1"), put(disk, real+"/index.js", "module.exports = __filename"),
				os.Symlink(".pnpm/a@1/node_modules/a", dir+"/a"), os.Symlink(real, dir+"/absolute"), os.Symlink(".", dir+"/self"),
				os.Symlink("../outside.js", dir+"/up"), os.Symlink(top, dir+"/out"), os.Symlink("self/../outside.js", dir+"/winding"))
			joined := mount.Join(map[string]afero.Fs{"/node_modules": open(t, dir)})
			linker := joined.(afero.Linker)
			succeed(t, linker.SymlinkIfPossible("/node_modules/a", "/node_modules/made"))
			registry := cjs.NewRegistry(afero.NewReadOnlyFs(joined))
			for _, request := range []string{"a", "absolute", "made"} {
				wantRequired(t, registry, request, "/node_modules/.pnpm/a@1/node_modules/a/index.js")
			}
			for _, name := range []string{"up", "out/outside.js", "winding", "../outside.js"} {
				if _, err := afero.ReadFile(joined, "/node_modules/"+name); !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), top) {
					t.Errorf("reading %s: %v", name, err)
				}
			}
			if err := afero.WriteFile(joined, "/node_modules/out/new.js", nil, 0o644); err == nil {
				t.Error("wrote outside")
			}
			if err := linker.SymlinkIfPossible("../outside.js", "/node_modules/new"); !errors.Is(err, fs.ErrPermission) {
				t.Errorf("linking out of the part: %v", err)
			}

			succeed(t, put(disk, real+"/index.js", "module.exports = 'edited'"))
			registry.Invalidate(real + "/index.js")
			wantRequired(t, registry, "a", "edited")
		})
	}
}

// The archive lists no folders, and its index.js is a hard link.
func TestJoinMendsItsParts(t *testing.T) {
	const text = "module.exports = 'archived'"
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	succeed(t, w.WriteHeader(&tar.Header{Name: "a/real.js", Size: int64(len(text))}))
	_, err := w.Write([]byte(text))
	succeed(t, err, w.WriteHeader(&tar.Header{Name: "a/index.js", Typeflag: tar.TypeLink, Linkname: "a/real.js"}), w.Close())
	joined := mount.Join(map[string]afero.Fs{"/": afero.NewMemMapFs(), "/node_modules": afero.NewReadOnlyFs(tarfs.New(tar.NewReader(&archive)))})
	wantRequired(t, cjs.NewRegistry(joined), "a", "archived")
}
