package crypto

import (
	"crypto"
	"crypto/hmac"
	"crypto/md5"  //nolint:gosec // scripts ask for it by name
	"crypto/sha1" //nolint:gosec // scripts ask for it by name
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding"
	"hash"
	"io"

	"github.com/dop251/goja"
	_ "golang.org/x/crypto/blake2b" // registers crypto.BLAKE2b_512
	_ "golang.org/x/crypto/blake2s" // registers crypto.BLAKE2s_256
	"golang.org/x/crypto/ripemd160" //nolint:gosec,staticcheck // scripts ask for it by name
	legacy "golang.org/x/crypto/sha3"

	"github.com/cjs/cjs/internal/realm"
)

// algorithmAt knows the names in algorithms.js.
func algorithmAt(call goja.FunctionCall, index int) func() hash.Hash {
	return map[string]func() hash.Hash{
		"blake2b512": crypto.BLAKE2b_512.New,
		"blake2s256": crypto.BLAKE2s_256.New,
		"keccak-256": legacy.NewLegacyKeccak256,
		"keccak-512": legacy.NewLegacyKeccak512,
		"md5":        md5.New,
		"ripemd160":  ripemd160.New,
		"sha1":       sha1.New,
		"sha224":     sha256.New224,
		"sha256":     sha256.New,
		"sha3-224":   crypto.SHA3_224.New,
		"sha3-256":   crypto.SHA3_256.New,
		"sha3-384":   crypto.SHA3_384.New,
		"sha3-512":   crypto.SHA3_512.New,
		"sha384":     sha512.New384,
		"sha512":     sha512.New,
		"sha512-224": sha512.New512_224,
		"sha512-256": sha512.New512_256,
	}[call.Argument(index).String()]
}

// A hasher has a digest of fixed size, or a SHAKE, whose size the caller chooses.
type hasher struct {
	progress
	state io.Writer
}

func newHasher(call goja.FunctionCall) *hasher {
	switch call.Argument(0).String() {
	case "shake128":
		return &hasher{state: sha3.NewSHAKE128()}
	case "shake256":
		return &hasher{state: sha3.NewSHAKE256()}
	}
	return &hasher{state: algorithmAt(call, 0)()}
}

func (h *hasher) sum(r *realm.Realm, size int) []byte {
	if shake, ok := h.state.(*sha3.SHAKE); ok {
		sum := make([]byte, size)
		h.inPieces(r, sum, func(_ int, piece []byte) { _, _ = shake.Read(piece) }) // it never fails
		return sum
	}
	return h.state.(hash.Hash).Sum(nil)
}

func hashBindings(r *realm.Realm) realm.Bindings {
	hasherAt := func(call goja.FunctionCall, index int) *hasher {
		h := call.Argument(index).Export().(*hasher)
		h.check(r)
		return h
	}
	return realm.Bindings{
		"newHash": func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(newHasher(call)) },
		"newHmac": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(&hasher{state: hmac.New(paced(r.StopIfCancelled, algorithmAt(call, 0)), secretAt(r, call, 1))})
		},
		// copyHash reports whether the algorithm can hand over its state.
		"copyHash": func(call goja.FunctionCall) goja.Value {
			source, ok := hasherAt(call, 0).state.(encoding.BinaryMarshaler)
			if ok {
				state, err := source.MarshalBinary()
				r.Check(err)
				r.Check(hasherAt(call, 1).state.(encoding.BinaryUnmarshaler).UnmarshalBinary(state))
			}
			return r.VM.ToValue(ok)
		},
		"write": func(call goja.FunctionCall) goja.Value {
			h := hasherAt(call, 0)
			h.inPieces(r, bytesAt(r, call, 1), func(_ int, piece []byte) { _, _ = h.state.Write(piece) }) // it never fails
			return call.Argument(0)
		},
		"sum": func(call goja.FunctionCall) goja.Value {
			return r.ArrayBuffer(hasherAt(call, 0).sum(r, intAt(call, 1)))
		},
	}
}
