package crypto

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// A crypter carries a mode's state from one piece of a message to the next.
type crypter struct {
	progress
	crypt func(dst, src []byte)
}

func newCrypter(mode string, block cipher.Block, iv []byte, decrypt bool) (*crypter, error) {
	switch {
	case mode == "gcm":
		return newGCMCrypter(block, iv)
	case mode == "ctr":
		return &crypter{crypt: cipher.NewCTR(block, iv).XORKeyStream}, nil
	case decrypt:
		return &crypter{crypt: cipher.NewCBCDecrypter(block, iv).CryptBlocks}, nil
	}
	return &crypter{crypt: cipher.NewCBCEncrypter(block, iv).CryptBlocks}, nil
}

// Go's GCM takes a message whole, while Node's gives output at each update. So the
// pieces go through GCM's counter mode, and the tag is computed apart at the end.
func newGCMCrypter(block cipher.Block, iv []byte) (*crypter, error) {
	gcm, err := cipher.NewGCMWithNonceSize(block, len(iv))
	if err != nil {
		return nil, err
	}
	// A block of zeros seals to the encryption of the first counter.
	counter := gcm.Seal(nil, iv, make([]byte, aes.BlockSize), nil)[:aes.BlockSize]
	block.Decrypt(counter, counter)
	stream := cipher.NewCTR(block, counter)
	// GCM counts in the last 32 bits only, where CTR would carry.
	untilWrap := (1<<32 - int64(binary.BigEndian.Uint32(counter[12:]))) * aes.BlockSize
	return &crypter{crypt: func(dst, src []byte) {
		if untilWrap >= 0 && untilWrap < int64(len(src)) {
			stream.XORKeyStream(dst, src[:untilWrap])
			clear(counter[12:])
			stream, dst, src, untilWrap = cipher.NewCTR(block, counter), dst[untilWrap:], src[untilWrap:], -1
		}
		stream.XORKeyStream(dst, src)
		untilWrap -= int64(len(src))
	}}, nil
}

func cipherBindings(r *realm.Realm) realm.Bindings {
	keyed := func(call goja.FunctionCall) cipher.Block {
		block, err := aes.NewCipher(bytesAt(r, call, 0))
		r.Check(err)
		return block
	}
	return realm.Bindings{
		"newCrypter": func(call goja.FunctionCall) goja.Value {
			made, err := newCrypter(call.Argument(2).String(), keyed(call), bytesAt(r, call, 1), call.Argument(3).ToBoolean())
			r.Check(err)
			return r.VM.ToValue(made)
		},
		"crypt": func(call goja.FunctionCall) goja.Value {
			input := bytesAt(r, call, 1)
			output := make([]byte, len(input))
			c := call.Argument(0).Export().(*crypter)
			c.inPieces(r, input, func(at int, piece []byte) { c.crypt(output[at:], piece) })
			return r.ArrayBuffer(output)
		},
		"gcmTag": func(call goja.FunctionCall) goja.Value {
			call.Argument(4).Export().(*crypter).check(r)
			iv, plaintext, associated := bytesAt(r, call, 1), bytesAt(r, call, 2), bytesAt(r, call, 3)
			gcm, err := cipher.NewGCMWithNonceSize(keyed(call), len(iv))
			r.Check(err)
			size := len(plaintext) + len(associated)
			iv, plaintext, associated = r.Snapshot(size, iv), r.Snapshot(size, plaintext), r.Snapshot(size, associated)
			return r.ArrayBuffer(realm.Abandonable(r, size, func() []byte {
				return gcm.Seal(nil, iv, plaintext, associated)[len(plaintext):]
			}))
		},
	}
}
