package zlib

import "math/bits"

const (
	maxCodeLength = 15
	quickBits     = 10
	noSymbol      = 0xfff
)

// A huffmanCode is a canonical prefix code, as in RFC 1951, section 3.2.2.
type huffmanCode struct {
	quick   [1 << quickBits]uint16    // symbol<<4 | length by the next bits, or 0 for a longer code
	counts  [maxCodeLength + 1]uint16 // how many codes have each length
	symbols [288]uint16               // in the order of their codes
	longest int
}

// assign gives each symbol a code of its length, and reports whether the lengths make a code.
// It may have no symbols, or with lone a single one of one bit. Any other must use up all bit patterns.
func (h *huffmanCode) assign(lengths []byte, lone bool) bool {
	*h = huffmanCode{}
	for _, length := range lengths {
		h.counts[length]++
		h.longest = max(h.longest, int(length))
	}
	var nextCode, nextIndex [maxCodeLength + 2]uint16
	free := 1
	for length := 1; length <= maxCodeLength; length++ {
		count := h.counts[length]
		if free = free*2 - int(count); free < 0 {
			return false
		}
		nextCode[length+1], nextIndex[length+1] = (nextCode[length]+count)*2, nextIndex[length]+count
	}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		h.symbols[nextIndex[length]] = uint16(symbol)
		if length <= quickBits {
			for i := int(bits.Reverse16(nextCode[length]) >> (16 - length)); i < len(h.quick); i += 1 << length {
				h.quick[i] = uint16(symbol)<<4 | uint16(length)
			}
		}
		nextCode[length]++
		nextIndex[length]++
	}
	return free == 0 || h.longest == 0 || lone && h.longest == 1
}

// decode returns the symbol whose code is in the lowest bits of next, and the length of that code.
func (h *huffmanCode) decode(next uint64) (symbol, length int) {
	if entry := h.quick[next%(1<<quickBits)]; entry != 0 {
		return int(entry >> 4), int(entry & 0xf)
	}
	rank, index := 0, 0 // among the codes of one length, and of the first of them
	for length = 1; length <= h.longest; length++ {
		rank, next = rank*2+int(next&1), next>>1
		count := int(h.counts[length])
		if rank < count {
			return int(h.symbols[index+rank]), length
		}
		rank, index = rank-count, index+count
	}
	return noSymbol, 1
}
