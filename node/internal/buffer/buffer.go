// Package buffer encodes and decodes text and bytes.
package buffer

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// maxStringLength is buffer.constants.MAX_STRING_LENGTH.
const maxStringLength = 0x1fffffe8

// Bindings returns the Go side of the module. The scripts check arguments and settle encodings' names.
func Bindings(r *realm.Realm) realm.Bindings {
	b := binder{r}
	return realm.Bindings{
		"encode":      b.encode,
		"decode":      b.decode,
		"byteLength":  b.byteLength,
		"write":       b.write,
		"encodeInto":  b.encodeInto,
		"copy":        b.copy,
		"fill":        b.fill,
		"swap":        b.swap,
		"compare":     b.compare,
		"search":      b.search,
		"isUtf8":      b.isUTF8,
		"isAscii":     b.isASCII,
		"textDecoder": b.textDecoder,
		"textName":    b.textName,
	}
}

type binder struct{ *realm.Realm }

// window returns the part of a view that arguments at+1 and at+2 delimit. It clamps them,
// because a view's length property can be made to lie.
func (b binder) window(call goja.FunctionCall, at int) []byte {
	memory := b.Bytes(call.Argument(at))
	end := min(max(call.Argument(at+2).ToInteger(), 0), int64(len(memory)))
	return memory[min(max(call.Argument(at+1).ToInteger(), 0), end):end]
}

func (b binder) text(v goja.Value) goja.String {
	text, ok := v.(goja.String)
	if !ok {
		b.Throw(fault.TypeError, "ERR_INVALID_ARG_TYPE", "argument must be a string")
	}
	return text
}

func (b binder) toBytes(text goja.String, encoding string) []byte {
	return realm.Abandonable(b.Realm, text.Length(), func() []byte { return toBytes(text, encoding) })
}

func (b binder) checkLength(characters int) {
	if characters > maxStringLength {
		b.Throw(fault.Error, "ERR_STRING_TOO_LONG", "Cannot create a string longer than %#x characters", maxStringLength)
	}
}

// move is copy, in pieces.
func (b binder) move(target, source []byte) int {
	size := min(len(target), len(source))
	// If the two overlap, no piece may overwrite one that is yet to be read.
	backwards := size > realm.PieceSize && reflect.ValueOf(target).Pointer() > reflect.ValueOf(source).Pointer()
	for at, piece := range b.Pieces(source[:size]) {
		if backwards {
			at = size - at - len(piece)
		}
		copy(target[at:], source[at:at+len(piece)])
	}
	return size
}

// encode(text, encoding)
func (b binder) encode(call goja.FunctionCall) goja.Value {
	return b.ArrayBuffer(b.toBytes(b.text(call.Argument(0)), call.Argument(1).String()))
}

// decode(view, start, end, encoding)
func (b binder) decode(call goja.FunctionCall) goja.Value {
	memory, encoding := b.window(call, 0), call.Argument(3).String()
	b.checkLength(textLength(len(memory), encoding))
	memory = b.Snapshot(len(memory), memory)
	return realm.Abandonable(b.Realm, len(memory), func() goja.Value { return toText(b.VM, memory, encoding) })
}

// byteLength(text)
func (b binder) byteLength(call goja.FunctionCall) goja.Value {
	text := b.text(call.Argument(0))
	return b.VM.ToValue(realm.Abandonable(b.Realm, text.Length(), func() int { return len(text.String()) }))
}

// write(view, start, end, text, encoding) never writes part of a character.
func (b binder) write(call goja.FunctionCall) goja.Value {
	target, encoding := b.window(call, 0), call.Argument(4).String()
	source := b.toBytes(b.text(call.Argument(3)), encoding)
	switch encoding {
	case "utf8":
		source = wholeRunes(source, len(target))
	case "utf16le":
		target = target[:len(target)&^1]
	}
	return b.VM.ToValue(b.move(target, source))
}

