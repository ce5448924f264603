package files

import (
	"errors"
	"io/fs"
	"os"
	"reflect"
	"syscall"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
)

var (
	errChecksum = errors.New("the content does not match the archive's checksum")
	errHardLink = errors.New("a hard link in a tar archive, whose target cannot be reached")
)

// header returns the struct behind info.Sys if that is of the named type. Naming the type itself would link its package.
func header(info fs.FileInfo, typeName string) (reflect.Value, bool) {
	sys := reflect.ValueOf(info.Sys())
	if sys.Kind() != reflect.Pointer || sys.IsNil() || sys.Type().String() != typeName {
		return reflect.Value{}, false
	}
	return sys.Elem(), true
}

// checksumOf returns the CRC-32 that a zip has for a file. As in archive/zip, zero means none.
func checksumOf(info fs.FileInfo) uint32 {
	if entry, ok := header(info, "*zip.FileHeader"); ok {
		return uint32(entry.FieldByName("CRC32").Uint())
	}
	return 0
}

// hardLinkOf returns the target of a hard link in a tar archive, which otherwise looks like an empty file.
func hardLinkOf(info fs.FileInfo) (target string, ok bool) {
	const typeLink = '1'
	if entry, ok := header(info, "*tar.Header"); ok && entry.FieldByName("Typeflag").Uint() == typeLink {
		return entry.FieldByName("Linkname").String(), true
	}
	return "", false
}

// hardLinks is a tarfs that follows them.
type hardLinks struct{ afero.Fs }

func (h hardLinks) follow(name string) (string, fs.FileInfo, error) {
	stored := name
	for links := range maxLinks {
		info, err := h.Fs.Stat(stored)
		if err != nil && links > 0 {
			return "", nil, pathError("stat", name, errHardLink)
		} else if err != nil {
			return "", nil, err
		}
		target, isLink := hardLinkOf(info)
		if !isLink && links > 0 {
			return stored, iofs.Named(info, name), nil
		} else if !isLink {
			return stored, info, nil
		}
		stored = target
	}
	return "", nil, pathError("stat", name, syscall.ELOOP)
}

func (h hardLinks) Stat(name string) (fs.FileInfo, error) {
	_, info, err := h.follow(name)
	return info, err
}

func (h hardLinks) Open(name string) (afero.File, error) { return h.OpenFile(name, os.O_RDONLY, 0) }

func (h hardLinks) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	if flag != os.O_RDONLY {
		return h.Fs.OpenFile(name, flag, perm)
	}
	stored, _, err := h.follow(name)
	if err != nil {
		return nil, err
	}
	return h.Fs.Open(stored)
}
