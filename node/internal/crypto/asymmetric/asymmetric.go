// Package asymmetric signs, encrypts and agrees on secrets with public keys, and fails with Node's codes.
package asymmetric

import (
	"crypto"

	"github.com/cjs/cjs/internal/fault"
)

// A Padding has the value of one of crypto.constants. Zero asks for the default of the operation and the key.
type Padding int

const (
	pkcs1     Padding = 1
	noPadding Padding = 3
	oaep      Padding = 4
	x931      Padding = 5
	pss       Padding = 6
)

// HashNamed knows the names in algorithms.js. It returns zero for any other, and for the SHAKEs and Keccaks, which the scripts refuse.
func HashNamed(name string) crypto.Hash {
	return map[string]crypto.Hash{
		"blake2b512": crypto.BLAKE2b_512,
		"blake2s256": crypto.BLAKE2s_256,
		"md5":        crypto.MD5,
		"ripemd160":  crypto.RIPEMD160,
		"sha1":       crypto.SHA1,
		"sha224":     crypto.SHA224,
		"sha256":     crypto.SHA256,
		"sha3-224":   crypto.SHA3_224,
		"sha3-256":   crypto.SHA3_256,
		"sha3-384":   crypto.SHA3_384,
		"sha3-512":   crypto.SHA3_512,
		"sha384":     crypto.SHA384,
		"sha512":     crypto.SHA512,
		"sha512-224": crypto.SHA512_224,
		"sha512-256": crypto.SHA512_256,
	}[name]
}

func failure(code, message string) error { return fault.New(fault.Error, code, "%s", message) }

func notSupported(what string) error { return failure("ERR_NOT_SUPPORTED", what+" is not supported") }

func wrongKeyType() error {
	return failure("ERR_OSSL_EVP_OPERATION_NOT_SUPPORTED_FOR_THIS_KEYTYPE", "operation not supported for this keytype")
}

func tooLargeForKey() error {
	return failure("ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_KEY_SIZE", "data too large for key size")
}

func digestNotAllowed() error { return failure("ERR_OSSL_DIGEST_NOT_ALLOWED", "digest not allowed") }

// refusal is the error for a padding that an operation does not take.
func (p Padding) refusal() error {
	switch p {
	case noPadding:
		return notSupported("RSA_NO_PADDING")
	case x931:
		return notSupported("RSA_X931_PADDING")
	default:
		return failure("ERR_OSSL_ILLEGAL_OR_UNSUPPORTED_PADDING_MODE", "illegal or unsupported padding mode")
	}
}
