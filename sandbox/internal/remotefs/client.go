package remotefs

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

// New returns the filesystem that conn's other end serves. It is also an [afero.Symlinker], and caches nothing.
func New(conn *rpc.Conn) afero.Fs { return &client{conn: conn} }

type client struct {
	conn *rpc.Conn
	// closing is held while a file that was only read is closed in the background.
	closing sync.Mutex
}

var _ afero.Symlinker = (*client)(nil)

func (c *client) call(method string, request any) (reply, error) {
	answer, err := rpc.CallDirect[reply](context.Background(), c.conn, method, request)
	if err == nil && answer.Failure != nil {
		err = answer.Failure.plain()
	}
	return answer, err
}

func clean(name string) text {
	if name == "" {
		return ""
	}
	return text(path.Join("/", filepath.ToSlash(name)))
}

func (c *client) ask(name string, request pathRequest) (reply, error) {
	request.Path = clean(name)
	answer, err := c.call(pathMethod, request)
	return answer, iofs.PathError(string(request.Op), name, err)
}

// change waits for a Close, since Windows neither removes nor renames an open file.
func (c *client) change(name string, request pathRequest) error {
	c.closing.Lock()
	defer c.closing.Unlock()
	_, err := c.ask(name, request)
	return err
}

func (c *client) link(op operation, from, to string, other text) error {
	if err := c.change(to, pathRequest{Op: op, Other: other}); err != nil {
		return &os.LinkError{Op: string(op), Old: from, New: to, Err: iofs.Cause(err)}
	}
	return nil
}

func (*client) Name() string { return "sandbox" }

func (c *client) Stat(name string) (fs.FileInfo, error) {
	answer, err := c.ask(name, pathRequest{Op: opStat})
	if err != nil {
		return nil, err
	}
	return answer.Info, nil
}

func (c *client) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	answer, err := c.ask(name, pathRequest{Op: opLstat})
	if err != nil {
		return nil, answer.Lstated, err
	}
	return answer.Info, answer.Lstated, nil
}

func (c *client) ReadlinkIfPossible(name string) (string, error) {
	answer, err := c.ask(name, pathRequest{Op: opReadlink})
	return string(answer.Data), err
}

func (c *client) Open(name string) (afero.File, error) { return c.OpenFile(name, os.O_RDONLY, 0) }

func (c *client) Create(name string) (afero.File, error) {
	return c.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

func (c *client) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	answer, err := c.ask(name, pathRequest{Op: opOpen, Flag: flag, Mode: perm})
	if err != nil {
		return nil, err
	}
	return &file{client: c, name: name, handle: answer.Handle, readOnly: flag == os.O_RDONLY}, nil
}

func (c *client) SymlinkIfPossible(target, name string) error {
	return c.link(opSymlink, target, name, text(target))
}

func (c *client) Rename(from, to string) error { return c.link(opRename, from, to, clean(from)) }
func (c *client) Remove(name string) error     { return c.change(name, pathRequest{Op: opRemove}) }
func (c *client) RemoveAll(name string) error  { return c.change(name, pathRequest{Op: opRemoveAll}) }

func (c *client) Mkdir(name string, perm fs.FileMode) error {
	return c.change(name, pathRequest{Op: opMkdir, Mode: perm})
}

func (c *client) MkdirAll(name string, perm fs.FileMode) error {
	return c.change(name, pathRequest{Op: opMkdirAll, Mode: perm})
}

func (c *client) Chmod(name string, mode fs.FileMode) error {
	return c.change(name, pathRequest{Op: opChmod, Mode: mode})
}

func (c *client) Chown(name string, uid, gid int) error {
	return c.change(name, pathRequest{Op: opChown, User: uid, Group: gid})
}

func (c *client) Chtimes(name string, accessed, modified time.Time) error {
	return c.change(name, pathRequest{Op: opChtimes, Accessed: instantOf(accessed), Modified: instantOf(modified)})
}
