package remotefs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

func connect(t *testing.T, fsys afero.Fs) (*rpc.Conn, func()) {
	near, far := net.Pipe()
	mux := new(rpc.Mux)
	stop := Share(fsys).Serve(mux)
	parent, worker := rpc.New(near, near, mux), rpc.New(far, far, nil)
	go func() { _ = parent.Serve() }()
	go func() { _ = worker.Serve() }()
	t.Cleanup(func() {
		_ = near.Close()
		stop()
	})
	return worker, stop
}

func remote(t *testing.T, fsys afero.Fs) afero.Fs {
	conn, _ := connect(t, fsys)
	return New(conn)
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestFilesAndListings(t *testing.T) {
	for name, served := range map[string]afero.Fs{"memory": afero.NewMemMapFs(), "disk": afero.NewBasePathFs(afero.NewOsFs(), t.TempDir())} {
		t.Run(name, func(t *testing.T) {
			fsys, content, when := remote(t, served), bytes.Repeat([]byte("abcdefg"), maxChunk/3), time.Unix(1e9, 500)
			must(t, fsys.MkdirAll("/a/b", 0o777), afero.WriteFile(fsys, "/a/old", content, 0o666), fsys.Rename("/a/old", "/a/new"), fsys.Chtimes("/a/new", when, when))
			if got, err := afero.ReadFile(fsys, "/a/new"); err != nil || !bytes.Equal(got, content) {
				t.Errorf("read %d bytes of %d: %v", len(got), len(content), err)
			}
			if info, err := fsys.Stat("/a/new"); err != nil || !info.ModTime().Equal(when) || info.Name() != "new" {
				t.Errorf("Stat = %v, %v", info, err)
			}
			if _, err := fsys.Open("/a/old"); !os.IsNotExist(err) {
				t.Errorf("the old name: %v", err)
			}
			for i := range maxPage + 5 {
				must(t, afero.WriteFile(served, fmt.Sprint("/a/b/", i), nil, 0o666))
			}
			dir, err := fsys.Open("/a/b")
			must(t, err)
			names, namesErr := dir.Readdirnames(maxPage + 2)
			infos, infosErr := dir.Readdir(-1)
			must(t, namesErr, infosErr)
			if _, err := dir.Readdir(1); len(names) != maxPage+2 || len(infos) != 3 || !errors.Is(err, io.EOF) {
				t.Errorf("listed %d and %d, then %v", len(names), len(infos), err)
			}
			must(t, dir.Close(), fsys.RemoveAll("/a"))
		})
	}
}

func TestLinksAreInTheWorkersTerms(t *testing.T) {
	root := t.TempDir()
	base := filepath.Join(root, "base")
	must(t, os.MkdirAll(filepath.Join(base, "store/p"), 0o777))
	if err := os.Symlink("store/p", filepath.Join(base, "relative")); err != nil {
		t.Skip(err)
	}
	must(t, os.Symlink(root, filepath.Join(base, "out")))
	fsys := remote(t, afero.NewBasePathFs(afero.NewOsFs(), base)).(afero.Symlinker)
	must(t, fsys.SymlinkIfPossible("../../../store/p", "/store/made"))
	for link, want := range map[string]string{"/relative": "/store/p", "/store/made": "/store/p", "/out": "/out"} {
		if got, _, err := files.New(fsys.(afero.Fs)).RealPath(link); got != want || err != nil {
			t.Errorf("RealPath(%s) = %q, %v", link, got, err)
		}
	}
	if target, err := fsys.ReadlinkIfPossible("/out"); target != "" || !errors.Is(err, syscall.EACCES) {
		t.Errorf("a link that leaves reads as %q, %v", target, err)
	}
}

// faulty fails to stat /fail, calls /fifo one, ends every file early and counts the open ones.
type faulty struct {
	afero.Fs
	err  error
	open atomic.Int64
}

func (f *faulty) Stat(name string) (fs.FileInfo, error) {
	switch name {
	case "/fail":
		return nil, &fs.PathError{Op: "stat", Path: "/host/secret", Err: f.err}
	case "/fifo":
		return &info{Bits: fs.ModeNamedPipe}, nil
	}
	return f.Fs.Stat(name)
}

func (f *faulty) Open(name string) (afero.File, error) {
	opened, err := f.Fs.Open(name)
	f.open.Add(1)
	return cutShort{opened, f}, err
}

type cutShort struct {
	afero.File
	of *faulty
}

func (cutShort) Read([]byte) (int, error) { return 0, io.EOF }

func (c cutShort) Close() error {
	c.of.open.Add(-1)
	return c.File.Close()
}

func TestErrorsKeepTheirKind(t *testing.T) {
	for _, cause := range []error{syscall.EIO, syscall.ENOTDIR, syscall.ELOOP, fs.ErrNotExist, fs.ErrPermission} {
		_, err := remote(t, &faulty{err: fmt.Errorf("wrapped: %w", cause)}).Stat("/fail")
		if !errors.Is(err, cause) || files.IsAbsent(err) != files.IsAbsent(cause) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%v arrived as %v", cause, err)
		}
	}
}

