package fs

import (
	"io"

	"github.com/spf13/afero"
	"github.com/spf13/afero/mem"
)

// writeAll goes on after a backend has taken a part without saying why, and fails once it takes nothing.
func writeAll(data []byte, write func(rest []byte, written int64) (int, error)) (total int, err error) {
	for {
		n, err := write(data[total:], int64(total))
		if total += n; err != nil || total >= len(data) {
			return total, err
		}
		if n == 0 {
			return total, io.ErrShortWrite
		}
	}
}

func writeAllTo(writer io.Writer, data []byte) (int, error) {
	return writeAll(data, func(rest []byte, _ int64) (int, error) { return writer.Write(rest) })
}

// checkGrowth refuses a size at which a file in memory, which cannot have holes, could end the program.
func checkGrowth(file afero.File, size int64) error {
	const limit = 1<<31 - 1
	if size <= limit {
		return nil
	}
	info, err := file.Stat()
	if _, inMemory := info.(*mem.FileInfo); inMemory {
		return errTooLarge
	}
	return err
}

// seekEnd is for MemMapFs, which seeks only on opening. A file that cannot seek appends by itself.
func seekEnd(file afero.File) error {
	_, err := file.Seek(0, io.SeekEnd)
	if err == nil {
		return nil
	}
	if code := errnoOf(err); code == errUnseekable || code == errUnsupported || code == errInvalid {
		return nil
	}
	return err
}
