package asymmetric

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// Agree returns the secret that two EC or X25519 keys share.
func Agree(own, peer *keys.Key) ([]byte, error) {
	if kind := own.Algorithm(); kind != peer.Algorithm() || kind != "ec" && kind != "x25519" {
		return nil, failure("ERR_CRYPTO_INCOMPATIBLE_KEY", fmt.Sprintf("Incompatible key types for Diffie-Hellman: %s and %s", kind, peer.Algorithm()))
	}
	private, public := own.Private, peer.Public
	if key, ok := public.(*ecdsa.PublicKey); ok {
		if key.Curve != own.Public.(*ecdsa.PublicKey).Curve {
			return nil, failure("ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS", "mismatching domain parameters")
		}
		if scalar, ok := private.(*ecdsa.PrivateKey); ok {
			return sharedSecret(scalar, key)
		}
		var err error
		if public, err = key.ECDH(); err != nil {
			return nil, notSupported("ECDH on " + key.Params().Name)
		}
	}
	exchanger, canExchange := private.(ecdh.KeyExchanger)
	point, isPoint := public.(*ecdh.PublicKey)
	if !canExchange || !isPoint {
		return nil, wrongKeyType()
	}
	secret, err := exchanger.ECDH(point)
	if err != nil {
		return nil, failure("ERR_OSSL_FAILED_DURING_DERIVATION", "failed during derivation: "+err.Error())
	}
	return secret, nil
}

// sharedSecret takes two valid keys on one curve.
func sharedSecret(private *ecdsa.PrivateKey, public *ecdsa.PublicKey) ([]byte, error) {
	scalar, err := private.Bytes()
	if err != nil {
		return nil, err
	}
	if _, err := public.Bytes(); err != nil { // a point off the curve would panic
		return nil, err
	}
	x, _ := public.ScalarMult(public.X, public.Y, scalar) //nolint:staticcheck // crypto/ecdh runs the same code, but not for P-224
	return x.FillBytes(make([]byte, len(scalar))), nil
}

// A Curve works on bare scalars and points, as the class ECDH does.
type Curve struct{ points elliptic.Curve }

// The first bytes of the forms of a point in SEC 1. A compressed or hybrid one adds the last bit of y.
const (
	compressed   = 2
	uncompressed = 4
	hybrid       = 6
)

// CurveNamed takes OpenSSL's names.
func CurveNamed(name string) (Curve, error) {
	switch name {
	case "secp224r1":
		return Curve{elliptic.P224()}, nil
	case "prime256v1":
		return Curve{elliptic.P256()}, nil
	case "secp384r1":
		return Curve{elliptic.P384()}, nil
	case "secp521r1":
		return Curve{elliptic.P521()}, nil
	}
	return Curve{}, fault.New(fault.TypeError, "ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name: %s is not supported", name)
}

func (c Curve) width() int { return (c.points.Params().BitSize + 7) / 8 }

// NewScalar returns a private key with no leading zeros.
func (c Curve) NewScalar() ([]byte, error) {
	key, err := ecdsa.GenerateKey(c.points, rand.Reader)
	if err != nil {
		return nil, err
	}
	scalar, err := key.Bytes()
	return bytes.TrimLeft(scalar, "\x00"), err
}

func (c Curve) private(scalar []byte) (*ecdsa.PrivateKey, error) {
	if scalar = bytes.TrimLeft(scalar, "\x00"); len(scalar) <= c.width() {
		if key, err := ecdsa.ParseRawPrivateKey(c.points, append(make([]byte, c.width()-len(scalar)), scalar...)); err == nil {
			return key, nil
		}
	}
	return nil, fault.New(fault.RangeError, "ERR_CRYPTO_INVALID_KEYTYPE", "Private key is not valid for specified curve.")
}

// public returns nil if the bytes are no form of a point on the curve.
func (c Curve) public(point []byte) *ecdsa.PublicKey {
	width := c.width()
	if x, y := elliptic.UnmarshalCompressed(c.points, point); x != nil {
		point = slices.Concat([]byte{uncompressed}, point[1:], y.FillBytes(make([]byte, width)))
	} else if len(point) == 1+2*width && point[0] == hybrid|point[2*width]&1 {
		point = slices.Concat([]byte{uncompressed}, point[1:])
	}
	key, _ := ecdsa.ParseUncompressedPublicKey(c.points, point)
	return key
}

// PointOf returns the uncompressed public key of a private one.
func (c Curve) PointOf(scalar []byte) ([]byte, error) {
	key, err := c.private(scalar)
	if err != nil {
		return nil, err
	}
	return key.PublicKey.Bytes()
}

// Convert returns a point in the named form.
func (c Curve) Convert(point []byte, form string) ([]byte, error) {
	key := c.public(point)
	if key == nil {
		return nil, failure("ERR_CRYPTO_OPERATION_FAILED", "Failed to convert Buffer to EC_POINT")
	}
	point, err := key.Bytes()
	if err != nil {
		return nil, err
	}
	odd := point[len(point)-1] & 1
	switch form {
	case "compressed":
		point[0] = compressed | odd
		return point[:1+c.width()], nil
	case "hybrid":
		point[0] = hybrid | odd
	}
	return point, nil
}

// Secret returns what a private key shares with a peer's point.
func (c Curve) Secret(scalar, point []byte) ([]byte, error) {
	peer := c.public(point)
	if peer == nil {
		return nil, failure("ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve")
	}
	key, err := c.private(scalar)
	if err != nil {
		return nil, failure("ERR_CRYPTO_OPERATION_FAILED", "Failed to compute ECDH key")
	}
	return sharedSecret(key, peer)
}
