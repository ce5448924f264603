package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/fsnotify/fsnotify"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
)

const patience = 30 * time.Second

// A site is a folder, and a Watcher on it.
type site struct {
	*testing.T
	dir     string
	watcher *Watcher
	reloads chan []string
	errors  chan error
}

func newSite(t *testing.T) *site {
	return &site{T: t, dir: filepath.Join(t.TempDir(), "site"), reloads: make(chan []string, 1000), errors: make(chan error, 1000)}
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) export(name, value string) {
	s.Helper()
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o700))
	s.must(os.WriteFile(s.path(name), fmt.Appendf(nil, "module.exports = %q", value), 0o600))
}

func (s *site) rename(from, to string) { s.Helper(); s.must(os.Rename(s.path(from), s.path(to))) }

func (s *site) mounted() *cjs.Registry {
	fsys, err := mount.Dir(s.dir)
	s.must(err)
	s.Cleanup(func() { s.must(fsys.Close()) })
	return cjs.NewRegistry(fsys)
}

func (s *site) based(name string) *cjs.Registry {
	return cjs.NewRegistry(afero.NewBasePathFs(afero.NewOsFs(), s.path(name)))
}

func (s *site) watch(registries ...*cjs.Registry) {
	var err error
	s.watcher, err = Dir(s.dir, Config{
		Registries: registries,
		OnReload:   func(paths []string) { s.reloads <- paths },
		OnError:    func(err error) { s.errors <- err },
	})
	s.must(err)
	s.Cleanup(func() {
		s.must(s.watcher.Close())
		if len(s.errors) > 0 {
			s.Errorf("reported %v", <-s.errors)
		}
	})
}

const missing = "(missing)"

// await loads request after each reload, until it gives want.
func (s *site) await(registry *cjs.Registry, request, want string) {
	s.Helper()
	for {
		loader, err := registry.Enable(goja.New())
		s.must(err)
		got := missing
		if value, err := loader.Require(s.Context(), request); err == nil {
			got = value.String()
		}
		if got == want {
			return
		}
		select {
		case <-s.reloads:
		case <-time.After(patience):
			s.Fatalf("%s gives %q, want %q", request, got, want)
		}
	}
}

func next[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(patience):
		t.Fatal("nothing was reported")
		panic("unreachable")
	}
}

func TestEveryViewOfTheFolderIsReloaded(t *testing.T) {
	for _, pair := range [][2]string{{"real", "real"}, {"link", "real"}, {"real", "link"}} {
		watched, shown := pair[0], pair[1]
		t.Run(watched+" as "+shown, func(t *testing.T) {
			top, err := filepath.EvalSymlinks(t.TempDir())
			s := newSite(t)
			s.must(err)
			s.dir = filepath.Join(top, "real")
			s.export("a.js", "old")
			if err := os.Symlink(s.dir, filepath.Join(top, "link")); err != nil {
				t.Skip(err)
			}
			s.dir = filepath.Join(top, shown)
			registries := []*cjs.Registry{
				s.mounted(), s.based("."), cjs.NewRegistry(afero.NewOsFs(), cjs.WithDir(s.dir)),
				cjs.NewRegistry(mount.FS(os.DirFS(s.dir))), cjs.NewRegistry(afero.FromIOFS{FS: os.DirFS(s.dir)}),
			}
			s.dir = filepath.Join(top, watched)
			s.watch(registries...)
			for _, registry := range registries {
				s.await(registry, "./a", "old")
			}
			s.export("a.js", "new")
			for _, registry := range registries {
				s.await(registry, "./a", "new")
			}
		})
	}
}

func TestChanges(t *testing.T) {
	const file = "node_modules/pkg/lib/a.js"
	for name, change := range map[string]func(s *site){
		"write": func(s *site) { s.export(file, "new") },
		"save by rename": func(s *site) {
			s.export(file+".tmp", "new")
			s.rename(file+".tmp", file)
		},
		"save with a backup": func(s *site) {
			s.rename(file, file+"~")
			s.export(file, "new")
			s.must(os.Remove(s.path(file + "~")))
		},
		"npm install": func(s *site) {
			s.rename("node_modules/pkg", "node_modules/.pkg-old")
			s.export(file, "new")
			s.must(os.RemoveAll(s.path("node_modules/.pkg-old")))
		},
		"node_modules removed": func(s *site) {
			s.must(os.RemoveAll(s.path("node_modules")))
			s.export(file, "new")
		},
		"folders swapped": func(s *site) {
			s.export("next/pkg/lib/a.js", "new")
			next(s.T, s.reloads)
			s.rename("node_modules", "previous")
			s.rename("next", "node_modules")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			s.export(file, "old")
			registry := s.mounted()
			s.watch(registry)
			s.await(registry, "pkg/lib/a", "old")
			change(s)
			s.await(registry, "pkg/lib/a", "new")
			s.export(file, "still watched")
			s.await(registry, "pkg/lib/a", "still watched")
			s.must(os.RemoveAll(s.path("node_modules")))
			s.await(registry, "pkg/lib/a", missing)
		})
	}
}

