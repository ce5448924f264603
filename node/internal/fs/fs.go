// Package fs gives scripts the Registry's filesystem.
//
// The bindings are about what a kernel offers. The scripts check arguments and build the rest on them.
package fs

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/unicode"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/realm"
)

// arguments are those of a binding, which the scripts have checked.
type arguments struct{ goja.FunctionCall }

func (a arguments) text(i int) string      { return a.Argument(i).String() }
func (a arguments) integer(i int) int64    { return a.Argument(i).ToInteger() }
func (a arguments) flag(i int) bool        { return a.Argument(i).ToBoolean() }
func (a arguments) mode(i int) fs.FileMode { return fileMode(a.integer(i)) }
func (a arguments) fd() int                { return int(a.integer(0)) }

func (a arguments) time(i int) time.Time {
	seconds, fraction := math.Modf(a.Argument(i).ToFloat())
	return time.Unix(int64(seconds), int64(math.Round(fraction*1e6))*1e3)
}

// Bindings returns the Go side of the module. A binding that fails throws the name
// of the error as a string, and system.js makes Node's error of it.
func Bindings(r *realm.Realm) realm.Bindings {
	v := &volume{System: r.Host.Files(), realm: r, descriptors: map[int]*descriptor{}, owned: map[int]*descriptor{}}
	r.Files = v
	r.OnClose(v.CloseAll)
	bindings := realm.Bindings{}
	bind := func(name string, query func(arguments) (goja.Value, error)) {
		bindings[name] = func(call goja.FunctionCall) goja.Value {
			result, err := query(arguments{call})
			if err != nil {
				panic(r.VM.ToValue(string(errnoOf(err))))
			}
			return result
		}
	}
	for name, query := range v.queries() {
		bind(name, query)
	}
	bind("watch", newWatchers(v).start)
	for name, command := range v.commands() {
		bind(name, func(a arguments) (goja.Value, error) { return goja.Undefined(), command(a) })
	}
	return bindings
}

func (v *volume) queries() map[string]func(arguments) (goja.Value, error) {
	vm := v.realm.VM
	number := func(n int, err error) (goja.Value, error) { return vm.ToValue(n), err }
	text := func(s string, err error) (goja.Value, error) { return vm.ToValue(s), err }
	return map[string]func(arguments) (goja.Value, error){
		"realpath": func(a arguments) (goja.Value, error) { return text(v.realPath(a.text(0))) },
		"readlink": func(a arguments) (goja.Value, error) { return text(v.readlink(a.text(0))) },
		"list":     func(a arguments) (goja.Value, error) { return v.list(a.text(0), a.flag(1)) },
		"statfs":   func(a arguments) (goja.Value, error) { return v.capacity(a.text(0)) },
		"fstat":    func(a arguments) (goja.Value, error) { return v.descriptorStatus(a.fd()) },
		"random":   func(a arguments) (goja.Value, error) { return vm.ToValue(rand.Int64N(a.integer(0))), nil },
		"exists": func(a arguments) (goja.Value, error) {
			_, err := v.find(a.text(0), follow)
			return vm.ToValue(err == nil), nil
		},
		"stat": func(a arguments) (goja.Value, error) {
			name, followLink, mayBeAbsent := a.text(0), a.flag(1), a.flag(2)
			found, err := v.find(name, followLink || strings.HasSuffix(name, "/"))
			if err == nil {
				return v.status(found), nil
			}
			if code := errnoOf(err); mayBeAbsent && (code == errMissing || code == errNotDir && followLink) {
				return goja.Undefined(), nil
			}
			return nil, err
		},
		"open": func(a arguments) (goja.Value, error) {
			return number(v.open(a.text(0), openFlags(a.integer(1)), a.mode(2)))
		},
		"read": func(a arguments) (goja.Value, error) {
			return number(v.read(a.fd(), v.realm.Bytes(a.Argument(1)), a.integer(2)))
		},
		"readBytes": func(a arguments) (goja.Value, error) {
			content, err := v.readRest(a.fd())
			return v.realm.ArrayBuffer(content), err
		},
		"readText": func(a arguments) (goja.Value, error) {
			content, err := v.readRest(a.fd())
			if err != nil {
				return nil, err
			}
			return text(unicode.UTF8.NewDecoder().String(string(content)))
		},
		"write": func(a arguments) (goja.Value, error) {
			if goja.IsString(a.Argument(1)) {
				return number(v.write(a.fd(), []byte(a.text(1)), a.integer(2)))
			}
			return number(v.write(a.fd(), v.realm.Bytes(a.Argument(1)), a.integer(2)))
		},
	}
}

