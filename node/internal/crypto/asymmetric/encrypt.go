package asymmetric

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"math/big"

	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// An Encryption is how a message is encrypted with RSA.
type Encryption struct {
	Key     *keys.Key
	Padding Padding
	OAEP    rsa.OAEPOptions
}

func (e Encryption) public() (*rsa.PublicKey, error) {
	if public, ok := e.Key.Public.(*rsa.PublicKey); ok && e.Key.Algorithm() == "rsa" {
		return public, nil
	}
	return nil, wrongKeyType()
}

// opening returns the public key if a ciphertext is not too long for it, and the ciphertext at the key's width.
func (e Encryption) opening(ciphertext []byte) (*rsa.PublicKey, []byte, error) {
	public, err := e.public()
	if err != nil {
		return nil, nil, err
	}
	if len(ciphertext) > public.Size() {
		return nil, nil, failure("ERR_OSSL_RSA_DATA_GREATER_THAN_MOD_LEN", "data greater than mod len")
	}
	number := new(big.Int).SetBytes(ciphertext)
	if number.Cmp(public.N) >= 0 {
		return nil, nil, failure("ERR_OSSL_RSA_DATA_TOO_LARGE_FOR_MODULUS", "data too large for modulus")
	}
	return public, number.FillBytes(make([]byte, public.Size())), nil
}

func sealed(ciphertext []byte, err error) ([]byte, error) {
	if errors.Is(err, rsa.ErrMessageTooLong) {
		return nil, tooLargeForKey()
	}
	return ciphertext, err
}

// PublicEncrypt pads with OAEP by default.
func (e Encryption) PublicEncrypt(message []byte) ([]byte, error) {
	public, err := e.public()
	if err != nil {
		return nil, err
	}
	switch cmp.Or(e.Padding, oaep) {
	case oaep:
		return sealed(rsa.EncryptOAEPWithOptions(rand.Reader, public, message, &e.OAEP))
	case pkcs1:
		return sealed(rsa.EncryptPKCS1v15(rand.Reader, public, message)) //nolint:staticcheck // scripts ask for it by name
	default:
		return nil, e.Padding.refusal()
	}
}

// PrivateDecrypt uses the private key only as a crypto.Decrypter.
func (e Encryption) PrivateDecrypt(ciphertext []byte) ([]byte, error) {
	_, ciphertext, err := e.opening(ciphertext)
	if err != nil {
		return nil, err
	}
	decrypter, ok := e.Key.Private.(crypto.Decrypter)
	switch {
	case !ok:
		return nil, wrongKeyType()
	case e.Padding == pkcs1:
		// Go lacks implicit rejection, without which failures let a peer decrypt. Node refuses too where OpenSSL lacks it.
		return nil, notSupported("privateDecrypt with RSA_PKCS1_PADDING")
	case cmp.Or(e.Padding, oaep) != oaep:
		return nil, e.Padding.refusal()
	}
	message, err := decrypter.Decrypt(rand.Reader, ciphertext, &e.OAEP)
	if errors.Is(err, rsa.ErrDecryption) {
		return nil, failure("ERR_OSSL_RSA_OAEP_DECODING_ERROR", "oaep decoding error")
	}
	return message, err
}

// PrivateEncrypt makes a PKCS #1 v1.5 signature of the message itself.
func (e Encryption) PrivateEncrypt(message []byte) ([]byte, error) {
	signer, ok := e.Key.Private.(crypto.Signer)
	if _, err := e.public(); err != nil || !ok {
		return nil, wrongKeyType()
	}
	if cmp.Or(e.Padding, pkcs1) != pkcs1 {
		return nil, e.Padding.refusal()
	}
	return sealed(signer.Sign(rand.Reader, message, crypto.Hash(0)))
}

// PublicDecrypt returns the message that PrivateEncrypt signed.
func (e Encryption) PublicDecrypt(signature []byte) ([]byte, error) {
	public, signature, err := e.opening(signature)
	if err != nil {
		return nil, err
	}
	if cmp.Or(e.Padding, pkcs1) != pkcs1 {
		return nil, e.Padding.refusal()
	}
	// Go recovers no message, so one is read from these public numbers, and the library judges it.
	padded := new(big.Int).Exp(new(big.Int).SetBytes(signature), big.NewInt(int64(public.E)), public.N)
	_, message, _ := bytes.Cut(padded.Bytes(), []byte{0})
	if valid, err := verdict(rsa.VerifyPKCS1v15(public, 0, message, signature)); !valid {
		return nil, cmp.Or(err, failure("ERR_OSSL_RSA_INVALID_PADDING", "invalid padding"))
	}
	return message, nil
}
