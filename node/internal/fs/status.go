package fs

import (
	"hash/fnv"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/dop251/goja"
)

// inode is what only a real filesystem knows of a file.
type inode struct {
	device, number, links, special uint64
	user, group                    int
	blockSize, blocks              int64
	accessed, changed              time.Time
}

// nobody is the user and group of a process that does not reveal its host.
const nobody = 65534

// status returns the numbers in the order that stats.js reads them.
func (v *volume) status(e entry) goja.Value {
	modified := e.info.ModTime()
	if modified.IsZero() {
		modified = time.Unix(0, 0)
	}
	node, real := inodeOf(e.info)
	if !real {
		// Packages compare inode numbers to see whether two paths are one file.
		hash := fnv.New64a()
		if resolved, _, err := v.RealPath(e.path); err == nil && !e.isLink() {
			e.path = resolved
		}
		_, _ = hash.Write([]byte(e.path))
		node = inode{
			device: 1, number: hash.Sum64() >> 11, links: 1, user: os.Getuid(), group: os.Getgid(),
			blockSize: 4096, blocks: (e.info.Size() + 511) / 512, accessed: modified, changed: modified,
		}
	}
	if !v.realm.Config.RevealHost {
		node.user, node.group = nobody, nobody
	}
	return v.realm.VM.NewArray(
		node.device, posixMode(e.info), node.links, node.user, node.group, node.special, node.blockSize, node.number, e.info.Size(), node.blocks,
		node.accessed.Unix(), node.accessed.Nanosecond(), modified.Unix(), modified.Nanosecond(), node.changed.Unix(), node.changed.Nanosecond(),
	)
}

// descriptorStatus shows a standard stream as a pipe, unless it is a file that the host reveals.
func (v *volume) descriptorStatus(fd int) (goja.Value, error) {
	type statter interface{ Stat() (fs.FileInfo, error) }
	var file statter
	found, config := entry{path: "/"}, v.realm.Config
	switch open := v.descriptors[fd]; {
	case open != nil:
		file, found.path = open.file, open.path
	case fd == 0:
		file, _ = config.Stdin.(statter)
	case fd == 1:
		file, _ = config.Stdout.(statter)
	case fd == 2:
		file, _ = config.Stderr.(statter)
	default:
		return nil, errBadDescriptor
	}
	if file == nil || isStandard(fd) && !config.RevealHost {
		return v.realm.VM.NewArray(0, typePipe|0o600, 1, nobody, nobody, 0, 4096, fd+1, 0, 0, 0, 0, 0, 0, 0, 0), nil
	}
	var err error
	if found.info, err = file.Stat(); err != nil {
		return nil, err
	}
	return v.status(found), nil
}

// The S_IF values of fs.constants.
const (
	typePipe      = 0o010000
	typeCharacter = 0o020000
	typeDir       = 0o040000
	typeBlock     = 0o060000
	typeFile      = 0o100000
	typeLink      = 0o120000
	typeSocket    = 0o140000
)

func posixType(mode fs.FileMode) int {
	switch {
	case mode&fs.ModeSymlink != 0:
		return typeLink
	case mode&fs.ModeDir != 0:
		return typeDir
	case mode&fs.ModeNamedPipe != 0:
		return typePipe
	case mode&fs.ModeSocket != 0:
		return typeSocket
	case mode&fs.ModeCharDevice != 0:
		return typeCharacter
	case mode&fs.ModeDevice != 0:
		return typeBlock
	}
	return typeFile
}

// specialBits are Go's names for 0o1000, 0o2000 and 0o4000.
func specialBits() [3]fs.FileMode {
	return [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid}
}

func posixMode(info fs.FileInfo) int {
	mode := info.Mode()
	if info.IsDir() {
		mode |= fs.ModeDir
	}
	bits := posixType(mode) | int(mode.Perm())
	for i, special := range specialBits() {
		if mode&special != 0 {
			bits |= 0o1000 << i
		}
	}
	return bits
}

func fileMode(bits int64) fs.FileMode {
	mode := fs.FileMode(bits & 0o777)
	for i, special := range specialBits() {
		if bits&(0o1000<<i) != 0 {
			mode |= special
		}
	}
	return mode
}

// grantedBits returns the three permission bits that apply to this process.
func grantedBits(info fs.FileInfo) fs.FileMode {
	permissions := info.Mode().Perm()
	node, real := inodeOf(info)
	groups, _ := os.Getgroups() // none where there are no groups
	switch {
	case real && os.Getuid() == 0 && (info.IsDir() || permissions&0o111 != 0):
		return 0o7
	case real && os.Getuid() == 0:
		return 0o6
	case !real && permissions == 0 && info.IsDir():
		return 0o7 // the backend inferred it, or keeps no modes
	case !real || node.user == os.Getuid():
		return permissions >> 6
	case node.group == os.Getgid() || slices.Contains(groups, node.group):
		return permissions >> 3 & 0o7
	}
	return permissions & 0o7
}
