package keys

import (
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"

	"github.com/cjs/cjs/internal/fault"
)

// Generate makes a private key. The algorithm is "rsa", which takes bits, or one that ParseRaw takes.
func Generate(algorithm string, bits int) (*Key, error) {
	switch algorithm {
	case "rsa":
		return parsed(rsa.GenerateKey(rand.Reader, bits))
	case "ed25519", "x25519":
		return ParseRaw(algorithm, random(ed25519.SeedSize), true)
	}
	return parsed(ecdsa.GenerateKey(CurveNamed(algorithm), rand.Reader))
}

// Seal makes a Key of the host's private key.
func Seal(private interface{ Public() crypto.PublicKey }) (*Key, error) {
	key := &Key{Public: private.Public(), Private: private, Sealed: true}
	usable := false
	switch public := key.Public.(type) {
	case *rsa.PublicKey:
		usable = public != nil && public.N != nil
	case *ecdsa.PublicKey:
		usable = public != nil && public.Curve != nil && CurveNamed(public.Params().Name) != nil
	case ed25519.PublicKey:
		usable = len(public) == ed25519.PublicKeySize
	case *ecdh.PublicKey:
		usable = public != nil && public.Curve() == ecdh.X25519()
	}
	if !usable {
		return nil, fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "A key whose public half is this %T is not supported", key.Public).
			Hinting("Give an RSA, ECDSA, Ed25519 or X25519 key.")
	}
	return key, nil
}
