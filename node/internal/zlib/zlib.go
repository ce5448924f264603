// Package zlib is the Go side of the zlib module.
package zlib

import (
	"context"
	"errors"
	"hash/crc32"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// The values of zlib.constants that a write can ask for.
const (
	noFlush   = 0
	fullFlush = 3
	finish    = 4
)

// A codec takes input and gives output in pieces, so that a little input cannot force a huge allocation.
type codec interface {
	write(ctx context.Context, input []byte, flush int) error
	// read returns at most limit bytes, and none once it needs more input.
	read(ctx context.Context, limit int) ([]byte, error)
	// unread counts the input that follows the end of the compressed data.
	unread() int
}

// settings are checked by the scripts.
type settings struct {
	format        string // gzip, zlib, raw, brotli, zstd, or for decoding auto
	level, window int
	huffmanOnly   bool
	dictionary    []byte
	withChecksum  bool  // for zstd
	pledgedSize   int64 // for zstd, or -1
	oneMember     bool  // for decoding gzip: what follows the first member is left unread
}

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	codecOf := func(call goja.FunctionCall) codec { return call.Argument(0).Export().(codec) }
	return realm.Bindings{
		// open(compress, format, level, window, huffmanOnly, dictionary, withChecksum, pledgedSize, oneMember)
		"open": func(call goja.FunctionCall) goja.Value {
			s := settings{
				format:       call.Argument(1).String(),
				level:        int(call.Argument(2).ToInteger()),
				window:       int(call.Argument(3).ToInteger()),
				huffmanOnly:  call.Argument(4).ToBoolean(),
				withChecksum: call.Argument(6).ToBoolean(),
				pledgedSize:  call.Argument(7).ToInteger(),
				oneMember:    call.Argument(8).ToBoolean(),
			}
			if dictionary := call.Argument(5); !goja.IsUndefined(dictionary) {
				s.dictionary = append(s.dictionary, r.Bytes(dictionary)...)
			}
			if call.Argument(0).ToBoolean() {
				return r.VM.ToValue(&encoder{settings: s})
			}
			return r.VM.ToValue(newDecoder(s))
		},
		"write": func(call goja.FunctionCall) goja.Value {
			r.Check(codecOf(call).write(r.Loader.Context(), r.Bytes(call.Argument(1)), int(call.Argument(2).ToInteger())))
			return goja.Undefined()
		},
		// read(codec, limit) returns an ArrayBuffer, undefined, or the name and message of a fault in the data.
		"read": func(call goja.FunctionCall) goja.Value {
			output, err := codecOf(call).read(r.Loader.Context(), int(call.Argument(1).ToInteger()))
			if bad, ok := errors.AsType[*dataError](err); ok {
				return r.VM.NewArray(bad.name, bad.message)
			}
			if r.Check(err); len(output) == 0 {
				return goja.Undefined()
			}
			return r.ArrayBuffer(output)
		},
		"unread": func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(codecOf(call).unread()) },
		// tune(encoder, level, huffmanOnly)
		"tune": func(call goja.FunctionCall) goja.Value {
			if e, ok := codecOf(call).(*encoder); ok {
				r.Check(e.tune(int(call.Argument(1).ToInteger()), call.Argument(2).ToBoolean()))
			}
			return goja.Undefined()
		},
		"crc32": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(crc32.Update(uint32(call.Argument(1).ToInteger()), crc32.IEEETable, r.Bytes(call.Argument(0))))
		},
	}
}
