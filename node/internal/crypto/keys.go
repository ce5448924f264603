package crypto

import (
	"bytes"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// A keyHandle has no exported field or method, so a script that gets hold of one learns nothing.
type keyHandle struct{ key *keys.Key }

func keyValue(r *realm.Realm, key *keys.Key) goja.Value { return r.VM.ToValue(&keyHandle{key}) }

func keyAt(call goja.FunctionCall, index int) *keys.Key {
	return call.Argument(index).Export().(*keyHandle).key
}

// secretAt reads what keyBytes in keys.js returns. It is only for keys: as data, a sealed secret would come back out.
func secretAt(r *realm.Realm, call goja.FunctionCall, index int) []byte {
	if object, ok := call.Argument(index).(*goja.Object); ok {
		if handle, ok := object.Export().(*keyHandle); ok && handle.key.Public == nil {
			return handle.key.Secret
		}
	}
	return bytesAt(r, call, index)
}

func exportableAt(r *realm.Realm, call goja.FunctionCall, index int) *keys.Key {
	key := keyAt(call, index)
	if key.Sealed {
		r.Throw(fault.Error, "ERR_CRYPTO_KEY_NOT_EXPORTABLE", "This key belongs to the host, and cannot be exported")
	}
	return key
}

func keyBindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{
		"secretKey": func(call goja.FunctionCall) goja.Value {
			return keyValue(r, &keys.Key{Secret: bytes.Clone(bytesAt(r, call, 0))})
		},
		"exportSecret": func(call goja.FunctionCall) goja.Value {
			return r.ArrayBuffer(append([]byte{}, exportableAt(r, call, 0).Secret...))
		},
		"describeKey": func(call goja.FunctionCall) goja.Value {
			key := keyAt(call, 0)
			return r.VM.NewArray(key.Type(), key.Algorithm(), len(key.Secret), key.Sealed)
		},
		"publicHalf": func(call goja.FunctionCall) goja.Value { return keyValue(r, keyAt(call, 0).PublicHalf()) },
		"equalKeys":  func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(keyAt(call, 0).Equal(keyAt(call, 1))) },
	}
}
