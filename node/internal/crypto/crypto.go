// Package crypto is the Go side of the crypto module.
package crypto

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"fmt"
	"maps"
	"math/big"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module. The scripts check all arguments first.
func Bindings(r *realm.Realm) realm.Bindings {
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
	}
	maps.Copy(bindings, hashBindings(r))
	maps.Copy(bindings, keyBindings(r))
	maps.Copy(bindings, keyFormatBindings(r))
	maps.Copy(bindings, asymmetricBindings(r))
	maps.Copy(bindings, cipherBindings(r))
	maps.Copy(bindings, deriveBindings(r))
	maps.Copy(bindings, primeBindings(r))
	maps.Copy(bindings, certificateBindings(r))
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
