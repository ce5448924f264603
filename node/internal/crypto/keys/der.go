package keys

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"

	"github.com/cjs/cjs/internal/fault"
)

const (
	oidEC  = "1.2.840.10045.2.1"
	oidPSS = "1.2.840.113549.1.1.10"

	// Checking a key cannot be stopped, so its size is bounded.
	largestModulus = 16384 // as in OpenSSL
	longestDER     = 1 << 15
)

type publicKeyInfo struct {
	Algorithm pkix.AlgorithmIdentifier
	Key       asn1.BitString
}

type privateKeyInfo struct {
	Version   int
	Algorithm pkix.AlgorithmIdentifier
	Key       []byte
}

// Unreadable is the error for malformed DER. The cause may be nil.
func Unreadable(cause error) *fault.Fault {
	return &fault.Fault{Class: fault.Error, Code: "ERR_OSSL_UNSUPPORTED", Message: "error:1E08010C:DECODER routines::unsupported", Cause: cause}
}

func leftOut(format string, args ...any) error {
	return fault.New(fault.Error, "ERR_NOT_SUPPORTED", format+" is not supported", args...)
}

func incompatible() error {
	return fault.New(fault.Error, "ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS", "The selected key encoding is incompatible with the key type")
}

func decodes(der []byte, into any) bool {
	_, err := asn1.Unmarshal(der, into)
	return err == nil
}

// curveIn returns the name of the curve of an EC key, or else its identifier.
func curveIn(parameters []byte) string {
	var id asn1.ObjectIdentifier
	if !decodes(parameters, &id) {
		return "given by explicit parameters"
	}
	if name, ok := map[string]string{
		"1.3.132.0.33": "P-224", "1.2.840.10045.3.1.7": "P-256", "1.3.132.0.34": "P-384", "1.3.132.0.35": "P-521", "1.3.132.0.10": "secp256k1",
	}[id.String()]; ok {
		return name
	}
	return id.String()
}

// checkAlgorithm names what Go lacks.
func checkAlgorithm(algorithm pkix.AlgorithmIdentifier) error {
	id := algorithm.Algorithm.String()
	switch id {
	case "1.2.840.113549.1.1.1", oidPSS, "1.3.101.110", "1.3.101.112":
		return nil
	case oidEC:
		return checkCurve(algorithm.Parameters.FullBytes)
	}
	if name, ok := map[string]string{"1.2.840.10040.4.1": "dsa", "1.2.840.113549.1.3.1": "dh", "1.3.101.111": "x448", "1.3.101.113": "ed448"}[id]; ok {
		id = name
	}
	return leftOut("The key type %s", id)
}

func checkCurve(parameters []byte) error {
	if name := curveIn(parameters); CurveNamed(name) == nil {
		return leftOut("The curve %s", name)
	}
	return nil
}

// parsed takes what a parser of crypto/x509 returns.
func parsed(value any, err error) (*Key, error) {
	if err != nil {
		return nil, Unreadable(err)
	}
	key := &Key{Public: value}
	if private, ok := value.(interface{ Public() crypto.PublicKey }); ok {
		key = &Key{Public: private.Public(), Private: value}
	}
	if public, ok := key.Public.(*rsa.PublicKey); ok && public.N.BitLen() > largestModulus {
		return nil, leftOut("An RSA key of over %d bits", largestModulus)
	}
	return key, nil
}

func parseSPKI(der []byte) (*Key, error) {
	var info publicKeyInfo
	if !decodes(der, &info) {
		return nil, Unreadable(nil)
	}
	if err := checkAlgorithm(info.Algorithm); err != nil {
		return nil, err
	}
	switch info.Algorithm.Algorithm.String() {
	case oidPSS:
		key, err := parsed(x509.ParsePKCS1PublicKey(info.Key.Bytes))
		if err == nil {
			key.PSS, err = ParsePSS(info.Algorithm.Parameters.FullBytes)
		}
		return key, err
	case oidEC: // crypto/x509 reads no compressed point
		return parsed(ParsePoint(CurveNamed(curveIn(info.Algorithm.Parameters.FullBytes)), info.Key.Bytes))
	}
	return parsed(x509.ParsePKIXPublicKey(der))
}