func TestLimits(t *testing.T) {
	served := &faulty{Fs: afero.NewMemMapFs()}
	must(t, afero.WriteFile(served, "/file", []byte("text"), 0o666))
	conn, stop := connect(t, served)
	fsys := New(conn)
	if _, err := fsys.Open("/fifo"); !errors.Is(err, syscall.EACCES) {
		t.Errorf("a FIFO: %v", err)
	}
	for _, name := range []string{"", "file", "/a/../file", "/file/", "//file", "/file\x00", "/" + strings.Repeat("a", maxPath)} {
		_, err := fsys.(*client).call(pathMethod, pathRequest{Op: opStat, Path: text(name)})
		if !errors.Is(err, syscall.EINVAL) && !errors.Is(err, syscall.ENAMETOOLONG) {
			t.Errorf("the path %.20q: %v", name, err)
		}
	}
	made, err := fsys.Create("/made")
	must(t, err)
	if _, err := made.WriteAt([]byte("x"), 2*maxHole); !errors.Is(err, syscall.EFBIG) || !errors.Is(made.Truncate(2*maxHole), syscall.EFBIG) {
		t.Errorf("a hole: %v", err)
	}
	first, err := fsys.Open("/file")
	must(t, err, made.Close())
	if got, err := io.ReadAll(first); err == nil {
		t.Errorf("a file that ends early reads as %q", got)
	}
	for range maxHandles - 1 {
		_, err := fsys.Open("/file")
		must(t, err)
	}
	if _, err := fsys.Open("/file"); !errors.Is(err, syscall.EMFILE) {
		t.Errorf("one file too many: %v", err)
	}
	if stop(); served.open.Load() != 0 {
		t.Errorf("%d files stay open", served.open.Load())
	}
	if _, err := fsys.Stat("/file"); err == nil || files.IsAbsent(err) {
		t.Errorf("after the end: %v", err)
	}
}

func FuzzHandlers(f *testing.F) {
	for _, op := range []operation{opStat, opOpen, opRename, opSymlink, opRead, opReadAt, opWrite, opWriteAt, opSeek, opTruncate, opReaddir, opClose, "other"} {
		for _, number := range []int64{-1, 2, 1 << 62} {
			onPath, pathErr := cbor.Marshal(pathRequest{Op: op, Path: "/other", Other: "/file", Flag: int(number)})
			onFile, fileErr := cbor.Marshal(fileRequest{Op: op, Handle: 1, Offset: number, Size: 8, Data: []byte("x")})
			must(f, pathErr, fileErr)
			f.Add(onPath, onFile)
		}
	}
	f.Fuzz(func(t *testing.T, onPath, onFile []byte) {
		s := newServer(Share(afero.NewMemMapFs()))
		defer s.stop()
		_, err := s.open("/file", os.O_RDWR|os.O_CREATE, 0o666)
		must(t, err)
		var first pathRequest
		if cbor.Unmarshal(onPath, &first) == nil && s.onPath(first, new(reply)) == nil && !strings.HasPrefix(string(first.Path), "/") {
			t.Errorf("took the path %q", first.Path)
		}
		var second fileRequest
		if answer := new(reply); cbor.Unmarshal(onFile, &second) == nil && s.onFile(second, answer) == nil && len(answer.Data) > maxChunk {
			t.Errorf("read %d bytes", len(answer.Data))
		}
	})
}
