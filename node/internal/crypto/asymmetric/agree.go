package asymmetric

import (
	"bytes"
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"fmt"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// Agree returns the secret that two EC or X25519 keys share.
func Agree(own, peer *keys.Key) ([]byte, error) {
	if kind := own.Algorithm(); kind != peer.Algorithm() || kind != "ec" && kind != "x25519" {
		return nil, failure("ERR_CRYPTO_INCOMPATIBLE_KEY", fmt.Sprintf("Incompatible key types for Diffie-Hellman: %s and %s", kind, peer.Algorithm()))
	}
	point, isEC := peer.Public.(*ecdsa.PublicKey)
	if !isEC {
		return exchange(own.Private, peer.Public.(*ecdh.PublicKey))
	}
	if point.Curve != own.Public.(*ecdsa.PublicKey).Curve {
		return nil, failure("ERR_OSSL_MISMATCHING_DOMAIN_PARAMETERS", "mismatching domain parameters")
	}
	return agreeOnCurve(own.Private, point)
}

func agreeOnCurve(private crypto.PrivateKey, point *ecdsa.PublicKey) ([]byte, error) {
	scalar, isScalar := private.(*ecdsa.PrivateKey)
	if isScalar && point.Curve == elliptic.P224() {
		return agreeOnP224(scalar, point)
	}
	public, err := point.ECDH()
	if err != nil {
		return nil, notSupported("ECDH on " + point.Params().Name)
	}
	if isScalar {
		if private, err = scalar.ECDH(); err != nil {
			return nil, err
		}
	}
	return exchange(private, public)
}

func exchange(private crypto.PrivateKey, public *ecdh.PublicKey) ([]byte, error) {
	exchanger, ok := private.(ecdh.KeyExchanger)
	if !ok {
		return nil, wrongKeyType()
	}
	secret, err := exchanger.ECDH(public)
	if err != nil {
		return nil, failure("ERR_OSSL_FAILED_DURING_DERIVATION", "failed during derivation: "+err.Error())
	}
	return secret, nil
}

func agreeOnP224(private *ecdsa.PrivateKey, public *ecdsa.PublicKey) ([]byte, error) {
	scalar, err := private.Bytes()
	if err != nil {
		return nil, err
	}
	if _, err := public.Bytes(); err != nil { // a point off the curve would panic
		return nil, err
	}
	x, _ := public.ScalarMult(public.X, public.Y, scalar) //nolint:staticcheck // crypto/ecdh lacks this curve
	return x.FillBytes(make([]byte, len(scalar))), nil
}

// A Curve works on bare scalars and points, as the class ECDH does.
type Curve struct{ points elliptic.Curve }

// CurveNamed fails for a curve that Go lacks.
func CurveNamed(name string) (Curve, error) {
	if points := keys.CurveNamed(name); points != nil {
		return Curve{points}, nil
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
	key, err := keys.ParsePoint(c.points, point)
	if err != nil {
		return nil, failure("ERR_CRYPTO_OPERATION_FAILED", "Failed to convert Buffer to EC_POINT")
	}
	point, err = key.Bytes()
	if err != nil {
		return nil, err
	}
	odd := point[len(point)-1] & 1
	switch form {
	case "compressed":
		point[0] = keys.Compressed | odd
		return point[:1+c.width()], nil
	case "hybrid":
		point[0] = keys.Hybrid | odd
	}
	return point, nil
}

// Secret returns what a private key shares with a peer's point.
func (c Curve) Secret(scalar, point []byte) ([]byte, error) {
	peer, err := keys.ParsePoint(c.points, point)
	if err != nil {
		return nil, failure("ERR_CRYPTO_ECDH_INVALID_PUBLIC_KEY", "Public key is not valid for specified curve")
	}
	key, err := c.private(scalar)
	if err != nil {
		return nil, failure("ERR_CRYPTO_OPERATION_FAILED", "Failed to compute ECDH key")
	}
	return agreeOnCurve(key, peer)
}
