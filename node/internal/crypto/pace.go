package crypto

import (
	"encoding"
	"errors"
	"hash"
	"slices"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// A pacedHash lets a cancellation stop the library loop that feeds it, such as PBKDF2's.
type pacedHash struct {
	hash.Hash
	heed      func()
	unchecked int
}

func paced(heed func(), algorithm func() hash.Hash) func() hash.Hash {
	return func() hash.Hash { return &pacedHash{Hash: algorithm(), heed: heed} }
}

func (h *pacedHash) Write(data []byte) (int, error) {
	// However little is written, its sum costs a block.
	h.unchecked += 128
	for piece := range slices.Chunk(data, realm.PieceSize) {
		if h.unchecked += len(piece); h.unchecked > realm.PieceSize {
			h.unchecked = 0
			h.heed()
		}
		_, _ = h.Hash.Write(piece) // it never fails
	}
	return len(data), nil
}

// MarshalBinary halves the cost of each HMAC, which saves the keyed state if it can.
func (h *pacedHash) MarshalBinary() ([]byte, error) {
	if state, ok := h.Hash.(encoding.BinaryMarshaler); ok {
		return state.MarshalBinary()
	}
	return nil, errors.ErrUnsupported
}

func (h *pacedHash) UnmarshalBinary(state []byte) error {
	return h.Hash.(encoding.BinaryUnmarshaler).UnmarshalBinary(state)
}

// progress keeps a hash or cipher that was stopped halfway through its input from giving a wrong answer later.
type progress struct{ halfway bool }

func (p *progress) check(r *realm.Realm) {
	if p.halfway {
		r.Throw(fault.Error, "ERR_CRYPTO_INVALID_STATE", "Invalid state: an earlier call was interrupted")
	}
}

func (p *progress) inPieces(r *realm.Realm, memory []byte, use func(at int, piece []byte)) {
	p.check(r)
	p.halfway = true
	for at, piece := range r.Pieces(memory) {
		use(at, piece)
	}
	p.halfway = false
}
