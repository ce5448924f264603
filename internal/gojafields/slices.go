package gojafields

import (
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja"
)

// goja copies each slice of a string that is not ASCII, because its units must follow a byte order mark. But a rope never
// looks at the mark of its right half, nor hands that half out. So a rope of nothing and a window on another string is a
// slice, which goja copies only if it reads it.

type concatString struct {
	left, right goja.String // once it is flat, right is nil
	length      int
	mu          sync.Mutex
}

// window is the right half of a shared slice. goja sees only units, the first of which stands for the mark.
type window struct {
	units []uint16
	wide  int // where in units[1:] one is that is not ASCII, as goja requires
	kept  int // the length of the string whose memory it keeps
}

// nothing is the left half of every shared slice, and of no other rope.
var nothing string

// ropeTable is for the interface goja.String, and ropeValueTable for goja.Value.
var ropeTable, ropeValueTable = probeRopes()

func probeRopes() (asString, asValue unsafe.Pointer) {
	if known.ascii == nil || known.imported == nil || known.array == nil {
		return nil, nil
	}
	half := asciiOf(strings.Repeat("a", 100))
	rope := half.Concat(half)
	if !sameLayout[concatString](typeAt(rope)) {
		return nil, nil
	}
	table, want := split(rope).table, goja.StringFromUTF16([]uint16{'b', 0x100})
	if got := share(table, window{[]uint16{'a', 'b', 0x100}, 1, 2}); !want.StrictEquals(got) || !want.StrictEquals(got.ToString()) {
		return nil, nil
	}
	return table, split[goja.Value](rope).table
}

// RopesKnown reports whether Slice can share, and a Flattener does anything.
func RopesKnown() bool { return ropeTable != nil }

func asciiOf(text string) goja.String {
	return join[goja.String](iface{known.ascii, unsafe.Pointer(&text)})
}

func unitsOf(marked []uint16) goja.String {
	return join[goja.String](iface{known.units, unsafe.Pointer(&marked)})
}

func share(table unsafe.Pointer, w window) goja.String {
	return join[goja.String](iface{table, unsafe.Pointer(&concatString{
		left:   join[goja.String](iface{known.ascii, unsafe.Pointer(&nothing)}),
		right:  join[goja.String](iface{known.units, unsafe.Pointer(&w)}),
		length: len(w.units) - 1,
	})})
}

// AsRope reports whether v is a string that needs a Flattener.
func AsRope(v goja.Value) (rope goja.String, ok bool) {
	inside := split(v)
	return join[goja.String](iface{ropeTable, inside.data}), ropeTable != nil && inside.table == ropeValueTable
}

func ropeOf(s goja.String) *concatString {
	if inside := split(s); inside.table == ropeTable {
		return (*concatString)(inside.data)
	}
	return nil
}

// halves gives a nil right if left is all of the rope's text: its flat form, or the window of a shared slice.
func (c *concatString) halves() (left, right goja.String, shared bool) {
	c.mu.Lock()
	left, right = c.left, c.right
	c.mu.Unlock()
	if right != nil && split(left).data == unsafe.Pointer(&nothing) {
		return right, nil, true
	}
	return left, right, false
}

// Flat is a string whose characters lie in one piece.
type Flat struct {
	whole, piece goja.String
	shared       bool
}

// Readable returns a stand-in whose characters goja can read and search without a copy.
// It may lack the mark, so it must never be compared, stored or given to a script.
func (f Flat) Readable() goja.String { return f.piece }

// characters has the strings of one ASCII character, which goja would allocate each time.
var characters = func() (all [utf8.RuneSelf]string) {
	for c := range all {
		all[c] = string(rune(c))
	}
	return all
}()

// Slice is Substring. A slice that is long, and a good part of the string, shares its memory.
// goja shares every slice of ASCII, so a short one of a huge string is copied, lest it keep all of that alive.
func (f Flat) Slice(from, to int) goja.String {
	const shortestShared, huge = 128, 1 << 20
	length, whole := to-from, f.piece.Length()
	kept := whole
	if f.shared {
		kept = (*window)(split(f.piece).data).kept
	}
	switch {
	case length == whole:
		return f.whole
	case ropeTable == nil:
	case length == 1:
		if c := f.piece.CharAt(from); c < utf8.RuneSelf {
			return join[goja.String](iface{known.ascii, unsafe.Pointer(&characters[c])})
		}
	case length >= shortestShared && length >= kept/16:
		if marked := markedUnits(f.piece); marked != nil {
			if wide := f.findWide(marked[1:], from, to); wide >= from {
				return share(ropeTable, window{marked[from : to+1 : to+1], wide - from, kept})
			}
		}
	case whole >= huge && length < 8*shortestShared:
		if ascii, units := Text(f.piece); units == nil {
			return asciiOf(strings.Clone(ascii[from:to]))
		}
	}
	return f.piece.Substring(from, to)
}

// findWide looks from the end, so that its answer also serves a lexer's next slice. It returns from-1 if all is ASCII.
func (f Flat) findWide(units []uint16, from, to int) int {
	if f.shared {
		if wide := (*window)(split(f.piece).data).wide; from <= wide && wide < to {
			return wide
		}
	}
	for to--; to >= from && units[to] < utf8.RuneSelf; to-- {
	}
	return to
}

// markedUnits returns nil for ASCII. s must not be a rope.
func markedUnits(s goja.String) []uint16 {
	switch inside := split(s); inside.table {
	case known.units:
		return *(*[]uint16)(inside.data)
	case known.imported:
		s.Length() // which scans it
		return (*importedString)(inside.data).u
	}
	return nil
}
