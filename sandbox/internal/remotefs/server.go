package remotefs

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

// A Shared is a filesystem that several workers use.
type Shared struct {
	system *files.System
	// changing is held from the check of a change to its end.
	changing chan struct{}
}

// Share prepares fsys for the workers of one sandbox.
func Share(fsys afero.Fs) *Shared {
	return &Shared{system: files.New(fsys), changing: make(chan struct{}, 1)}
}

// Serve answers one worker. stop closes the files that the worker left open.
func (shared *Shared) Serve(mux *rpc.Mux) (stop func()) {
	s := newServer(shared)
	rpc.Handle(mux, pathMethod, inTurn(s, s.onPath))
	rpc.Handle(mux, fileMethod, inTurn(s, s.onFile))
	return sync.OnceFunc(s.stop)
}

type server struct {
	*Shared
	// turn is held by one request at a time, so that a worker cannot swap a file between its check and its use.
	turn    chan struct{}
	stopped chan struct{}

	handles    map[uint64]*handle
	lastHandle uint64
	listed     int // entries that the handles hold
}

func newServer(shared *Shared) *server {
	return &server{Shared: shared, turn: make(chan struct{}, 1), stopped: make(chan struct{}), handles: map[uint64]*handle{}}
}

func inTurn[Request any](s *server, serve func(Request, *reply) error) func(context.Context, Request) (reply, error) {
	return func(ctx context.Context, request Request) (answer reply, err error) {
		select {
		case s.turn <- struct{}{}:
			defer func() { <-s.turn }()
		case <-s.stopped:
			return reply{Failure: failureOf(fs.ErrClosed)}, nil
		case <-ctx.Done():
			return answer, ctx.Err()
		}
		answer.Failure = failureOf(serve(request, &answer))
		return answer, nil
	}
}

// stop takes the turn for good. It waits for no request, and not long for a Close, since the host's filesystem may hang.
func (s *server) stop() {
	close(s.stopped)
	closed := make(chan struct{})
	closeAll := func() {
		defer close(closed)
		for _, open := range s.handles {
			_ = open.file.Close()
		}
		clear(s.handles)
	}
	select {
	case s.turn <- struct{}{}:
		go closeAll()
		select {
		case <-closed:
		case <-time.After(closeTimeout):
		}
	default:
		go func() {
			s.turn <- struct{}{}
			closeAll()
		}()
	}
}

func checkText(name string) error {
	switch {
	case len(name) > maxPath:
		return syscall.ENAMETOOLONG
	case name == "", strings.ContainsRune(name, 0):
		return syscall.EINVAL
	}
	return nil
}

func checkPath(name string) error {
	if err := checkText(name); err != nil {
		return err
	}
	if !path.IsAbs(name) || path.Clean(name) != name || runtime.GOOS == "windows" && strings.Contains(name, `\`) {
		return fmt.Errorf("the path is not absolute and clean: %w", syscall.EINVAL)
	}
	return nil
}

func (s *server) onPath(request pathRequest, answer *reply) (err error) {
	name, other := string(request.Path), string(request.Other)
	if err := checkPath(name); err != nil {
		return err
	}
	if request.changes() {
		select {
		case s.changing <- struct{}{}:
			defer func() { <-s.changing }()
		case <-s.stopped:
			return fs.ErrClosed
		}
	}
	fsys, native, mode := s.system.Fs, s.system.Native(name), request.Mode&^fs.ModeType
	switch request.Op {
	case opStat, opLstat:
		return s.stat(name, request.Op == opStat, answer)
	case opOpen:
		answer.Handle, err = s.open(name, request.Flag, mode)
		return err
	case opReadlink:
		target, err := s.readlink(name)
		answer.Data = []byte(target)
		return err
	case opSymlink:
		return s.symlink(other, name)
	case opRename:
		return s.rename(other, name)
	case opMkdir:
		return fsys.Mkdir(native, mode)
	case opMkdirAll:
		return fsys.MkdirAll(native, mode)
	case opRemove:
		if err := s.checkRemovable(name); err != nil {
			return err
		}
		return fsys.Remove(native)
	case opRemoveAll:
		if name == "/" {
			return syscall.EBUSY
		}
		return fsys.RemoveAll(native)
	case opChmod:
		return fsys.Chmod(native, mode)
	case opChown:
		return fsys.Chown(native, request.User, request.Group)
	case opChtimes:
		return fsys.Chtimes(native, request.Accessed.time(), request.Modified.time())
	}
	return syscall.ENOSYS
}

func (s *server) stat(name string, follow bool, answer *reply) (err error) {
	var found fs.FileInfo
	if lstater, ok := s.system.Fs.(afero.Lstater); follow || !ok {
		found, err = s.system.Fs.Stat(s.system.Native(name))
	} else if found, answer.Lstated, err = lstater.LstatIfPossible(s.system.Native(name)); err == nil {
		found, err = s.system.MarkJunction(name, found)
	}
	if err == nil {
		answer.Info = infoOf(found)
	}
	return err
}

const openFlags = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREATE | os.O_EXCL | os.O_SYNC | os.O_TRUNC

func (s *server) open(name string, flag int, mode fs.FileMode) (uint64, error) {
	if flag&^openFlags != 0 {
		return 0, syscall.EINVAL
	} else if len(s.handles) >= maxHandles {
		return 0, syscall.EMFILE
	}
	switch found, err := s.system.Fs.Stat(s.system.Native(name)); {
	case err != nil && (flag&os.O_CREATE == 0 || !files.IsAbsent(err)):
		return 0, err
	case err == nil && !found.IsDir() && !files.IsRegular(found): // a FIFO or a device could block for ever
		return 0, fmt.Errorf("%w: %w", files.ErrNotRegular, syscall.EACCES)
	}
	file, err := s.system.OpenFile(name, flag, mode)
	if err != nil {
		return 0, err
	}
	s.lastHandle++
	s.handles[s.lastHandle] = &handle{file: file}
	return s.lastHandle, nil
}

// readlink keeps the host's paths to itself: a link that leaves a BasePathFs can be followed, but not read.
func (s *server) readlink(name string) (string, error) {
	reader, ok := s.system.Fs.(afero.LinkReader)
	if !ok {
		return "", afero.ErrNoReadlink
	}
	target, err := reader.ReadlinkIfPossible(s.system.Native(name))
	based, isBased := s.system.Fs.(*afero.BasePathFs)
	if err != nil || !isBased {
		return s.system.FromHost(target), err
	}
	if !filepath.IsAbs(target) {
		if filepath.IsLocal(filepath.Join(".", path.Dir(name), target)) {
			return filepath.ToSlash(target), nil
		}
	} else if inside, ok := files.BelowBase(based, target); ok {
		return inside, nil
	}
	return "", fmt.Errorf("the link leaves the filesystem: %w: %w", afero.ErrNoReadlink, syscall.EACCES)
}

func (s *server) symlink(target, name string) error {
	if err := checkText(target); err != nil {
		return err
	}
	linker, ok := s.system.Fs.(afero.Linker)
	if !ok {
		return afero.ErrNoSymlink
	}
	if _, based := s.system.Fs.(*afero.BasePathFs); based {
		target = files.Join(path.Dir(name), filepath.ToSlash(target)) // it takes every target from its base
	}
	return linker.SymlinkIfPossible(s.system.Native(target), s.system.Native(name))
}