func (v *volume) commands() map[string]func(arguments) error {
	// An attribute's subject is a path or a descriptor, and its last argument says whether to follow a link.
	attribute := func(set, setOnLink func(native string, a arguments) error) func(arguments) error {
		return func(a arguments) error {
			name := a.text(0)
			if !goja.IsString(a.Argument(0)) {
				open, err := v.descriptor(a.fd())
				if err != nil {
					return err
				}
				name = open.path
			}
			return v.setAttribute(name, a.flag(len(a.Arguments)-1), func(native string, isLink bool) error {
				if isLink {
					return setOnLink(native, a)
				}
				return set(native, a)
			})
		}
	}
	return map[string]func(arguments) error{
		"setPending": func(a arguments) error { v.pending = a.flag(0); return nil },
		"disown":     func(a arguments) error { v.disown(a.fd()); return nil },
		"own":        func(a arguments) error { v.own(a.fd(), a.Argument(1).ToObject(v.realm.VM)); return nil },
		"access":     func(a arguments) error { return v.access(a.text(0), a.mode(1)) },
		"mkdir":      func(a arguments) error { return v.mkdir(a.text(0), a.mode(1)) },
		"rmdir":      func(a arguments) error { return v.rmdir(a.text(0)) },
		"unlink":     func(a arguments) error { return v.unlink(a.text(0)) },
		"rename":     func(a arguments) error { return v.rename(a.text(0), a.text(1)) },
		"symlink":    func(a arguments) error { return v.symlink(a.text(0), a.text(1)) },
		"link":       func(a arguments) error { return v.link(a.text(0), a.text(1)) },
		"close":      func(a arguments) error { return v.close(a.fd()) },
		"sync":       func(a arguments) error { return v.sync(a.fd()) },
		"truncate":   func(a arguments) error { return v.truncate(a.fd(), a.integer(1)) },
		"copy":       func(a arguments) error { return v.copyContent(a.fd(), int(a.integer(1))) },
		"chmod":      attribute(func(native string, a arguments) error { return v.Fs.Chmod(native, a.mode(1)) }, func(string, arguments) error { return errUnsupported }),
		"chown": attribute(func(native string, a arguments) error {
			return v.Fs.Chown(native, int(a.integer(1)), int(a.integer(2)))
		}, func(native string, a arguments) error { return os.Lchown(native, int(a.integer(1)), int(a.integer(2))) }),
		"utimes": attribute(func(native string, a arguments) error {
			for _, open := range v.descriptors {
				if v.Native(open.path) == native && open.flags.writes() {
					open.times = &[2]time.Time{a.time(1), a.time(2)}
				}
			}
			return v.Fs.Chtimes(native, a.time(1), a.time(2))
		}, func(native string, a arguments) error { return setLinkTimes(native, a.time(1), a.time(2)) }),
	}
}

// capacity describes the disk that holds a path. Only the host's has one, and it is the host's to reveal.
func (v *volume) capacity(name string) (goja.Value, error) {
	found, err := v.find(name, follow)
	if err != nil {
		return nil, err
	}
	if !files.IsHost(v.Fs) || !v.realm.Config.RevealHost {
		return nil, errUnsupported
	}
	numbers, err := capacityOf(v.Native(found.path))
	return v.realm.VM.NewArray(numbers...), err
}

// list returns a directory's names, or pairs of a name and its type.
func (v *volume) list(name string, withTypes bool) (goja.Value, error) {
	dir, err := v.find(name, follow)
	if err != nil {
		return nil, err
	}
	names, err := v.names(dir)
	if err != nil {
		return nil, err
	}
	items := make([]any, len(names))
	for i, name := range names {
		if items[i] = name; withTypes {
			kind := 0 // unknown, if it has just gone or may not be examined
			if info, err := v.info(path.Join(dir.path, name), noFollow); err == nil {
				kind = posixMode(info) &^ 0o7777
			} else if !files.IsAbsent(err) && errnoOf(err) != errDenied && errnoOf(err) != "EPERM" {
				return nil, err
			}
			items[i] = v.realm.VM.NewArray(name, kind)
		}
	}
	return v.realm.VM.NewArray(items...), nil
}
