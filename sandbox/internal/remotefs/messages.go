// Package remotefs gives a worker its parent's filesystem.
package remotefs

import (
	"io/fs"
	"os"
	"time"

	"github.com/fxamacker/cbor/v2"
)

const (
	pathMethod = "fs.path"
	fileMethod = "fs.file"
)

const (
	maxPath    = 4096      // bytes
	maxHandles = 1024      // open at once
	maxChunk   = 256 << 10 // bytes in one read or write
	maxPage    = 256       // entries in one reply
	maxListed  = 1 << 20   // entries that wait to be fetched
	maxHole    = 64 << 20  // bytes that a file grows by unwritten, which a filesystem in memory allocates

	closeTimeout = 500 * time.Millisecond // for the files that a worker left open
)

// An operation is also the Op of its errors.
type operation string

const (
	opChmod     operation = "chmod"
	opChown     operation = "chown"
	opChtimes   operation = "chtimes"
	opClose     operation = "close"
	opLstat     operation = "lstat"
	opMkdir     operation = "mkdir"
	opMkdirAll  operation = "mkdirall"
	opNames     operation = "readdirnames"
	opOpen      operation = "open"
	opRead      operation = "read"
	opReadAt    operation = "readat"
	opReaddir   operation = "readdir"
	opReadlink  operation = "readlink"
	opRemove    operation = "remove"
	opRemoveAll operation = "removeall"
	opRename    operation = "rename"
	opSeek      operation = "seek"
	opStat      operation = "stat"
	opSymlink   operation = "symlink"
	opSync      operation = "sync"
	opTruncate  operation = "truncate"
	opWrite     operation = "write"
	opWriteAt   operation = "writeat"
)

// text need not be UTF-8, as a file's name need not.
type text = cbor.ByteString

type pathRequest struct {
	_                  struct{} `cbor:",toarray"`
	Op                 operation
	Path               text
	Other              text // the source of a rename, or the target of a link
	Flag               int
	Mode               fs.FileMode
	User, Group        int
	Accessed, Modified instant
}

func (r *pathRequest) changes() bool {
	return r.Op != opStat && r.Op != opLstat && r.Op != opReadlink && (r.Op != opOpen || r.Flag != os.O_RDONLY)
}

type fileRequest struct {
	_      struct{} `cbor:",toarray"`
	Op     operation
	Handle uint64
	Offset int64
	Whence int
	Size   int
	Data   []byte
}

type reply struct {
	_       struct{} `cbor:",toarray"`
	Failure *failure
	Info    *info
	Lstated bool
	Handle  uint64
	Number  int64 // a position, or the bytes written
	Data    []byte
	Entries []*info
	End     bool // of a file or a listing
}

// An instant keeps the nanoseconds, and the years that UnixNano cannot hold.
type instant [2]int64

func instantOf(t time.Time) instant { return instant{t.Unix(), int64(t.Nanosecond())} }
func (i instant) time() time.Time   { return time.Unix(i[0], i[1]) }

// info is an [fs.FileInfo].
type info struct {
	_        struct{} `cbor:",toarray"`
	Base     text
	Length   int64
	Bits     fs.FileMode
	Modified instant
	Native   *nativeInfo
}

func infoOf(from fs.FileInfo) *info {
	to := &info{Base: text(from.Name()), Length: from.Size(), Bits: from.Mode(), Modified: instantOf(from.ModTime())}
	if from.IsDir() {
		to.Bits |= fs.ModeDir // MemMapFs may leave it out
	}
	to.Native, _ = from.Sys().(*nativeInfo)
	return to
}

func (i *info) Name() string       { return string(i.Base) }
func (i *info) Size() int64        { return i.Length }
func (i *info) Mode() fs.FileMode  { return i.Bits }
func (i *info) ModTime() time.Time { return i.Modified.time() }
func (i *info) IsDir() bool        { return i.Bits.IsDir() }

func (i *info) Sys() any {
	if i.Native == nil {
		return nil
	}
	return i.Native
}
