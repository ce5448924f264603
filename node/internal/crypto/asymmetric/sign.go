package asymmetric

import (
	"cmp"
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/asn1"
	"encoding/hex"
	"math/big"
	"slices"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// A Scheme is how a message is signed. Each kind of key heeds only its own fields.
type Scheme struct {
	Key        *keys.Key
	Hash       crypto.Hash // zero for the key's default
	Hashed     bool        // the message is a digest already
	Padding    Padding
	SaltLength *int
	P1363      bool // an ECDSA signature is two numbers of fixed width, not DER
	Context    string
}

// A method signs and verifies with one kind of key. Its input is a digest, or the message if hash is zero.
type method struct {
	hash   crypto.Hash
	sign   func(signer crypto.Signer, input []byte) ([]byte, error)
	verify func(input, signature []byte) (bool, error)
}

// Sign uses the private key only as a crypto.Signer.
func (s Scheme) Sign(ctx context.Context, message []byte) ([]byte, error) {
	m, input, err := s.prepare(ctx, message)
	if err != nil {
		return nil, err
	}
	signer, ok := s.Key.Private.(crypto.Signer)
	if !ok {
		return nil, wrongKeyType()
	}
	return m.sign(signer, input)
}

// Verify fails only if the scheme is wrong, not if the signature is.
func (s Scheme) Verify(ctx context.Context, message, signature []byte) (bool, error) {
	m, input, err := s.prepare(ctx, message)
	if err != nil {
		return false, err
	}
	return m.verify(input, signature)
}

func (s Scheme) prepare(ctx context.Context, message []byte) (method, []byte, error) {
	m, err := s.method(ctx)
	if err != nil || s.Hashed || m.hash == 0 {
		return m, message, err
	}
	digest := m.hash.New()
	for piece := range slices.Chunk(message, realm.PieceSize) {
		if ctx.Err() != nil {
			return m, nil, context.Cause(ctx)
		}
		_, _ = digest.Write(piece) // it never fails
	}
	return m, digest.Sum(nil), nil
}

func (s Scheme) method(ctx context.Context) (method, error) {
	if public, ok := s.Key.Public.(ed25519.PublicKey); ok {
		return s.ed25519Method(public)
	}
	if s.Context != "" {
		return method{}, failure("ERR_CRYPTO_OPERATION_FAILED", "Context parameter is unsupported")
	}
	if public, ok := s.Key.Public.(*ecdsa.PublicKey); ok {
		return s.ecdsaMethod(public), nil
	}
	return s.rsaMethod(ctx)
}

func (s Scheme) ed25519Method(public ed25519.PublicKey) (method, error) {
	if s.Hashed {
		return method{}, failure("ERR_CRYPTO_UNSUPPORTED_OPERATION", "Unsupported crypto operation")
	}
	if s.Hash != 0 {
		return method{}, failure("ERR_OSSL_INVALID_DIGEST", "invalid digest")
	}
	options := &ed25519.Options{Context: s.Context}
	return method{
		sign: func(signer crypto.Signer, message []byte) ([]byte, error) {
			return signer.Sign(rand.Reader, message, options)
		},
		verify: func(message, signature []byte) (bool, error) {
			valid := ed25519.VerifyWithOptions(public, message, signature, options) == nil
			return valid && !hasSmallOrder(public) && !hasSmallOrder(signature[:ed25519.PublicKeySize]), nil
		},
	}, nil
}

// hasSmallOrder finds the Ed25519 points that Node refuses and Go takes. With one as the key, anyone can sign.
func hasSmallOrder(point []byte) bool {
	y := slices.Clone(point)
	y[len(y)-1] &= 0x7f // the sign of x
	switch hex.EncodeToString(y) {
	case "0000000000000000000000000000000000000000000000000000000000000000",
		"0100000000000000000000000000000000000000000000000000000000000000",
		"26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
		"c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
		"ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
		"edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f", // 0, not reduced
		"eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f": // 1, not reduced
		return true
	}
	return false
}

func (s Scheme) ecdsaMethod(public *ecdsa.PublicKey) method {
	hash, width := cmp.Or(s.Hash, crypto.SHA256), (public.Params().N.BitLen()+7)/8
	return method{
		hash: hash,
		sign: func(signer crypto.Signer, digest []byte) ([]byte, error) {
			der, err := signer.Sign(rand.Reader, digest, hash)
			if err != nil || !s.P1363 {
				return der, err
			}
			return toP1363(der, width)
		},
		verify: func(digest, signature []byte) (bool, error) {
			switch {
			case !s.P1363:
				return ecdsa.VerifyASN1(public, digest, signature), nil
			case len(signature) == 2*width:
				return ecdsa.Verify(public, digest, new(big.Int).SetBytes(signature[:width]), new(big.Int).SetBytes(signature[width:])), nil
			case s.Hashed: // A Verify throws where verify() answers false.
				return false, failure("ERR_CRYPTO_OPERATION_FAILED", "Malformed signature")
			}
			return false, nil
		},
	}
}

func toP1363(der []byte, width int) ([]byte, error) {
	var pair struct{ R, S *big.Int }
	if _, err := asn1.Unmarshal(der, &pair); err != nil || max(pair.R.BitLen(), pair.S.BitLen()) > 8*width {
		return nil, failure("ERR_CRYPTO_OPERATION_FAILED", "The key's signer returned a malformed ECDSA signature")
	}
	return append(pair.R.FillBytes(make([]byte, width)), pair.S.FillBytes(make([]byte, width))...), nil
}
