package buffer

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/unicode"
)

// toBytes encodes text. Like Node, it makes what it can of malformed hex and base64.
func toBytes(text goja.String, encoding string) []byte {
	switch encoding {
	case "utf8":
		return []byte(text.String())
	case "utf16le":
		memory := make([]byte, 2*text.Length())
		for i := range text.Length() {
			binary.LittleEndian.PutUint16(memory[2*i:], text.CharAt(i))
		}
		return memory
	case "hex":
		memory, _ := hex.AppendDecode(nil, lowBytes(text)) // keeps what precedes a bad digit
		return memory
	case "base64", "base64url":
		return fromBase64(lowBytes(text))
	default:
		return lowBytes(text)
	}
}

func lowBytes(text goja.String) []byte {
	memory := make([]byte, text.Length())
	for i := range memory {
		memory[i] = byte(text.CharAt(i))
	}
	return memory
}

// fromBase64 takes both alphabets, skips other characters, and stops at padding. It overwrites text.
func fromBase64(text []byte) []byte {
	digits := text[:0]
scan:
	for _, c := range text {
		switch {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '/' <= c && c <= '9', c == '+':
			digits = append(digits, c)
		case c == '-':
			digits = append(digits, '+')
		case c == '_':
			digits = append(digits, '/')
		case c == '=':
			break scan
		}
	}
	memory, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // a lone last digit is dropped
	return memory
}

// textLength is the most code units that toText makes of size bytes.
func textLength(size int, encoding string) int {
	switch encoding {
	case "utf16le":
		return size / 2
	case "hex":
		return hex.EncodedLen(size)
	case "base64", "base64url":
		return base64.StdEncoding.EncodedLen(size)
	default:
		return size
	}
}

func toText(vm *goja.Runtime, memory []byte, encoding string) goja.Value {
	switch encoding {
	case "utf8":
		if !utf8.Valid(memory) {
			memory, _ = unicode.UTF8.NewDecoder().Bytes(memory) // replaces, and cannot fail
		}
		return vm.ToValue(string(memory))
	case "utf16le":
		return goja.StringFromUTF16(codeUnits(memory, binary.LittleEndian))
	case "hex":
		return vm.ToValue(hex.EncodeToString(memory))
	case "base64":
		return vm.ToValue(base64.StdEncoding.EncodeToString(memory))
	case "base64url":
		return vm.ToValue(base64.RawURLEncoding.EncodeToString(memory))
	case "ascii":
		return widen(memory, 0x7f)
	default:
		return widen(memory, 0xff)
	}
}

func widen(memory []byte, mask byte) goja.String {
	units := make([]uint16, len(memory))
	for i, c := range memory {
		units[i] = uint16(c & mask)
	}
	return goja.StringFromUTF16(units)
}

func codeUnits(memory []byte, order binary.ByteOrder) []uint16 {
	units := make([]uint16, len(memory)/2)
	for i := range units {
		units[i] = order.Uint16(memory[2*i:])
	}
	return units
}

// wholeRunes cuts valid UTF-8 to at most limit bytes.
func wholeRunes(text []byte, limit int) []byte {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
