package crypto

import (
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"slices"

	"github.com/cjs/cjs/internal/realm"
)

// The key wrap modes of RFC 3394 and, with an IV of four bytes, RFC 5649. Libraries fix the IV, which Node lets scripts choose.

const (
	semiblock  = 8
	wrapRounds = 6
)

// wrapKey returns nil for a length that the mode does not take.
func wrapKey(r *realm.Realm, block cipher.Block, iv, key []byte) []byte {
	if len(iv) < semiblock {
		iv = binary.BigEndian.AppendUint32(slices.Clone(iv), uint32(len(key))) //nolint:gosec // a buffer is under 4 GiB
		key = slices.Concat(key, make([]byte, -len(key)&(semiblock-1)))
	} else if len(key) < 2*semiblock || len(key)%semiblock != 0 {
		return nil
	}
	wrapped := slices.Concat(iv, key)
	count := len(key) / semiblock
	if count == 1 {
		block.Encrypt(wrapped, wrapped)
		return wrapped
	}
	pair := slices.Concat(iv, iv)
	for step := range wrapRounds * count {
		r.StopIfCancelled()
		part := wrapped[(step%count+1)*semiblock:][:semiblock]
		copy(pair[semiblock:], part)
		block.Encrypt(pair, pair)
		mixStep(pair, step)
		copy(part, pair[semiblock:])
	}
	copy(wrapped, pair[:semiblock])
	return wrapped
}

// unwrapKey returns nil for what was not wrapped with this key and IV.
func unwrapKey(r *realm.Realm, block cipher.Block, iv, wrapped []byte) []byte {
	count := len(wrapped)/semiblock - 1
	if len(wrapped)%semiblock != 0 || count < 1 || (count == 1 && len(iv) == semiblock) {
		return nil
	}
	pair, key := slices.Clone(wrapped[:2*semiblock]), slices.Clone(wrapped[semiblock:])
	if count == 1 {
		block.Decrypt(pair, pair)
		copy(key, pair[semiblock:])
	} else {
		for step := wrapRounds*count - 1; step >= 0; step-- {
			r.StopIfCancelled()
			part := key[step%count*semiblock:][:semiblock]
			mixStep(pair, step)
			copy(pair[semiblock:], part)
			block.Decrypt(pair, pair)
			copy(part, pair[semiblock:])
		}
	}
	if subtle.ConstantTimeCompare(pair[:len(iv)], iv) != 1 {
		return nil
	}
	if len(iv) == semiblock {
		return key
	}
	padding := int64(len(key)) - int64(binary.BigEndian.Uint32(pair[len(iv):]))
	if padding < 0 || padding >= semiblock {
		return nil
	}
	size := len(key) - int(padding)
	if subtle.ConstantTimeCompare(key[size:], make([]byte, padding)) != 1 {
		return nil
	}
	return key[:size:size]
}

func mixStep(pair []byte, step int) {
	binary.BigEndian.PutUint64(pair, binary.BigEndian.Uint64(pair)^uint64(step+1)) //nolint:gosec // it is not negative
}