// IsPKCS8 tells a PrivateKeyInfo from the other structures of a private key.
func IsPKCS8(der []byte) bool { return decodes(der, &privateKeyInfo{}) }

func parsePKCS8(der []byte) (*Key, error) {
	var info privateKeyInfo
	if !decodes(der, &info) {
		return nil, Unreadable(nil)
	}
	if err := checkAlgorithm(info.Algorithm); err != nil {
		return nil, err
	}
	if info.Algorithm.Algorithm.String() != oidPSS {
		return parsed(x509.ParsePKCS8PrivateKey(der))
	}
	key, err := parsed(x509.ParsePKCS1PrivateKey(info.Key))
	if err == nil {
		key.PSS, err = ParsePSS(info.Algorithm.Parameters.FullBytes)
	}
	return key, err
}

// parsePrivate goes by the structure, since OpenSSL too reads a private key of any type as any other.
func parsePrivate(der []byte) (*Key, error) {
	var sec1 struct {
		Version int
		Key     []byte
		Curve   asn1.RawValue `asn1:"explicit,tag:0"`
	}
	switch {
	case len(der) > longestDER:
		return nil, leftOut("A private key of over %d bytes", longestDER)
	case IsPKCS8(der):
		return parsePKCS8(der)
	case decodes(der, &sec1):
		if err := checkCurve(sec1.Curve.Bytes); err != nil {
			return nil, err
		}
		return parsed(x509.ParseECPrivateKey(der))
	}
	return parsed(x509.ParsePKCS1PrivateKey(der))
}

// parseCertificate reads only as far as the key.
func parseCertificate(der []byte) (*Key, error) {
	var certificate struct {
		Signed struct {
			Version                                           int `asn1:"optional,explicit,tag:0"`
			Serial, Algorithm, Issuer, Validity, Subject, Key asn1.RawValue
		}
	}
	if !decodes(der, &certificate) {
		return nil, Unreadable(nil)
	}
	return parseSPKI(certificate.Signed.Key.FullBytes)
}

// marshal returns the DER of a structure, and its label in PEM.
func (k *Key) marshal(structure string) (der []byte, label string, err error) {
	rsaPublic, _ := k.Public.(*rsa.PublicKey)
	rsaPrivate, _ := k.Private.(*rsa.PrivateKey)
	ecPrivate, _ := k.Private.(*ecdsa.PrivateKey)
	var pss pkix.AlgorithmIdentifier
	if k.PSS != nil {
		if pss, err = k.PSS.identifier(); err != nil {
			return nil, "", err
		}
	}
	switch {
	case structure == "spki" && k.PSS != nil:
		der, err = asn1.Marshal(publicKeyInfo{pss, bitString(x509.MarshalPKCS1PublicKey(rsaPublic))})
		return der, "PUBLIC KEY", err
	case structure == "spki":
		der, err = x509.MarshalPKIXPublicKey(k.Public)
		return der, "PUBLIC KEY", err
	case structure == "pkcs8" && k.PSS != nil && rsaPrivate != nil:
		der, err = asn1.Marshal(privateKeyInfo{0, pss, x509.MarshalPKCS1PrivateKey(rsaPrivate)})
		return der, "PRIVATE KEY", err
	case structure == "pkcs8":
		der, err = x509.MarshalPKCS8PrivateKey(k.Private)
		return der, "PRIVATE KEY", err
	case structure == "pkcs1" && rsaPrivate != nil:
		return x509.MarshalPKCS1PrivateKey(rsaPrivate), "RSA PRIVATE KEY", nil
	case structure == "pkcs1" && rsaPublic != nil:
		return x509.MarshalPKCS1PublicKey(rsaPublic), "RSA PUBLIC KEY", nil
	case structure == "sec1" && ecPrivate != nil:
		der, err = x509.MarshalECPrivateKey(ecPrivate)
		return der, "EC PRIVATE KEY", err
	}
	return nil, "", incompatible()
}

func bitString(data []byte) asn1.BitString {
	return asn1.BitString{Bytes: data, BitLength: 8 * len(data)}
}
