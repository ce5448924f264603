package keys

import (
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rsa"
	"math"
	"math/big"
	"slices"

	"github.com/cjs/cjs/internal/fault"
)

// CurveNamed takes the names of NIST and of OpenSSL, and returns nil for a curve that Go lacks.
func CurveNamed(name string) elliptic.Curve {
	switch name {
	case "P-224", "secp224r1":
		return elliptic.P224()
	case "P-256", "prime256v1":
		return elliptic.P256()
	case "P-384", "secp384r1":
		return elliptic.P384()
	case "P-521", "secp521r1":
		return elliptic.P521()
	}
	return nil
}

func invalidData() error {
	return fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "Invalid key data")
}

// The first bytes of the forms of a point in SEC 1. A compressed or hybrid one adds the last bit of y.
const (
	Compressed   = 2
	uncompressed = 4
	Hybrid       = 6
)

// ParsePoint reads any form of a point.
func ParsePoint(curve elliptic.Curve, point []byte) (*ecdsa.PublicKey, error) {
	if x, y := elliptic.UnmarshalCompressed(curve, point); x != nil {
		point = slices.Concat([]byte{uncompressed}, point[1:], y.FillBytes(make([]byte, len(point)-1)))
	} else if len(point) > 0 && point[0] == Hybrid|point[len(point)-1]&1 {
		point = slices.Concat([]byte{uncompressed}, point[1:])
	}
	return ecdsa.ParseUncompressedPublicKey(curve, point)
}

// ParseRaw reads a bare point, scalar or seed. The algorithm is "ed25519", "x25519" or the name of a curve.
func ParseRaw(algorithm string, data []byte, private bool) (key *Key, err error) {
	switch curve := CurveNamed(algorithm); {
	case curve != nil && private:
		key, err = parsed(ecdsa.ParseRawPrivateKey(curve, data))
	case curve != nil:
		key, err = parsed(ParsePoint(curve, data))
	case len(data) != ed25519.SeedSize:
	case algorithm == "x25519" && private:
		key, err = parsed(ecdh.X25519().NewPrivateKey(data))
	case algorithm == "x25519":
		key, err = parsed(ecdh.X25519().NewPublicKey(data))
	case algorithm == "ed25519" && private:
		key, err = parsed(ed25519.NewKeyFromSeed(data), nil)
	case algorithm == "ed25519":
		key, err = parsed(ed25519.PublicKey(slices.Clone(data)), nil)
	}
	if key == nil || err != nil {
		return nil, invalidData()
	}
	return key, nil
}

// Raw is the reverse of ParseRaw. A point is not compressed.
func (k *Key) Raw() ([]byte, error) {
	value := any(k.Private)
	if value == nil {
		value = k.Public
	}
	switch value := value.(type) {
	case ed25519.PrivateKey:
		return value.Seed(), nil
	case ed25519.PublicKey:
		return slices.Clone(value), nil
	case interface{ Bytes() []byte }: // of crypto/ecdh
		return value.Bytes(), nil
	case interface{ Bytes() ([]byte, error) }: // of crypto/ecdsa
		return value.Bytes()
	}
	return nil, incompatible()
}

// FromNumbers makes an RSA key of n and e, and for a private one d, p and q.
func FromNumbers(numbers [][]byte) (*Key, error) {
	var n []*big.Int
	for _, number := range numbers {
		if n = append(n, new(big.Int).SetBytes(number)); n[len(n)-1].BitLen() > largestModulus {
			return nil, leftOut("An RSA key of over %d bits", largestModulus)
		}
	}
	if !n[1].IsInt64() || n[1].Int64() > math.MaxInt32 {
		return nil, leftOut("An RSA exponent of over 31 bits")
	}
	public := rsa.PublicKey{N: n[0], E: int(n[1].Int64())}
	if len(n) == 2 {
		return &Key{Public: &public}, nil
	}
	private := &rsa.PrivateKey{PublicKey: public, D: n[2], Primes: n[3:]}
	private.Precompute()
	if private.Validate() != nil {
		return nil, fault.New(fault.TypeError, "ERR_CRYPTO_INVALID_JWK", "Invalid JWK RSA key")
	}
	return parsed(private, nil)
}

// Numbers returns n and e of an RSA key, and for a private one d, p, q, dp, dq and qi.
func (k *Key) Numbers() ([]*big.Int, error) {
	public, ok := k.Public.(*rsa.PublicKey)
	if !ok {
		return nil, incompatible()
	}
	numbers := []*big.Int{public.N, big.NewInt(int64(public.E))}
	private, ok := k.Private.(*rsa.PrivateKey)
	if !ok {
		return numbers, nil
	}
	if len(private.Primes) != 2 {
		return nil, leftOut("The JWK of an RSA key with more than two primes")
	}
	crt := private.Precomputed
	return append(numbers, private.D, private.Primes[0], private.Primes[1], crt.Dp, crt.Dq, crt.Qinv), nil
}
