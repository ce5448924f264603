package mount_test

import (
	"archive/zip"
	"embed"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

// What "cjs pack" wrote in each format. Users have such packs, so these are never made again.
//
//go:embed all:testdata/format-1
var storedPacks embed.FS

func TestEveryFormatOpens(t *testing.T) {
	archive, err := zip.OpenReader("testdata/format-1.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	dir, err := mount.Dir("testdata/format-1")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = dir.Close() }()

	for name, c := range map[string]struct {
		fsys afero.Fs
		top  string
	}{"zip": {mount.FS(archive), ""}, "folder": {dir, ""}, "embedded below the top": {mount.FS(storedPacks), "/testdata/format-1"}} {
		loader, err := cjs.NewRegistry(c.fsys).Enable(goja.New())
		if err != nil {
			t.Fatal(err)
		}
		if got, err := loader.Require(t.Context(), c.top+"/main.js"); err != nil || got.String() != "true,"+c.top+"/packages/lib/index.js" {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		for folder, want := range map[string]string{"/node_modules": "[@w:d a:L b:L]", "/node_modules/a": "[index.js:-]", "/node_modules/@w": "[lib:L]", "/empty": "[]"} {
			infos, err := afero.ReadDir(c.fsys, c.top+folder)
			var got []string
			for _, info := range infos {
				got = append(got, info.Name()+":"+info.Mode().String()[:1])
			}
			if err != nil || fmt.Sprint(got) != want {
				t.Errorf("%s: %s lists %v, %v; want %s", name, folder, got, err, want)
			}
		}
	}
}

func TestBadTableIsNamed(t *testing.T) {
	for table, want := range map[string]string{
		`{"format": 2, "links": []}`:                "its format is 2, and this release of cjs reads up to 1",
		`{"format": 1, "links": {"a": "../above"}}`: `"a" does not stay inside the pack`,
		`{"format": 1, "links": {"../a": "b"}}`:     `"../a" does not stay inside the pack`,
		`{"format": 1, "li`:                         "the table is damaged",
		`{}`:                                        "the table is damaged",
	} {
		folder := t.TempDir()
		if err := afero.WriteFile(afero.NewOsFs(), folder+"/cjs-pack.json", []byte(table), 0o644); err != nil {
			t.Fatal(err)
		}
		_, dirErr := mount.Dir(folder)
		_, fsErr := cjs.NewRegistry(mount.FS(fstest.MapFS{"cjs-pack.json": {Data: []byte(table)}, "a.js": {}})).Resolve("./a.js", "")
		for _, err := range []error{dirErr, fsErr} {
			if err == nil || !strings.Contains(err.Error(), "cjs-pack.json: ") || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v", table, err)
			}
		}
	}
}
