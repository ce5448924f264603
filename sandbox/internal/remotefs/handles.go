package remotefs

import (
	"fmt"
	"io"
	"syscall"

	"github.com/spf13/afero"
)

// A handle is a file that the worker has open.
type handle struct {
	file    afero.File
	entries []*info // of a listing, yet to be fetched
}

func (s *server) onFile(request fileRequest, answer *reply) (err error) {
	open := s.handles[request.Handle]
	switch {
	case open == nil:
		return syscall.EBADF
	case request.Size < 0, request.Size > maxChunk, len(request.Data) > maxChunk, request.Offset < 0 && request.Op != opSeek:
		return syscall.EINVAL
	}
	switch file := open.file; request.Op {
	case opClose:
		delete(s.handles, request.Handle)
		s.listed -= len(open.entries)
		return file.Close()
	case opStat:
		found, err := file.Stat()
		if err == nil {
			answer.Info = infoOf(found)
		}
		return err
	case opRead, opReadAt:
		return open.read(request, answer)
	case opWrite, opWriteAt:
		n, err := open.write(request)
		answer.Number = int64(n)
		return err
	case opSeek:
		answer.Number, err = open.seek(request.Offset, request.Whence)
		return err
	case opTruncate:
		if err := open.checkHole(request.Offset); err != nil {
			return err
		}
		return file.Truncate(request.Offset)
	case opSync:
		return file.Sync()
	case opReaddir, opNames:
		return s.page(open, request.Op, answer)
	}
	return syscall.ENOSYS
}

// read goes on until it has all that was asked for, so that the end of a file travels with its last bytes.
func (h *handle) read(request fileRequest, answer *reply) (err error) {
	buffer, filled := make([]byte, request.Size), 0
	for n := -1; filled < len(buffer) && err == nil; filled += n {
		if n == 0 {
			return io.ErrNoProgress
		} else if request.Op == opReadAt {
			n, err = h.file.ReadAt(buffer[filled:], request.Offset+int64(filled))
		} else {
			n, err = h.file.Read(buffer[filled:])
		}
	}
	if answer.Data, answer.End = buffer[:filled], err == io.EOF; answer.End { //nolint:errorlint // only a bare io.EOF is a clean end
		return nil
	}
	return err
}

func (h *handle) write(request fileRequest) (n int, err error) {
	if request.Op == opWrite {
		if request.Offset, err = h.file.Seek(0, io.SeekCurrent); err != nil {
			return 0, err
		}
	}
	if err := h.checkHole(request.Offset); err != nil {
		return 0, err
	} else if request.Op == opWrite {
		return h.file.Write(request.Data)
	}
	return h.file.WriteAt(request.Data, request.Offset)
}

// seek refuses a position before the start, which MemMapFs takes and then panics on.
func (h *handle) seek(offset int64, whence int) (int64, error) {
	if whence < io.SeekStart || whence > io.SeekEnd {
		return 0, syscall.EINVAL
	}
	before, err := h.file.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	position, err := h.file.Seek(offset, whence)
	if err == nil && position < 0 {
		_, _ = h.file.Seek(before, io.SeekStart)
		return 0, syscall.EINVAL
	}
	return position, err
}

func (h *handle) checkHole(offset int64) error {
	if offset <= maxHole {
		return nil
	}
	found, err := h.file.Stat()
	if err == nil && offset-found.Size() > maxHole {
		return fmt.Errorf("a sandbox cannot skip more than %d bytes past a file's end: %w", maxHole, syscall.EFBIG)
	}
	return err
}

// page lists a directory whole and hands it out in parts, since afero's archives cannot go on with a listing.
func (s *server) page(open *handle, op operation, answer *reply) error {
	if len(open.entries) == 0 {
		entries, err := list(open.file, op)
		if err != nil {
			return err
		} else if s.listed+len(entries) > maxListed {
			return fmt.Errorf("a sandbox cannot list more than %d entries at once: %w", maxListed, syscall.EFBIG)
		}
		open.entries, s.listed = entries, s.listed+len(entries)
	}
	n := min(len(open.entries), maxPage)
	answer.Entries, open.entries, s.listed = open.entries[:n], open.entries[n:], s.listed-n
	if answer.End = len(open.entries) == 0; answer.End {
		open.entries = nil
	}
	return nil
}

func list(dir afero.File, op operation) (entries []*info, err error) {
	if op == opNames {
		names, err := dir.Readdirnames(-1)
		for _, name := range names {
			entries = append(entries, &info{Base: text(name)})
		}
		return entries, err
	}
	infos, err := dir.Readdir(-1)
	for _, found := range infos {
		entries = append(entries, infoOf(found))
	}
	return entries, err
}
