// Package keys reads, writes and makes the keys of the crypto module. It knows nothing of the engine.
package keys

import (
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/subtle"
)

// A Key is a secret, a public key or a private one. It never changes, so goroutines may share it.
type Key struct {
	Secret []byte
	// Public is an *rsa.PublicKey, an *ecdsa.PublicKey, an ed25519.PublicKey or, for X25519, an *ecdh.PublicKey.
	Public crypto.PublicKey
	// Private is nil in a public key. In a sealed one it may be any crypto.Signer or crypto.Decrypter.
	Private crypto.PrivateKey
	// PSS is set in an RSA key that is only for PSS signatures.
	PSS *PSS
	// Sealed marks the host's keys, which are never exported.
	Sealed bool
}

// PSS is what an RSA-PSS key demands of its signatures. The zero value demands nothing.
type PSS struct {
	Hash, MGF1Hash crypto.Hash
	SaltLength     int // the least
}

// Algorithm returns Node's asymmetricKeyType, or "" for a secret.
func (k *Key) Algorithm() string {
	switch k.Public.(type) {
	case *rsa.PublicKey:
		if k.PSS != nil {
			return "rsa-pss"
		}
		return "rsa"
	case *ecdsa.PublicKey:
		return "ec"
	case ed25519.PublicKey:
		return "ed25519"
	case *ecdh.PublicKey:
		return "x25519"
	}
	return ""
}

// Type returns "secret", "public" or "private".
func (k *Key) Type() string {
	switch {
	case k.Public == nil:
		return "secret"
	case k.Private == nil:
		return "public"
	}
	return "private"
}

// PublicHalf returns the public key of a private one.
func (k *Key) PublicHalf() *Key { return &Key{Public: k.Public, PSS: k.PSS} }

// Equal compares private keys by their public halves, as OpenSSL does.
func (k *Key) Equal(other *Key) bool {
	if k.Type() != other.Type() || k.Algorithm() != other.Algorithm() {
		return false
	}
	if public, ok := k.Public.(interface{ Equal(crypto.PublicKey) bool }); ok {
		return public.Equal(other.Public)
	}
	return subtle.ConstantTimeCompare(k.Secret, other.Secret) == 1
}