// encodeInto(text, view) returns the code units read and the bytes written.
func (b binder) encodeInto(call goja.FunctionCall) goja.Value {
	text, target := b.text(call.Argument(0)), b.Bytes(call.Argument(1))
	// Each code unit takes a byte at least, and one more keeps a last pair together.
	text = text.Substring(0, min(text.Length(), len(target)+1))
	source := wholeRunes(b.toBytes(text, "utf8"), len(target))
	return b.VM.NewArray(b.text(b.VM.ToValue(string(source))).Length(), copy(target, source))
}

// copy(target, start, end, source, start, end)
func (b binder) copy(call goja.FunctionCall) goja.Value {
	return b.VM.ToValue(b.move(b.window(call, 0), b.window(call, 3)))
}

// fill(view, start, end, pattern)
func (b binder) fill(call goja.FunctionCall) goja.Value {
	target := b.window(call, 0)
	for done := b.move(target, b.Bytes(call.Argument(3))); done > 0 && done < len(target); {
		done += b.move(target[done:], target[:done])
	}
	return goja.Undefined()
}

// swap(view, width)
func (b binder) swap(call goja.FunctionCall) goja.Value {
	for _, piece := range b.Pieces(b.Bytes(call.Argument(0))) {
		for word := range slices.Chunk(piece, int(call.Argument(1).ToInteger())) {
			slices.Reverse(word)
		}
	}
	return call.Argument(0)
}

// compare(view, view)
func (b binder) compare(call goja.FunctionCall) goja.Value {
	x, y := b.Bytes(call.Argument(0)), b.Bytes(call.Argument(1))
	for at, piece := range b.Pieces(x[:min(len(x), len(y))]) {
		if order := bytes.Compare(piece, y[at:at+len(piece)]); order != 0 {
			return b.VM.ToValue(order)
		}
	}
	return b.VM.ToValue(cmp.Compare(len(x), len(y)))
}

// search(view, start, end, needle, backwards, width) finds a byte or a view at a multiple of width from start.
func (b binder) search(call goja.FunctionCall) goja.Value {
	haystack, backwards, width := b.window(call, 0), call.Argument(4).ToBoolean(), int(call.Argument(5).ToInteger())
	var needle []byte
	if view, ok := call.Argument(3).(*goja.Object); ok {
		needle = b.Bytes(view)
	} else {
		needle = []byte{byte(call.Argument(3).ToInteger())}
	}
	// Each piece runs on into the next by the needle's length.
	step := max(realm.PieceSize, len(needle)*width) / width * width
	last := len(haystack) / step
	for i := range last + 1 {
		if i > 0 {
			b.StopIfCancelled()
		}
		start := i * step
		if backwards {
			start = (last - i) * step
		}
		if at := search(haystack[start:min(start+step+len(needle), len(haystack))], needle, backwards, width); at >= 0 {
			return b.VM.ToValue(start + at)
		}
	}
	return b.VM.ToValue(-1)
}

func search(haystack, needle []byte, backwards bool, width int) int {
	find := bytes.Index
	if backwards {
		find = bytes.LastIndex
	}
	for start, end := 0, len(haystack); start <= end; {
		at := find(haystack[start:end], needle)
		if at < 0 {
			break
		}
		switch at += start; {
		case at%width == 0:
			return at
		case backwards:
			end = at + len(needle) - 1
		default:
			start = at + 1
		}
	}
	return -1
}

func (b binder) isUTF8(call goja.FunctionCall) goja.Value {
	memory := b.Bytes(call.Argument(0))
	for len(memory) > realm.PieceSize {
		end := realm.PieceSize
		for end > realm.PieceSize-utf8.UTFMax && !utf8.RuneStart(memory[end]) {
			end--
		}
		if !utf8.Valid(memory[:end]) {
			return b.VM.ToValue(false)
		}
		memory = memory[end:]
		b.StopIfCancelled()
	}
	return b.VM.ToValue(utf8.Valid(memory))
}

func (b binder) isASCII(call goja.FunctionCall) goja.Value {
	for _, piece := range b.Pieces(b.Bytes(call.Argument(0))) {
		if slices.ContainsFunc(piece, func(c byte) bool { return c >= utf8.RuneSelf }) {
			return b.VM.ToValue(false)
		}
	}
	return b.VM.ToValue(true)
}
