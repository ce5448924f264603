package asymmetric

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"strings"
	"testing"

	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// opaque hides all of a key but its crypto.Signer, as a hardware module does.
func opaque(signer crypto.Signer, err error) *keys.Key {
	if err != nil {
		panic(err)
	}
	return &keys.Key{Public: signer.Public(), Private: struct{ crypto.Signer }{signer}, Sealed: true}
}

func TestAnySignerSigns(t *testing.T) {
	rsaKey, ecKey := opaque(rsa.GenerateKey(rand.Reader, 1024)), opaque(ecdsa.GenerateKey(elliptic.P521(), rand.Reader)) //nolint:gosec // quick to make
	for name, scheme := range map[string]Scheme{
		"PKCS #1": {Key: rsaKey},
		"PSS":     {Key: rsaKey, Padding: pss},
		"DER":     {Key: ecKey},
		"P1363":   {Key: ecKey, P1363: true},
		"Ed25519": {Key: opaque(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)), nil)},
	} {
		signature, err := scheme.Sign(t.Context(), []byte("signed"))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for message, want := range map[string]bool{"signed": true, "changed": false} {
			if got, err := scheme.Verify(t.Context(), []byte(message), signature); got != want || err != nil {
				t.Errorf("%s of %q: got %v, %v", name, message, got, err)
			}
		}
	}
}

func TestASaltOfZeroIsNotTakenForAny(t *testing.T) {
	salted := Scheme{Key: opaque(rsa.GenerateKey(rand.Reader, 1024)), Padding: pss} //nolint:gosec // quick to make
	signature, err := salted.Sign(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	unsalted := salted
	unsalted.SaltLength = new(0)
	if valid, err := unsalted.Verify(t.Context(), nil, signature); valid || err != nil {
		t.Errorf("verifying: got %v, %v", valid, err)
	}
	if _, err := unsalted.Sign(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "saltLength of 0 is not supported") {
		t.Errorf("signing: got %v", err)
	}
}
