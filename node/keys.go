package node

import (
	"bytes"
	"crypto"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	bindings "github.com/cjs/cjs/node/internal/crypto"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// PrivateKey returns a KeyObject that scripts can use and cannot export, though they can export its public half.
// key is an RSA, ECDSA, Ed25519 or X25519 private key of the standard library, or any [crypto.Signer] or
// [crypto.Decrypter] for one, such as a key in a hardware module. Its methods are called on other goroutines, and several at once.
func (p *Process) PrivateKey(key interface{ Public() crypto.PublicKey }) (goja.Value, error) {
	if key == nil {
		return nil, p.realm.Host.Error(fault.New(fault.TypeError, "ERR_INVALID_ARG_TYPE", "Cannot make a KeyObject of a nil key"))
	}
	sealed, err := keys.Seal(key)
	if err != nil {
		return nil, p.realm.Host.Error(err)
	}
	return p.keyObject(sealed)
}

// SecretKey returns a KeyObject for a copy of secret, which scripts can use for HMAC, ciphers and derivation, and cannot export.
func (p *Process) SecretKey(secret []byte) (goja.Value, error) {
	return p.keyObject(&keys.Key{Secret: bytes.Clone(secret), Sealed: true})
}

func (p *Process) keyObject(key *keys.Key) (object goja.Value, err error) {
	r := p.realm
	err = r.Loader.Do(r.Loader.Context(), func() (err error) {
		object, err = bindings.KeyObject(r, key)
		return err
	})
	return object, err
}
