package buffer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/transform"

	"github.com/cjs/cjs/internal/realm"
)

// A chunkDecoder turns as much of source as it can into UTF-8, and all of it when last is set.
type chunkDecoder func(source []byte, last bool) (text []byte, used int, valid bool)

// textName(label) returns the WHATWG name of an encoding, or undefined.
func (b binder) textName(call goja.FunctionCall) goja.Value {
	found, err := htmlindex.Get(call.Argument(0).String())
	if err != nil || found == encoding.Replacement {
		return goja.Undefined()
	}
	name, err := htmlindex.Name(found)
	b.Check(err)
	return b.VM.ToValue(name)
}

// textDecoder(name, fatal) returns a function (view, last) that decodes one stream.
// It returns undefined for malformed input when fatal is set.
func (b binder) textDecoder(call goja.FunctionCall) goja.Value {
	decode, err := newChunkDecoder(call.Argument(0).String())
	b.Check(err)
	fatal := call.Argument(1).ToBoolean()
	var held []byte
	return b.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		input, last := b.Bytes(call.Argument(0)), call.Argument(1).ToBoolean()
		b.checkLength(len(input))
		var whole strings.Builder
		for {
			piece := input[:min(len(input), realm.PieceSize)]
			if input = input[len(piece):]; len(held) > 0 {
				piece = append(held, piece...)
			}
			text, used, valid := decode(piece, last && len(input) == 0)
			held = slices.Clone(piece[used:])
			if fatal && !valid {
				return goja.Undefined()
			}
			if whole.Write(text); len(input) == 0 {
				return b.VM.ToValue(whole.String())
			}
			b.StopIfCancelled()
		}
	})
}

func newChunkDecoder(name string) (chunkDecoder, error) {
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, err
	}
	switch name {
	case "utf-8":
		return transforming(found, func(source, _ []byte) bool { return utf8.Valid(source) }), nil
	case "utf-16le":
		return fromUTF16(binary.LittleEndian), nil
	case "utf-16be":
		return fromUTF16(binary.BigEndian), nil
	case "gbk":
		found = simplifiedchinese.GB18030 // the standard gives both one decoder
	}
	if table, ok := found.(*charmap.Charmap); ok {
		return fromTable(table), nil
	}
	return transforming(found, func(_, text []byte) bool { return !bytes.ContainsRune(text, utf8.RuneError) }), nil
}

func transforming(from encoding.Encoding, isValid func(source, text []byte) bool) chunkDecoder {
	decoder := from.NewDecoder()
	return func(source []byte, last bool) ([]byte, int, bool) {
		var text []byte
		for used := 0; ; {
			text = slices.Grow(text, len(source)+2*utf8.UTFMax)
			written, read, err := decoder.Transform(text[len(text):cap(text)], source[used:], last)
			text, used = text[:len(text)+written], used+read
			if !errors.Is(err, transform.ErrShortDst) {
				return text, used, isValid(source[:used], text)
			}
		}
	}
}

// fromTable differs from the table's own decoder in that the web maps unassigned C1 bytes to themselves.
func fromTable(table *charmap.Charmap) chunkDecoder {
	return func(source []byte, _ bool) ([]byte, int, bool) {
		text, valid := make([]byte, 0, len(source)), true
		for _, c := range source {
			character := table.DecodeByte(c)
			if character == utf8.RuneError && c < 0xa0 {
				character = rune(c)
			}
			text, valid = utf8.AppendRune(text, character), valid && character != utf8.RuneError
		}
		return text, len(source), valid
	}
}

// fromUTF16 tells a replaced surrogate from a real U+FFFD, which x/text's decoder does not.
func fromUTF16(order binary.ByteOrder) chunkDecoder {
	return func(source []byte, last bool) ([]byte, int, bool) {
		units := codeUnits(source, order)
		if n := len(units); n > 0 && units[n-1]&0xfc00 == 0xd800 {
			units = units[:n-1]
		}
		characters, used := utf16.Decode(units), 2*len(units)
		if last && used < len(source) {
			return []byte(string(append(characters, utf8.RuneError))), len(source), false
		}
		return []byte(string(characters)), used, slices.Equal(utf16.Encode(characters), units)
	}
}
