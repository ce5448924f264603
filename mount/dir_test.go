package mount_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/mount"
)

func errorOf[T any](_ T, err error) error { return err }

func TestLinksThatLeaveAreAbsent(t *testing.T) {
	outside := onDisk(t, fstest.MapFS{
		"canary":        {Data: []byte("secret")},
		"jail-2/canary": {Data: []byte("secret")},
		"jail/a.js":     {},
		"jail/relative": link("../canary"),
		"jail/parent":   link(".."),
		"jail/indirect": link("relative"),
		"jail/dangling": link("../new"),
		"jail/detour":   link("missing/../../canary"),
		"jail/loop":     link("loop/../../canary"),
		"jail/return":   link("../jail/a.js"),
	})
	folder := filepath.Join(outside, "jail")
	must(0, os.Symlink(filepath.Join(outside, "canary"), filepath.Join(folder, "absolute")))
	must(0, os.Symlink(folder+"-2", filepath.Join(folder, "prefix")))
	must(0, os.Symlink(folder+"/../canary", filepath.Join(folder, "climb")))
	snapshot := func() string {
		return fmt.Sprint(len(must(os.ReadDir(outside))), fs.FormatFileInfo(must(os.Stat(filepath.Join(outside, "canary")))))
	}
	before, dir := snapshot(), openDir(t, folder)

	for _, name := range []string{
		"/relative", "/parent", "/parent/canary", "/parent/new", "/indirect", "/dangling", "/detour", "/loop", "/return",
		"/absolute", "/prefix", "/prefix/canary", "/climb",
	} {
		_, _, lstatErr := dir.LstatIfPossible(name)
		for _, err := range []error{
			lstatErr, errorOf(dir.Stat(name)), errorOf(dir.Open(name)), errorOf(dir.Create(name)), errorOf(dir.ReadlinkIfPossible(name)),
			dir.Chmod(name, 0), dir.Chown(name, -1, -1), dir.Chtimes(name, time.Unix(1, 0), time.Unix(1, 0)), dir.Remove(name),
		} {
			wantError(t, err, name, fs.ErrNotExist)
		}
		wantError(t, dir.Mkdir(name+"/x", 0o755), name+"/x", fs.ErrNotExist)
		for _, err := range []error{dir.Rename(name, "/moved"), dir.Rename("/a.js", name+"/x"), dir.SymlinkIfPossible("a.js", name+"/x")} {
			if !os.IsNotExist(err) || strings.Contains(err.Error(), "jail") {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	wantError(t, errorOf(dir.Open("/../canary")), "/../canary", fs.ErrNotExist)
	wantError(t, dir.MkdirAll("/parent/x/y", 0o755), "/parent/x/y", fs.ErrNotExist)

	listing := must(dir.Open("/"))
	if names, err := listing.Readdirnames(1); fmt.Sprint(names) != "[a.js]" || !errors.Is(errorOf(listing.Readdir(1)), io.EOF) {
		t.Errorf("listed %v, %v", names, err)
	}
	must(0, listing.Close())
	for _, target := range []string{"../canary", "parent/canary", "missing/../../canary"} {
		if err := dir.SymlinkIfPossible(target, "/made"); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("linking to %s: %v", target, err)
		}
	}
	must(0, dir.RemoveAll("/parent/canary"))
	must(0, dir.RemoveAll("/parent"))
	if after := snapshot(); after != before {
		t.Errorf("outside went from %s to %s", before, after)
	}
}

func TestTheHostPathIsNeverNamed(t *testing.T) {
	dir := openDir(t, filepath.Join(onDisk(t, fstest.MapFS{"jail/a.js": {}}), "jail"))
	top, file := must(dir.Open("/")), must(dir.Open("/a.js"))
	lstat, _, _ := dir.LstatIfPossible("/..")
	if got := fmt.Sprint([]string{top.Name(), must(top.Stat()).Name(), must(dir.Stat("/")).Name(), lstat.Name()}); got != "[/ / / /]" {
		t.Errorf("the top is named %s", got)
	}
	buffer := make([]byte, 1)
	for i, err := range []error{
		errorOf(top.Read(buffer)), errorOf(file.ReadAt(buffer, -1)), errorOf(file.Seek(-1, io.SeekStart)),
		errorOf(file.WriteString("x")), errorOf(file.WriteAt(buffer, 0)), file.Truncate(1), errorOf(file.Readdirnames(0)),
		dir.MkdirAll("/a.js/x/y", 0o755), dir.Mkdir("/", 0o755), dir.Remove("/"), dir.RemoveAll("/"), dir.Rename("/", "/x"),
		errorOf(dir.Open("/a\x00")), errorOf(dir.Stat(strings.Repeat("x", 5000))), dir.SymlinkIfPossible("/x", "/a.js"),
		errors.Join(top.Close(), file.Close(), file.Close()), file.Sync(), errorOf(file.Stat()),
		errors.Join(dir.Close(), errorOf(dir.Stat("/a.js"))),
	} {
		if err == nil || strings.Contains(err.Error(), "jail") {
			t.Errorf("call %d: %v", i, err)
		}
	}
}

func TestWritesReachTheFolder(t *testing.T) {
	folder := t.TempDir()
	dir := openDir(t, folder)
	must(0, dir.Mkdir("/../lib", fs.ModeDir|0o755))
	file := must(dir.Create("lib/a.js"))
	must(file.WriteString("hello!"))
	must(file.WriteAt([]byte("j"), 0))
	must(0, errors.Join(file.Truncate(5), file.Sync(), file.Close()))
	must(0, dir.SymlinkIfPossible("../lib/a.js", "/lib/link"))
	must(0, dir.Chtimes("/lib/link", time.Unix(1000, 0), time.Unix(1000, 0)))
	must(0, dir.Chmod("/lib/link", 0o444))

	wantContent(t, afero.NewOsFs(), filepath.Join(folder, "lib", "link"), "jello")
	if info := must(os.Stat(filepath.Join(folder, "lib", "a.js"))); info.ModTime().Unix() != 1000 || info.Mode() != 0o444 {
		t.Errorf("the file is %s", fs.FormatFileInfo(info))
	}
	wantLink(t, afero.NewReadOnlyFs(dir), "/lib/link", "../lib/a.js")
}

func TestDirNeedsAFolder(t *testing.T) {
	for _, name := range []string{"", "missing", "dir.go"} {
		if dir, err := mount.Dir(name); dir != nil || !strings.HasPrefix(fmt.Sprint(err), "open "+name+": ") {
			t.Errorf("Dir(%q) = %v, %v", name, dir, err)
		}
	}
}
