package cjs_test

import (
	"errors"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
)

// tree is a filesystem written as one literal.
type tree map[string]string

func (files tree) fs(t testing.TB) afero.Fs {
	t.Helper()
	fsys := afero.NewMemMapFs()
	files.writeTo(t, fsys)
	return fsys
}

func (files tree) writeTo(t testing.TB, fsys afero.Fs) {
	t.Helper()
	for name, content := range files {
		if err := afero.WriteReader(fsys, name, strings.NewReader(content)); err != nil {
			t.Fatal(err)
		}
	}
}

func newLoader(t testing.TB, registry *cjs.Registry, options ...cjs.LoaderOption) *cjs.Loader {
	t.Helper()
	loader, err := registry.Enable(goja.New(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return loader
}

// wantExports requires a module and compares its exports as a string.
func wantExports(t testing.TB, loader *cjs.Loader, request, want string) {
	t.Helper()
	exports, err := loader.Require(t.Context(), request)
	if err != nil {
		t.Fatalf("Require(%q): %v", request, err)
	}
	if got := exports.String(); got != want {
		t.Fatalf("Require(%q) = %q, want %q", request, got, want)
	}
}

func wantFailure(t testing.TB, loader *cjs.Loader, request string) *cjs.Error {
	t.Helper()
	exports, err := loader.Require(t.Context(), request)
	failure, ok := errors.AsType[*cjs.Error](err)
	if !ok {
		t.Fatalf("Require(%q) = %v, %v; want a *cjs.Error", request, exports, err)
	}
	return failure
}

// spyFs counts calls, and lets a test fail or delay them.
type spyFs struct {
	afero.Fs
	before func(op, name string) error // may be nil

	mu    sync.Mutex
	calls []string
}

func (s *spyFs) enter(op, name string) error {
	s.mu.Lock()
	s.calls = append(s.calls, op+" "+name)
	s.mu.Unlock()
	if s.before != nil {
		return s.before(op, name)
	}
	return nil
}

// take returns the calls since the last take.
func (s *spyFs) take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls := s.calls
	s.calls = nil
	return calls
}

func (s *spyFs) Stat(name string) (os.FileInfo, error) {
	if err := s.enter("stat", name); err != nil {
		return nil, err
	}
	return s.Fs.Stat(name)
}

func (s *spyFs) Open(name string) (afero.File, error) {
	if err := s.enter("open", name); err != nil {
		return nil, err
	}
	file, err := s.Fs.Open(name)
	if err != nil {
		return nil, err
	}
	return spyFile{file, s}, nil
}

type spyFile struct {
	afero.File
	spy *spyFs
}

func (f spyFile) Read(p []byte) (int, error) {
	if err := f.spy.enter("read", f.Name()); err != nil {
		return 0, err
	}
	return f.File.Read(p)
}