func TestRegistriesShareAWatchOfAFolderThatIsReplaced(t *testing.T) {
	s := newSite(t)
	s.export("tenants/a/index.js", "a1")
	s.export("tenants/b/index.js", "b1")
	a, b := s.based("tenants/a"), s.based("tenants/b")
	s.watch(a, b)
	s.await(a, "/index.js", "a1")
	s.await(b, "/index.js", "b1")

	s.must(os.Rename(s.dir, s.dir+".old"))
	s.await(a, "/index.js", missing)
	for _, version := range []string{"2", "3"} {
		s.export("tenants/a/index.js", "a"+version)
		s.export("tenants/b/index.js", "b"+version)
		s.await(a, "/index.js", "a"+version)
		s.await(b, "/index.js", "b"+version)
	}
}

func TestFolderBehindALink(t *testing.T) {
	s := newSite(t)
	s.must(os.Symlink(t.TempDir(), s.dir))
	s.export("lib/a.js", "old")
	registry := s.mounted()
	s.watch(registry)
	s.await(registry, "/lib/a.js", "old")
	s.export("lib/a.js", "new")
	s.await(registry, "/lib/a.js", "new")
}

func TestABurstIsReportedTogether(t *testing.T) {
	s := newSite(t)
	s.export("a.js", "")
	s.watch()
	s.export("../beside.js", "")
	const writes = 100
	for range writes {
		s.export("a.js", "")
	}
	s.export("b.js", "")
	for reloads := 1; ; reloads++ {
		paths := next(t, s.reloads)
		if len(paths) == 0 || slices.Contains(paths, s.path("../beside.js")) || reloads > writes/10 {
			t.Fatalf("reload %d names %q", reloads, paths)
		}
		if slices.Contains(paths, s.path("b.js")) {
			return
		}
	}
}

func TestLostEventsInvalidateAll(t *testing.T) {
	broken := errors.New("broken")
	for _, sent := range []error{fsnotify.ErrEventOverflow, broken} {
		s := newSite(t)
		s.export("lib/a.js", "old")
		registry := s.based("lib")
		s.watch(registry)
		s.await(registry, "/a.js", "old")
		s.must(s.watcher.tree.events.Remove(s.path("lib")))
		s.export("lib/a.js", "unheard")
		s.watcher.tree.events.Errors <- sent
		if paths := next(t, s.reloads); paths != nil {
			t.Errorf("after %v, the reload names %q", sent, paths)
		}
		s.await(registry, "/a.js", "unheard")
		s.export("lib/a.js", "heard")
		s.await(registry, "/a.js", "heard")
		if errors.Is(sent, broken) {
			if err := next(t, s.errors); !errors.Is(err, broken) {
				t.Errorf("reported %v", err)
			}
		}
	}
}

func TestTooManyPathsBecomeAll(t *testing.T) {
	var burst changes
	for i := range mostPaths + 2 {
		burst.add(fmt.Sprint(i), fsnotify.Write)
	}
	if !burst.all || burst.sorted() != nil {
		t.Errorf("kept %d paths", len(burst.paths))
	}
}

func TestLosingTheParentIsReported(t *testing.T) {
	s := newSite(t)
	s.dir = s.path("inner")
	s.export("a.js", "")
	s.watch()
	s.must(os.RemoveAll(filepath.Dir(s.dir)))
	if err := next(t, s.errors); !strings.Contains(err.Error(), "may go unseen") {
		t.Errorf("reported %v", err)
	}
}

func TestDirNeedsAFolder(t *testing.T) {
	s := newSite(t)
	s.export("a.js", "")
	for name, want := range map[string]error{"absent": fs.ErrNotExist, "a.js": syscall.ENOTDIR} {
		if _, err := Dir(s.path(name), Config{}); !errors.Is(err, want) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestCloseLeavesNoGoroutine(t *testing.T) {
	s := newSite(t)
	s.export("a.js", "")
	before := runtime.NumGoroutine()
	s.watch()
	s.export("new/b.js", "")
	s.must(s.watcher.Close())
	for deadline := time.Now().Add(patience); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
}
