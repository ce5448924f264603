package remotefs

import (
	"io"
	"io/fs"
	"path"
	"sync/atomic"

	"github.com/cjs/cjs/internal/iofs"
)

// A file is the worker's side of a handle.
type file struct {
	client   *client
	name     string
	handle   uint64
	readOnly bool
	closed   atomic.Bool

	listedBy operation // "" until entries are fetched
	entries  []*info
}

func (f *file) ask(request fileRequest) (answer reply, err error) {
	if request.Handle = f.handle; f.closed.Load() && request.Op != opClose {
		err = fs.ErrClosed
	} else {
		answer, err = f.client.call(fileMethod, request)
	}
	return answer, iofs.PathError(string(request.Op), f.name, err)
}

func (f *file) do(request fileRequest) error {
	_, err := f.ask(request)
	return err
}

func (f *file) Name() string              { return f.name }
func (f *file) Sync() error               { return f.do(fileRequest{Op: opSync}) }
func (f *file) Truncate(size int64) error { return f.do(fileRequest{Op: opTruncate, Offset: size}) }

// Close waits for the parent only if something written could be lost.
func (f *file) Close() error {
	if f.closed.Swap(true) {
		return iofs.PathError(string(opClose), f.name, fs.ErrClosed)
	} else if !f.readOnly {
		return f.do(fileRequest{Op: opClose})
	}
	f.client.closing.Lock()
	go func() {
		defer f.client.closing.Unlock()
		_ = f.do(fileRequest{Op: opClose})
	}()
	return nil
}

func (f *file) Stat() (fs.FileInfo, error) {
	answer, err := f.ask(fileRequest{Op: opStat})
	if err != nil {
		return nil, err
	}
	return answer.Info, nil
}

func (f *file) Seek(offset int64, whence int) (int64, error) {
	answer, err := f.ask(fileRequest{Op: opSeek, Offset: offset, Whence: whence})
	if err == nil {
		f.listedBy, f.entries = "", nil
	}
	return answer.Number, err
}

func (f *file) Read(p []byte) (int, error)                  { return f.read(opRead, p, 0) }
func (f *file) ReadAt(p []byte, offset int64) (int, error)  { return f.read(opReadAt, p, offset) }
func (f *file) Write(p []byte) (int, error)                 { return f.write(opWrite, p, 0) }
func (f *file) WriteAt(p []byte, offset int64) (int, error) { return f.write(opWriteAt, p, offset) }
func (f *file) WriteString(s string) (int, error)           { return f.Write([]byte(s)) }

func (f *file) read(op operation, p []byte, offset int64) (n int, err error) {
	for n < len(p) && err == nil {
		var answer reply
		answer, err = f.ask(fileRequest{Op: op, Offset: offset + int64(n), Size: min(len(p)-n, maxChunk)})
		if n += copy(p[n:], answer.Data); answer.End {
			err = io.EOF
		}
	}
	return n, err
}

func (f *file) write(op operation, p []byte, offset int64) (n int, err error) {
	for n < len(p) && err == nil {
		var answer reply
		answer, err = f.ask(fileRequest{Op: op, Offset: offset + int64(n), Data: p[n:min(len(p), n+maxChunk)]})
		n += int(answer.Number)
	}
	return n, err
}

// next takes count entries from the listing, or all that are left.
func (f *file) next(op operation, count int) (entries []*info, err error) {
	for f.listedBy == "" {
		answer, err := f.ask(fileRequest{Op: op})
		if err != nil {
			return nil, err
		}
		if f.entries = append(f.entries, answer.Entries...); answer.End {
			f.listedBy = op
		}
	}
	if count > 0 && len(f.entries) == 0 {
		return nil, io.EOF
	} else if count <= 0 || count > len(f.entries) {
		count = len(f.entries)
	}
	entries, f.entries = f.entries[:count], f.entries[count:]
	return entries, nil
}

func (f *file) Readdirnames(count int) ([]string, error) {
	entries, err := f.next(opNames, count)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (f *file) Readdir(count int) ([]fs.FileInfo, error) {
	entries, err := f.next(opReaddir, count)
	infos := make([]fs.FileInfo, len(entries))
	for i, entry := range entries {
		if infos[i] = entry; f.listedBy == opNames {
			if infos[i], _, err = f.client.LstatIfPossible(path.Join(f.name, entry.Name())); err != nil {
				return infos[:i], err
			}
		}
	}
	return infos, err
}
