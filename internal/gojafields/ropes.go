package gojafields

import (
	"slices"
	"unsafe"
	"weak"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// A Flattener reads ropes for one runtime. goja copies all of a rope to read it, which is quadratic for a string
// that is read between appends. A Flattener leaves room after such a string, and copies only what is new.
type Flattener struct {
	recent [4]buffer
	next   int
}

// buffer holds strings that all begin at its start. Its sizes are in characters, with the mark if it is wide.
type buffer struct {
	start      weak.Pointer[byte]
	used, room int
	wide       bool
}

// Flatten returns s in one piece.
func (f *Flattener) Flatten(s goja.String) Flat {
	rope := ropeOf(s)
	if rope == nil {
		return Flat{whole: s, piece: s}
	}
	left, right, shared := rope.halves()
	if shared {
		return Flat{s, left, true}
	}
	if right != nil {
		if left = f.extend(rope); left == nil {
			s.CharAt(0)
			left, _, _ = rope.halves()
		}
	}
	return Flat{whole: left, piece: left}
}

// extend flattens a rope that is a long string with less added to its end. It returns nil for any other.
func (f *Flattener) extend(rope *concatString) goja.String {
	const shortest, longest = 1 << 10, 1 << 28
	if rope.length < shortest || rope.length > longest {
		return nil
	}
	pieces := make([]goja.String, 0, 8)
	for node := rope; node != nil; {
		left, right, _ := node.halves()
		if left.Length() < rope.length/2 {
			return nil
		}
		if right != nil {
			pieces = append(pieces, right)
		}
		if node = ropeOf(left); node == nil {
			pieces = append(pieces, left)
		}
	}
	slices.Reverse(pieces)
	var flat goja.String
	if slices.ContainsFunc(pieces, func(piece goja.String) bool { _, units := Text(piece); return units != nil }) {
		flat = f.joinUnits(pieces, rope.length)
	} else {
		flat = f.joinASCII(pieces, rope.length)
	}
	rope.mu.Lock()
	rope.left, rope.right = flat, nil
	rope.mu.Unlock()
	return flat
}

func (f *Flattener) joinASCII(pieces []goja.String, length int) goja.String {
	head, _ := Text(pieces[0])
	text := reserve(f, unsafe.Slice(unsafe.StringData(head), len(head)), length)
	for _, piece := range pieces[1:] {
		ascii, _ := Text(piece)
		text = append(text, ascii...)
	}
	return asciiOf(unsafe.String(&text[0], length))
}

func (f *Flattener) joinUnits(pieces []goja.String, length int) goja.String {
	head := markedUnits(pieces[0])
	if head == nil || head[0] != unistring.BOM {
		head = []uint16{unistring.BOM}
	} else {
		pieces = pieces[1:]
	}
	text := reserve(f, head, 1+length)
	for _, piece := range pieces {
		ascii, units := Text(piece)
		text = append(text, units...)
		for i := range len(ascii) {
			text = append(text, uint16(ascii[i]))
		}
	}
	return unitsOf(slices.Clip(text))
}

// reserve returns head, with room to grow to length that no other string has. It copies head unless that ends a recent buffer.
func reserve[C byte | uint16](f *Flattener, head []C, length int) []C {
	wide, room := unsafe.Sizeof(head[0]) > 1, length
	slot := slices.IndexFunc(f.recent[:], func(b buffer) bool {
		return b.used == len(head) && b.wide == wide && unsafe.Pointer(b.start.Value()) == unsafe.Pointer(&head[0])
	})
	switch {
	case slot < 0: // most strings grow no further, so they get no spare room
		slot, f.next = f.next, (f.next+1)%len(f.recent)
	case length <= f.recent[slot].room:
		f.recent[slot].used = length
		return unsafe.Slice(&head[0], length)[:len(head)]
	default:
		room += length / 4
	}
	text := append(make([]C, 0, room), head...)
	f.recent[slot] = buffer{weak.Make((*byte)(unsafe.Pointer(&text[0]))), length, room, wide}
	return text
}
