package keys

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/des" //nolint:gosec // old keys are encrypted with it
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha1" //nolint:gosec // the default of PBES2
	"crypto/sha256"
	"crypto/sha512"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"hash"
	"slices"
	"strings"

	"github.com/cjs/cjs/internal/fault"
)

const (
	iterations     = 2048       // as OpenSSL writes
	mostIterations = 10_000_000 // since deriving cannot be stopped
)

// The structures of PBES2, from RFC 8018.
type (
	encryptedKeyInfo struct {
		Algorithm pkix.AlgorithmIdentifier
		Data      []byte
	}
	pbes2Parameters  struct{ Derivation, Cipher pkix.AlgorithmIdentifier }
	pbkdf2Parameters struct {
		Salt       []byte
		Iterations int
		KeyLength  int                      `asn1:"optional"`
		Function   pkix.AlgorithmIdentifier `asn1:"optional"`
	}
)

type keyCipher struct {
	names    []string
	id       asn1.ObjectIdentifier
	keySize  int
	newBlock func(key []byte) (cipher.Block, error)
	legacy   x509.PEMCipher
}

func keyCiphers() []keyCipher {
	nist := func(last int) asn1.ObjectIdentifier { return asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 1, last} }
	return []keyCipher{
		{[]string{"aes-128-cbc", "aes128"}, nist(2), 16, aes.NewCipher, x509.PEMCipherAES128},
		{[]string{"aes-192-cbc", "aes192"}, nist(22), 24, aes.NewCipher, x509.PEMCipherAES192},
		{[]string{"aes-256-cbc", "aes256"}, nist(42), 32, aes.NewCipher, x509.PEMCipherAES256},
		{[]string{"des-ede3-cbc", "des3"}, rsadsi(3, 7), 24, des.NewTripleDESCipher, x509.PEMCipher3DES},
	}
}

func rsadsi(arcs ...int) asn1.ObjectIdentifier { return append([]int{1, 2, 840, 113549}, arcs...) }

func cipherNamed(name string) (keyCipher, error) {
	for _, c := range keyCiphers() {
		if slices.Contains(c.names, strings.ToLower(name)) {
			return c, nil
		}
	}
	return keyCipher{}, &fault.Fault{Class: fault.Error, Code: "ERR_CRYPTO_UNKNOWN_CIPHER", Message: "Unknown cipher"}
}

// HasCipher reports whether keys can be encrypted with a cipher.
func HasCipher(name string) bool {
	_, err := cipherNamed(name)
	return err == nil
}

func badDecrypt() error {
	return fault.New(fault.Error, "ERR_OSSL_BAD_DECRYPT", "error:1C800064:Provider routines::bad decrypt")
}

func (c keyCipher) derive(passphrase []byte, p pbkdf2Parameters) (cipher.Block, error) {
	function, ok := map[string]func() hash.Hash{
		"": sha1.New, rsadsi(2, 7).String(): sha1.New, rsadsi(2, 8).String(): sha256.New224, rsadsi(2, 9).String(): sha256.New,
		rsadsi(2, 10).String(): sha512.New384, rsadsi(2, 11).String(): sha512.New,
	}[p.Function.Algorithm.String()]
	if !ok {
		return nil, leftOut("A key encrypted with the digest %s", p.Function.Algorithm)
	}
	if p.Iterations > mostIterations {
		return nil, leftOut("A key encrypted with over %d iterations", mostIterations)
	}
	key, err := pbkdf2.Key(function, string(passphrase), p.Salt, p.Iterations, c.keySize)
	if err != nil {
		return nil, err
	}
	return c.newBlock(key)
}

func (info encryptedKeyInfo) decrypt(passphrase []byte) (*Key, error) {
	var scheme pbes2Parameters
	if !info.Algorithm.Algorithm.Equal(rsadsi(1, 5, 13)) || !decodes(info.Algorithm.Parameters.FullBytes, &scheme) {
		return nil, leftOut("A key encrypted by the scheme %s, and not PBES2,", info.Algorithm.Algorithm)
	}
	var derivation pbkdf2Parameters
	if !scheme.Derivation.Algorithm.Equal(rsadsi(1, 5, 12)) || !decodes(scheme.Derivation.Parameters.FullBytes, &derivation) {
		return nil, leftOut("A key encrypted by way of %s, and not PBKDF2,", scheme.Derivation.Algorithm)
	}
	ciphers := keyCiphers()
	at := slices.IndexFunc(ciphers, func(c keyCipher) bool { return c.id.Equal(scheme.Cipher.Algorithm) })
	if at < 0 {
		return nil, leftOut("A key encrypted with the cipher %s", scheme.Cipher.Algorithm)
	}
	block, err := ciphers[at].derive(passphrase, derivation)
	if err != nil {
		return nil, err
	}
	iv := scheme.Cipher.Parameters.Bytes
	if len(iv) != block.BlockSize() || len(info.Data)%len(iv) != 0 {
		return nil, Unreadable(nil)
	}
	der := make([]byte, len(info.Data))
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(der, info.Data)
	var whole asn1.RawValue // whose length leaves out the padding
	if !IsPKCS8(der) || !decodes(der, &whole) {
		return nil, badDecrypt()
	}
	return parsePrivate(whole.FullBytes)
}

func (c keyCipher) encrypt(der, passphrase []byte) ([]byte, error) {
	derivation := pbkdf2Parameters{
		Salt: random(16), Iterations: iterations,
		Function: pkix.AlgorithmIdentifier{Algorithm: rsadsi(2, 9), Parameters: asn1.NullRawValue},
	}
	block, err := c.derive(passphrase, derivation)
	if err != nil {
		return nil, err
	}
	iv, padding := random(block.BlockSize()), block.BlockSize()-len(der)%block.BlockSize()
	data := slices.Concat(der, bytes.Repeat([]byte{byte(padding)}, padding)) //nolint:gosec // at most a block
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(data, data)
	type algorithm struct {
		ID         asn1.ObjectIdentifier
		Parameters any
	}
	return asn1.Marshal([]any{
		algorithm{rsadsi(1, 5, 13), []algorithm{{rsadsi(1, 5, 12), derivation}, {c.id, iv}}},
		data,
	})
}

func random(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data) // it never fails
	return data
}
