// Package crypto is the Go side of the crypto module.
package crypto

import (
	"crypto/hkdf"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"math/big"
	"sync"

	"github.com/dop251/goja"
	"golang.org/x/crypto/scrypt"

	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module. The scripts check all arguments first.
func Bindings(r *realm.Realm) realm.Bindings {
	derived := func(key []byte, err error) goja.Value {
		r.Check(err)
		return r.ArrayBuffer(key)
	}
	var scrypting sync.Mutex // so that abandoned runs do not pile up their memory
	bindings := realm.Bindings{
		"hex": func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(hex.EncodeToString(bytesAt(r, call, 0))) },
		"equal": func(call goja.FunctionCall) goja.Value {
			a, b := bytesAt(r, call, 0), bytesAt(r, call, 1)
			if len(a) != len(b) {
				return r.VM.ToValue(false)
			}
			same := 1
			for at, piece := range r.Pieces(a) {
				same &= subtle.ConstantTimeCompare(piece, b[at:at+len(piece)])
			}
			return r.VM.ToValue(same == 1)
		},
		"fill": func(call goja.FunctionCall) goja.Value {
			for _, piece := range r.Pieces(bytesAt(r, call, 0)) {
				_, _ = rand.Read(piece) // it never fails
			}
			return goja.Undefined()
		},
		"below": func(call goja.FunctionCall) goja.Value {
			n, err := rand.Int(rand.Reader, big.NewInt(call.Argument(0).ToInteger()))
			r.Check(err)
			return r.VM.ToValue(n.Int64())
		},
		"uuid": func(goja.FunctionCall) goja.Value { return r.VM.ToValue(randomUUID()) },
		"pbkdf2": func(call goja.FunctionCall) goja.Value {
			return derived(pbkdf2.Key(paced(r, algorithmAt(call, 0)), string(secretAt(r, call, 1)), bytesAt(r, call, 2), intAt(call, 3), intAt(call, 4)))
		},
		"hkdf": func(call goja.FunctionCall) goja.Value {
			return derived(hkdf.Key(paced(r, algorithmAt(call, 0)), secretAt(r, call, 1), bytesAt(r, call, 2), string(bytesAt(r, call, 3)), intAt(call, 4)))
		},
		"scrypt": func(call goja.FunctionCall) goja.Value {
			password, salt := r.Snapshot(math.MaxInt, bytesAt(r, call, 0)), r.Snapshot(math.MaxInt, bytesAt(r, call, 1))
			cost, blockSize, lanes, size := intAt(call, 2), intAt(call, 3), intAt(call, 4), intAt(call, 5)
			ctx := r.Loader.Context()
			var err error
			// The library has no way to stop, so derive.js bounds the cost.
			key := realm.Abandonable(r, math.MaxInt, func() (key []byte) {
				scrypting.Lock()
				defer scrypting.Unlock()
				if err = ctx.Err(); err == nil {
					key, err = scrypt.Key(password, salt, cost, blockSize, lanes, size)
				}
				return key
			})
			return derived(key, err)
		},
	}
	maps.Copy(bindings, hashBindings(r))
	maps.Copy(bindings, keyBindings(r))
	maps.Copy(bindings, asymmetricBindings(r))
	maps.Copy(bindings, cipherBindings(r))
	return bindings
}

// bytesAt takes a string as UTF-8, which spares scripts the buffer module.
func bytesAt(r *realm.Realm, call goja.FunctionCall, index int) []byte {
	if text, ok := call.Argument(index).(goja.String); ok {
		return realm.Abandonable(r, text.Length(), func() []byte { return []byte(text.String()) })
	}
	return r.Bytes(call.Argument(index))
}

func intAt(call goja.FunctionCall, index int) int { return int(call.Argument(index).ToInteger()) }

func randomUUID() string {
	var id [16]byte
	_, _ = rand.Read(id[:])   // it never fails
	id[6] = id[6]&0x0f | 0x40 // version 4
	id[8] = id[8]&0x3f | 0x80 // the variant of RFC 9562
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}
