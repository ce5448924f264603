package fs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"sync"
	"time"
	"weak"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
)

// openFlags are numbered as in fs.constants, which has Linux's values everywhere.
type openFlags int64

const (
	flagWriteOnly openFlags = 1
	flagReadWrite openFlags = 2
	flagCreate    openFlags = 0o100
	flagExclusive openFlags = 0o200
	flagTruncate  openFlags = 0o1000
	flagAppend    openFlags = 0o2000
	flagSync      openFlags = 0o10000
	flagDirectory openFlags = 0o200000
	flagNoFollow  openFlags = 0o400000
)

func (f openFlags) has(some openFlags) bool { return f&some != 0 }
func (f openFlags) writes() bool            { return f.has(flagWriteOnly | flagReadWrite) }
func (f openFlags) changes() bool           { return f.writes() || f.has(flagCreate|flagTruncate) }

func (f openFlags) forHost() (host int) {
	for flag, value := range map[openFlags]int{
		flagWriteOnly: os.O_WRONLY, flagReadWrite: os.O_RDWR, flagCreate: os.O_CREATE, flagExclusive: os.O_EXCL,
		flagTruncate: os.O_TRUNC, flagAppend: os.O_APPEND, flagSync: os.O_SYNC,
	} {
		if f.has(flag) {
			host |= value
		}
	}
	return host
}

const (
	firstDescriptor = 3    // after the standard streams
	maxDescriptors  = 8192 // so that a leak in a script leaves the host some
	ownPosition     = -1   // the descriptor's own position, which then moves
)

type descriptor struct {
	file     afero.File
	path     string
	flags    openFlags
	isDir    bool
	times    *[2]time.Time // from futimes, until the next write: MemMapFs overwrites them on Close
	standing bool          // it was open at a time when scripts had nothing left to do, as a log is

	closeFile func() error // closes once, on any goroutine
	owner     weak.Pointer[goja.Object]
	cleanup   runtime.Cleanup
}

func isStandard(fd int) bool { return 0 <= fd && fd < firstDescriptor }

func (v *volume) open(name string, flags openFlags, mode fs.FileMode) (fd int, err error) {
	if flags.changes() && !v.realm.Config.Writable {
		return 0, errReadOnly
	}
	if !v.hasRoom() {
		return 0, errTooMany
	}
	found, err := v.locate(name, !flags.has(flagNoFollow))
	if !flags.has(flagWriteOnly) {
		v.noteRead(found)
	}
	if found.dirOnly && flags.has(flagCreate) && (err == nil || errors.Is(err, errNotDir)) {
		return 0, errIsDir
	}
	if err != nil {
		return 0, err
	}
	if err := v.checkOpen(found, flags); err != nil {
		return 0, err
	}
	opened := &descriptor{path: found.path, flags: flags, isDir: found.info != nil && found.info.IsDir()}
	if flags.changes() {
		defer v.changed(found.path)
		opened.file, err = v.OpenFile(found.path, flags.forHost(), v.creationMode(mode))
	} else {
		opened.file, err = v.OpenFile(found.path, os.O_RDONLY, 0)
	}
	if err != nil {
		return 0, err
	}
	if flags.has(flagAppend) {
		_, _ = opened.file.Seek(0, io.SeekStart) // reads start here, but not on MemMapFs; a pipe cannot seek
	}
	for fd = firstDescriptor; v.descriptors[fd] != nil; {
		fd++
	}
	opened.closeFile = sync.OnceValue(opened.file.Close)
	v.descriptors[fd] = opened
	return fd, nil
}

func (v *volume) checkOpen(found entry, flags openFlags) error {
	switch {
	case found.info == nil && flags.has(flagCreate):
		return nil
	case found.info == nil:
		return errMissing
	case flags.has(flagCreate) && flags.has(flagExclusive):
		return errExists
	case found.isLink():
		return errLoop
	case found.info.IsDir() && flags.changes():
		return errIsDir
	case found.info.IsDir():
		return nil
	case flags.has(flagDirectory):
		return errNotDir
	case !files.IsRegular(found.info) && !v.realm.Config.RevealHost:
		return errDenied // a FIFO or a device could block for ever
	}
	return nil
}

