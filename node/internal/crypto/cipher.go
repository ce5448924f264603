package crypto

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/des" //nolint:gosec // scripts ask for it by name
	"encoding/binary"
	"slices"

	"github.com/dop251/goja"
	"github.com/pion/dtls/v3/pkg/crypto/ccm"
	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/chacha20poly1305"

	"github.com/cjs/cjs/internal/realm"
)

// A crypter carries a mode's state from one piece of a message to the next.
type crypter struct {
	progress
	crypt func(dst, src []byte)
}

// newBlock knows the families in ciphers.js.
func newBlock(family string, key []byte) (cipher.Block, error) {
	if family == "des" {
		return des.NewTripleDESCipher(slices.Concat(key, key)[:24]) //nolint:gosec // of two keys, the first is used twice
	}
	return aes.NewCipher(key)
}

//nolint:staticcheck // scripts ask for CFB and OFB by name
func newCrypter(family, mode string, key, iv []byte, decrypt bool) (*crypter, error) {
	if family == "chacha20" {
		return newChaChaCrypter(mode, key, iv)
	}
	block, err := newBlock(family, key)
	if err != nil {
		return nil, err
	}
	switch {
	case mode == "gcm":
		return newGCMCrypter(block, iv)
	case mode == "ctr":
		return &crypter{crypt: cipher.NewCTR(block, iv).XORKeyStream}, nil
	case mode == "ofb":
		return &crypter{crypt: cipher.NewOFB(block, iv).XORKeyStream}, nil
	case mode == "cfb" && decrypt:
		return &crypter{crypt: cipher.NewCFBDecrypter(block, iv).XORKeyStream}, nil
	case mode == "cfb":
		return &crypter{crypt: cipher.NewCFBEncrypter(block, iv).XORKeyStream}, nil
	case mode == "ecb" && decrypt:
		return &crypter{crypt: eachBlock(block.BlockSize(), block.Decrypt)}, nil
	case mode == "ecb":
		return &crypter{crypt: eachBlock(block.BlockSize(), block.Encrypt)}, nil
	case decrypt:
		return &crypter{crypt: cipher.NewCBCDecrypter(block, iv).CryptBlocks}, nil
	}
	return &crypter{crypt: cipher.NewCBCEncrypter(block, iv).CryptBlocks}, nil
}

func eachBlock(size int, crypt func(dst, src []byte)) func(dst, src []byte) {
	return func(dst, src []byte) {
		for at := 0; at < len(src); at += size {
			crypt(dst[at:], src[at:])
		}
	}
}

// The IV of bare ChaCha20 starts with the counter. With Poly1305, block 0 goes to the tag.
func newChaChaCrypter(mode string, key, iv []byte) (*crypter, error) {
	const blockSize = 64
	counter, nonce := uint32(1), slices.Clone(iv)
	if mode != "poly1305" {
		counter, nonce = binary.LittleEndian.Uint32(iv), nonce[4:]
	}
	stream, err := chacha20.NewUnauthenticatedCipher(key, nonce)
	if err != nil {
		return nil, err
	}
	stream.SetCounter(counter)
	// OpenSSL carries into the nonce, where the library would panic.
	binary.LittleEndian.PutUint32(nonce, binary.LittleEndian.Uint32(nonce)+1)
	carried, err := chacha20.NewUnauthenticatedCipher(key, nonce)
	if err != nil {
		return nil, err
	}
	return switchAfter((1<<32-int64(counter))*blockSize, stream, carried), nil
}

// switchAfter takes size bytes from one key stream, and the rest from another.
func switchAfter(size int64, stream, next cipher.Stream) *crypter {
	return &crypter{crypt: func(dst, src []byte) {
		if size >= 0 && size < int64(len(src)) {
			stream.XORKeyStream(dst, src[:size])
			stream, dst, src, size = next, dst[size:], src[size:], -1
		}
		stream.XORKeyStream(dst, src)
		size -= int64(len(src))
	}}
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
	clear(counter[12:])
	return switchAfter(untilWrap, stream, cipher.NewCTR(block, counter)), nil
}

func newAEAD(mode string, key []byte, ivSize, tagSize int) (cipher.AEAD, error) {
	if mode == "poly1305" {
		return chacha20poly1305.New(key)
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	if mode == "ccm" {
		return ccm.NewCCM(block, tagSize, ivSize)
	}
	return cipher.NewGCMWithNonceSize(block, ivSize)
}

func cipherBindings(r *realm.Realm) realm.Bindings {
	orUndefined := func(output []byte) goja.Value {
		if output == nil {
			return goja.Undefined()
		}
		return r.ArrayBuffer(output)
	}
	// The arguments are the mode, key, IV, message, associated data and the size of CCM's tag.
	whole := func(call goja.FunctionCall, use func(aead cipher.AEAD, iv, message, associated []byte) []byte) goja.Value {
		iv, message, associated := bytesAt(r, call, 2), bytesAt(r, call, 3), bytesAt(r, call, 4)
		aead, err := newAEAD(call.Argument(0).String(), secretAt(r, call, 1), len(iv), intAt(call, 5))
		r.Check(err)
		size := len(message) + len(associated)
		iv, message, associated = r.Snapshot(size, iv), r.Snapshot(size, message), r.Snapshot(size, associated)
		return orUndefined(realm.Abandonable(r, size, func() []byte { return use(aead, iv, message, associated) }))
	}
	return realm.Bindings{
		"newCrypter": func(call goja.FunctionCall) goja.Value {
			family, mode, decrypt := call.Argument(0).String(), call.Argument(1).String(), call.Argument(4).ToBoolean()
			made, err := newCrypter(family, mode, secretAt(r, call, 2), bytesAt(r, call, 3), decrypt)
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
		"seal": func(call goja.FunctionCall) goja.Value {
			return whole(call, func(aead cipher.AEAD, iv, plaintext, associated []byte) []byte {
				return aead.Seal(nil, iv, plaintext, associated)
			})
		},
		// unseal gives undefined if the tag is wrong.
		"unseal": func(call goja.FunctionCall) goja.Value {
			return whole(call, func(aead cipher.AEAD, iv, sealed, associated []byte) []byte {
				plaintext, err := aead.Open([]byte{}, iv, sealed, associated)
				if err != nil {
					return nil
				}
				return append([]byte{}, plaintext...)
			})
		},
		"wrapKey": func(call goja.FunctionCall) goja.Value {
			block, err := aes.NewCipher(secretAt(r, call, 0))
			r.Check(err)
			if call.Argument(3).ToBoolean() {
				return orUndefined(unwrapKey(r, block, bytesAt(r, call, 1), bytesAt(r, call, 2)))
			}
			return orUndefined(wrapKey(r, block, bytesAt(r, call, 1), bytesAt(r, call, 2)))
		},
	}
}
