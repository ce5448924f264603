package crypto

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/rsa"
	"math/big"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// KeyObject returns a script's KeyObject for key. It must run within a call of the Loader.
func KeyObject(r *realm.Realm, key *keys.Key) (goja.Value, error) {
	r.Require("crypto/index.js") // which completes the class
	return r.Function(r.Require("crypto/keys.js").ToObject(r.VM).Get("keyObjectOf"))(goja.Undefined(), keyValue(r, key))
}

// encodingAt reads a format, a type, a cipher and a passphrase.
func encodingAt(r *realm.Realm, call goja.FunctionCall, index int) keys.Encoding {
	encoding := keys.Encoding{Format: call.Argument(index).String(), Type: call.Argument(index + 1).String(), Cipher: call.Argument(index + 2).String()}
	if !goja.IsUndefined(call.Argument(index + 3)) {
		encoding.Passphrase = append([]byte{}, bytesAt(r, call, index+3)...)
	}
	return encoding
}

func keyDetails(r *realm.Realm, key *keys.Key) goja.Value {
	details := r.VM.NewObject()
	set := func(name string, value any) {
		r.Check(details.DefineDataProperty(name, r.VM.ToValue(value), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	switch public := key.Public.(type) {
	case *rsa.PublicKey:
		set("modulusLength", public.N.BitLen())
		set("publicExponent", big.NewInt(int64(public.E)))
	case *ecdsa.PublicKey:
		set("namedCurve", map[int]string{224: "secp224r1", 256: "prime256v1", 384: "secp384r1", 521: "secp521r1"}[public.Params().BitSize])
	}
	if pss := key.PSS; pss != nil && pss.Hash != 0 {
		set("hashAlgorithm", keys.HashName(pss.Hash))
		set("mgf1HashAlgorithm", keys.HashName(pss.MGF1Hash))
		set("saltLength", pss.SaltLength)
	}
	return details
}

// pssAt reads two hashes, which are "" in a key that demands nothing, and a salt length.
func pssAt(r *realm.Realm, call goja.FunctionCall, index int) *keys.PSS {
	if goja.IsUndefined(call.Argument(index)) {
		return nil
	}
	if call.Argument(index).String() == "" {
		return &keys.PSS{}
	}
	hash, err := keys.PSSHash(call.Argument(index).String())
	throwCoded(r, err)
	mask, err := keys.PSSHash(call.Argument(index + 1).String())
	throwCoded(r, err)
	return &keys.PSS{Hash: hash, MGF1Hash: mask, SaltLength: intAt(call, index+2)}
}

func keyFormatBindings(r *realm.Realm) realm.Bindings {
	makeKey := func(callback goja.Value, work func() (*keys.Key, error)) goja.Value {
		return offLoop(r, callback, func(context.Context) (func() goja.Value, error) {
			key, err := work()
			return func() goja.Value { return keyValue(r, key) }, err
		})
	}
	written := func(data []byte, err error) goja.Value {
		throwCoded(r, err)
		return r.ArrayBuffer(data)
	}
	return realm.Bindings{
		"keyDetails": func(call goja.FunctionCall) goja.Value { return keyDetails(r, keyAt(call, 0)) },
		"parseKey": func(call goja.FunctionCall) goja.Value {
			data, private, encoding := bytes.Clone(bytesAt(r, call, 0)), call.Argument(1).ToBoolean(), encodingAt(r, call, 2)
			return makeKey(goja.Undefined(), func() (*keys.Key, error) { return encoding.Parse(data, private) })
		},
		"isPKCS8": func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(keys.IsPKCS8(bytesAt(r, call, 0))) },
		"encryptsKeys": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(keys.HasCipher(call.Argument(0).String()))
		},
		"marshalKey": func(call goja.FunctionCall) goja.Value {
			return written(encodingAt(r, call, 1).Marshal(exportableAt(r, call, 0)))
		},
		"parseRawKey": func(call goja.FunctionCall) goja.Value {
			key, err := keys.ParseRaw(call.Argument(0).String(), bytesAt(r, call, 1), call.Argument(2).ToBoolean())
			throwCoded(r, err)
			return keyValue(r, key)
		},
		"rawKey": func(call goja.FunctionCall) goja.Value { return written(exportableAt(r, call, 0).Raw()) },
		"keyFromNumbers": func(call goja.FunctionCall) goja.Value {
			var numbers [][]byte
			for i := range call.Arguments {
				numbers = append(numbers, bytes.Clone(bytesAt(r, call, i)))
			}
			return makeKey(goja.Undefined(), func() (*keys.Key, error) { return keys.FromNumbers(numbers) })
		},
		"keyNumbers": func(call goja.FunctionCall) goja.Value {
			numbers, err := exportableAt(r, call, 0).Numbers()
			throwCoded(r, err)
			var list []any
			for _, number := range numbers {
				list = append(list, r.ArrayBuffer(number.Bytes()))
			}
			return r.VM.NewArray(list...)
		},
		"generatePrivateKey": func(call goja.FunctionCall) goja.Value {
			algorithm, bits, pss := call.Argument(1).String(), intAt(call, 2), pssAt(r, call, 3)
			return makeKey(call.Argument(0), func() (*keys.Key, error) {
				key, err := keys.Generate(algorithm, bits)
				if err == nil {
					key.PSS = pss
				}
				return key, err
			})
		},
	}
}
