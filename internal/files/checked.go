package files

import (
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/afero"
)

var errCutShort = errors.New("the content ends before the file's size")

// OpenFile opens a file that gives the right bytes or an error. A read of a regular file
// is short only at its end, which is always [io.EOF], and a write only with an error.
func (s *System) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	return openChecked(s.Fs, s.Native(name), flag, perm)
}

func openChecked(fsys afero.Fs, name string, flag int, perm fs.FileMode) (file afero.File, err error) {
	if flag == os.O_RDONLY {
		file, err = fsys.Open(name) // afero's unions list both parts only this way
	} else {
		file, err = fsys.OpenFile(name, flag, perm)
	}
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil {
		if _, isLink := hardLinkOf(info); isLink {
			err = pathError("open", name, errHardLink)
		}
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	if !IsRegular(info) || hasNominalSize(info) && flag == os.O_RDONLY {
		return file, nil
	}
	checked := &checkedFile{File: file, writable: flag != os.O_RDONLY}
	if checksumOf(info) != 0 {
		checked.archived, checked.verify = info, func() error { return verifyChecksum(fsys, name, info) }
	}
	return checked, nil
}

// hasNominalSize recognizes the files of Linux's /sys, which claim one page whatever they hold.
func hasNominalSize(info fs.FileInfo) bool {
	if info.Size() != int64(os.Getpagesize()) {
		return false
	}
	stat, ok := header(info, "*syscall.Stat_t")
	return ok && stat.FieldByName("Blocks").IsValid() && stat.FieldByName("Blocks").IsZero()
}

// verifyChecksum makes a pass of its own, since a script may read only a part of the file.
func verifyChecksum(fsys afero.Fs, name string, info fs.FileInfo) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, &checkedFile{File: file}); err != nil {
		return err
	}
	if sum.Sum32() != checksumOf(info) {
		return errChecksum
	}
	return nil
}

// checkedFile is a regular file whose end is where its size says. It is for one goroutine at a time.
type checkedFile struct {
	afero.File
	writable bool
	position int64        // counted, since asking would make a zip buffer the file
	failure  error        // of a Read, after which the position is unknown
	archived fs.FileInfo  // of a file in a zip
	verify   func() error // nil once it has passed
}

func (f *checkedFile) Read(p []byte) (n int, err error) {
	if f.failure != nil {
		return 0, f.failure
	}
	if f.writable {
		if f.position, err = f.File.Seek(0, io.SeekCurrent); err != nil {
			return 0, err
		}
	}
	n, err = f.fill(p, f.position, func(p []byte, _ int64) (int, error) { return f.File.Read(p) })
	if f.position += int64(n); err != io.EOF { //nolint:errorlint // fill returns io.EOF itself
		f.failure = err
	}
	return n, err
}

func (f *checkedFile) ReadAt(p []byte, offset int64) (int, error) {
	return f.fill(p, offset, f.File.ReadAt)
}

func (f *checkedFile) Seek(offset int64, whence int) (int64, error) {
	position, err := f.File.Seek(offset, whence)
	if err == nil {
		f.position, f.failure = position, nil
	}
	return position, err
}

// fill reads until p is full or the file is at its end. With any error but io.EOF it gives no bytes.
func (f *checkedFile) fill(p []byte, offset int64, read func([]byte, int64) (int, error)) (n int, err error) {
	if f.verify != nil {
		if err := f.verify(); err != nil {
			return 0, err
		}
		f.verify = nil
	}
	if f.archived != nil && offset >= f.archived.Size() {
		return 0, io.EOF // zipfs would panic
	}
	for stalled := false; n < len(p); {
		count, err := read(p[n:], offset+int64(n))
		unexpected := errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !unexpected && !errors.Is(err, io.EOF) {
			return 0, err
		}
		if n += count; n == len(p) {
			break
		}
		info, statErr := f.Stat()
		if statErr != nil {
			return 0, statErr
		}
		switch reached := offset + int64(n); {
		case unexpected && reached <= info.Size(): // beyond it, this is how MemMapFs says io.EOF
			return 0, errCutShort
		case reached >= info.Size() && (err != nil || count == 0):
			return n, io.EOF
		case reached >= info.Size():
			return n, nil
		case count == 0 && stalled:
			return 0, errCutShort
		}
		stalled = count == 0 // once is no fault: the file may just have grown
	}
	return n, nil
}

func (f *checkedFile) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	return n, checkWritten(n, len(p), err)
}

func (f *checkedFile) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.File.WriteAt(p, offset)
	return n, checkWritten(n, len(p), err)
}

func checkWritten(n, wanted int, err error) error {
	if err == nil && n < wanted {
		return io.ErrShortWrite
	}
	return err
}

// checkWhole tells whether content is all of an open file, of which before is an earlier Stat.
func checkWhole(file afero.File, before fs.FileInfo, content []byte) error {
	if _, isLink := hardLinkOf(before); isLink {
		return errHardLink
	}
	if size := int64(len(content)); size < before.Size() && !hasNominalSize(before) {
		// The file may have been replaced by a shorter one.
		if now, err := file.Stat(); err != nil {
			return err
		} else if size != now.Size() {
			return errCutShort
		}
	}
	if sum := checksumOf(before); sum != 0 && sum != crc32.ChecksumIEEE(content) {
		return errChecksum
	}
	return nil
}
