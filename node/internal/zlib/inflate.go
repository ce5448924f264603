package zlib

import (
	"bytes"
	"encoding/binary"
	"slices"
)

const (
	maxDistance   = 1 << maxWindowBits
	endOfBlock    = 256
	literalCodes  = 286
	distanceCodes = 30
)

// An inflater decodes RFC 1951 from whatever input has come, and gives all that this input holds.
// Go's libraries cannot: they block on a reader in the middle of a block, and keep its output back.
type inflater struct {
	input               *bytes.Buffer
	data                []byte // the input, during one call of inflate
	position            int    // in data, in bits
	history             []byte // the output that matches may refer to
	stored              int    // how much of a stored block is left
	coded, final, ended bool   // coded: within a block of codes
	literals, distances huffmanCode
}

func newInflater(input *bytes.Buffer, dictionary []byte) *inflater {
	return &inflater{input: input, history: bytes.Clone(dictionary[max(len(dictionary)-maxDistance, 0):])}
}

// inflate does one step. Its output is valid until the next.
func (f *inflater) inflate() (output []byte, err error) {
	if len(f.history) > 2*maxDistance {
		f.history = append(f.history[:0], f.history[len(f.history)-maxDistance:]...)
	}
	start := len(f.history)
	f.data = f.input.Bytes()
	switch {
	case f.coded:
		err = f.readCodes()
	case f.stored > 0:
		err = f.readStored()
	case f.final:
		f.ended = true
		f.align()
	default:
		before := f.position
		if err = f.readHeader(); f.position > 8*len(f.data) {
			f.position, f.coded, f.final, f.stored, err = before, false, false, 0, errNeedInput
		}
	}
	f.input.Next(f.position / 8)
	f.position %= 8
	return f.history[start:], err
}

// peek returns at least 57 bits, with zeros for those beyond the input. Callers check afterwards if they used any.
func (f *inflater) peek() uint64 {
	at := f.position >> 3
	if at+8 <= len(f.data) {
		return binary.LittleEndian.Uint64(f.data[at:]) >> (f.position & 7)
	}
	var padded [8]byte
	copy(padded[:], f.data[min(at, len(f.data)):])
	return binary.LittleEndian.Uint64(padded[:]) >> (f.position & 7)
}

func (f *inflater) bits(n int) int {
	value := f.peek() & (1<<n - 1)
	f.position += n
	return int(value)
}

func (f *inflater) align() { f.position = (f.position + 7) &^ 7 }

func (f *inflater) readHeader() error {
	f.final = f.bits(1) == 1
	switch f.bits(2) {
	case 0:
		f.align()
		if f.stored = f.bits(16); f.stored != f.bits(16)^0xffff {
			return corrupt("invalid stored block lengths")
		}
		return nil
	case 1:
		run := func(length byte, count int) []byte { return bytes.Repeat([]byte{length}, count) }
		f.literals.assign(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)), false)
		f.distances.assign(run(5, 32), false)
		f.coded = true
		return nil
	case 2:
		f.coded = true
		return f.readTables()
	}
	return corrupt("invalid block type")
}

func (f *inflater) readTables() error {
	literals, distances, lengthCodes := 257+f.bits(5), 1+f.bits(5), 4+f.bits(4)
	if literals > literalCodes || distances > distanceCodes {
		return corrupt("too many length or distance symbols")
	}
	order := [...]byte{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	var codeLengths [len(order)]byte
	for _, symbol := range order[:lengthCodes] {
		codeLengths[symbol] = byte(f.bits(3))
	}
	var code huffmanCode
	if !code.assign(codeLengths[:], false) {
		return corrupt("invalid code lengths set")
	}
	lengths := make([]byte, 0, literalCodes+distanceCodes)
	for len(lengths) < literals+distances {
		symbol, size := code.decode(f.peek())
		f.position += size
		length, count := byte(0), 1
		switch symbol {
		case noSymbol:
		case 16:
			if count = 3 + f.bits(2); len(lengths) == 0 {
				return corrupt("invalid bit length repeat")
			}
			length = lengths[len(lengths)-1]
		case 17:
			count = 3 + f.bits(3)
		case 18:
			count = 11 + f.bits(7)
		default:
			length = byte(symbol)
		}
		for range count {
			lengths = append(lengths, length)
		}
	}
	switch {
	case len(lengths) > literals+distances:
		return corrupt("invalid bit length repeat")
	case lengths[endOfBlock] == 0:
		return corrupt("invalid code -- missing end-of-block")
	case !f.literals.assign(lengths[:literals], true):
		return corrupt("invalid literal/lengths set")
	case !f.distances.assign(lengths[literals:], true):
		return corrupt("invalid distances set")
	}
	return nil
}

func (f *inflater) readStored() error {
	size := min(f.stored, len(f.data))
	if size == 0 {
		return errNeedInput
	}
	f.history = append(f.history, f.data[:size]...)
	f.stored, f.position = f.stored-size, 8*size
	return nil
}

func (f *inflater) readCodes() error {
	for limit := len(f.history) + stepSize; len(f.history) < limit; {
		next := f.peek() // enough for the longest match, which takes 48 bits
		symbol, used := f.literals.decode(next)
		var length, distance int
		if symbol > endOfBlock && symbol < literalCodes {
			length, distance, used = f.match(symbol, next, used)
		}
		if f.position+used > 8*len(f.data) {
			return errNeedInput
		}
		f.position += used
		switch {
		case symbol < endOfBlock:
			f.history = append(f.history, byte(symbol))
		case symbol == endOfBlock:
			f.coded = false
			return nil
		case length == 0:
			return corrupt("invalid literal/length code")
		case distance == 0:
			return corrupt("invalid distance code")
		case distance > len(f.history):
			return corrupt("invalid distance too far back")
		default:
			// A match may overlap its own output.
			for from, end := len(f.history)-distance, len(f.history)+length; len(f.history) < end; {
				f.history = append(f.history, f.history[from:min(len(f.history), from+end-len(f.history))]...)
			}
		}
	}
	return nil
}

// match decodes what follows a length symbol, from bit start of next to bit end. A bad distance code gives 0.
func (f *inflater) match(symbol int, next uint64, start int) (length, distance, end int) {
	length, end = 258, start
	if symbol < literalCodes-1 {
		length, end = withExtraBits(symbol-endOfBlock-1, 2, next, start)
		length += 3
	}
	symbol, size := f.distances.decode(next >> end)
	if symbol >= distanceCodes {
		return length, 0, end + size
	}
	distance, end = withExtraBits(symbol, 1, next, end+size)
	return length, distance + 1, end
}

// withExtraBits works out the tables of section 3.2.5, where every 1<<group symbols take one more extra bit.
func withExtraBits(symbol, group int, next uint64, start int) (value, end int) {
	extra := symbol>>group - 1
	if extra <= 0 {
		return symbol, start
	}
	return (1<<group+symbol&(1<<group-1))<<extra + int(next>>start&(1<<extra-1)), start + extra
}