func (v *volume) descriptor(fd int) (*descriptor, error) {
	if isStandard(fd) {
		return nil, errInvalid
	}
	if open := v.descriptors[fd]; open != nil {
		return open, nil
	}
	return nil, errBadDescriptor
}

// close leaves the standard streams open: they are the host's.
func (v *volume) close(fd int) error {
	if isStandard(fd) {
		return nil
	}
	open, err := v.descriptor(fd)
	if err != nil {
		return err
	}
	delete(v.descriptors, fd)
	v.disown(fd)
	err = open.closeFile()
	if open.times != nil {
		_ = v.Fs.Chtimes(v.Native(open.path), open.times[0], open.times[1]) // the file may be gone
	}
	if open.flags.writes() {
		v.changed(open.path) // some backends store a file only now
	}
	return err
}

func (v *volume) reader(fd int) (io.Reader, error) {
	if fd == 0 {
		return v.realm.Config.Stdin, nil
	}
	open := v.descriptors[fd]
	switch {
	case open == nil || open.flags.has(flagWriteOnly):
		return nil, errBadDescriptor
	case open.isDir:
		return nil, errIsDir
	}
	return open.file, nil
}

func (v *volume) read(fd int, into []byte, position int64) (n int, err error) {
	reader, err := v.reader(fd)
	switch {
	case err != nil:
		return 0, err
	case position == ownPosition:
		n, err = io.ReadAtLeast(reader, into, min(1, len(into)))
	case isStandard(fd):
		return 0, errUnseekable
	default:
		n, err = v.descriptors[fd].file.ReadAt(into, position)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

// readRest has Node's limit of 2 GiB.
func (v *volume) readRest(fd int) ([]byte, error) {
	const limit = 1<<31 - 1
	reader, err := v.reader(fd)
	if err != nil {
		return nil, err
	}
	if open := v.descriptors[fd]; open != nil {
		if info, err := open.file.Stat(); err == nil && info.Size() > limit {
			return nil, errTooLarge
		}
	}
	content, err := io.ReadAll(io.LimitReader(reader, limit+1))
	if int64(len(content)) > limit {
		return nil, errTooLarge
	}
	return content, err
}

func (v *volume) write(fd int, data []byte, position int64) (int, error) {
	switch fd {
	case 1:
		return writeAllTo(v.realm.Stdout(), data)
	case 2:
		return writeAllTo(v.realm.Stderr(), data)
	}
	open := v.descriptors[fd]
	if open == nil || !open.flags.writes() {
		return 0, errBadDescriptor
	}
	open.times = nil
	defer v.changed(open.path)
	if open.flags.has(flagAppend) {
		if err := seekEnd(open.file); err != nil {
			return 0, err
		}
	} else if position != ownPosition {
		if err := checkGrowth(open.file, position+int64(len(data))); err != nil {
			return 0, err
		}
		return writeAll(data, func(rest []byte, written int64) (int, error) { return open.file.WriteAt(rest, position+written) })
	}
	return writeAllTo(open.file, data)
}

func (v *volume) truncate(fd int, size int64) error {
	open, err := v.descriptor(fd)
	if err != nil {
		return err
	}
	if !open.flags.writes() {
		return errInvalid
	}
	if err := checkGrowth(open.file, size); err != nil {
		return err
	}
	open.times = nil
	defer v.changed(open.path)
	return open.file.Truncate(size)
}

func (v *volume) sync(fd int) error {
	open, err := v.descriptor(fd)
	if err != nil || !open.flags.writes() {
		return err
	}
	return open.file.Sync()
}

func (v *volume) copyContent(from, to int) error {
	reader, err := v.reader(from)
	if err != nil {
		return err
	}
	target, err := v.descriptor(to)
	if err != nil {
		return err
	}
	defer v.changed(target.path)
	_, err = io.Copy(target.file, reader)
	return err
}
