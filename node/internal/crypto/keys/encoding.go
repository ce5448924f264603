package keys

import (
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"strings"

	"github.com/cjs/cjs/internal/fault"
)

// An Encoding says how a key is written, in the words of Node's options.
type Encoding struct {
	Format     string // "pem" or "der"
	Type       string // "spki", "pkcs1", "pkcs8" or "sec1"
	Cipher     string
	Passphrase []byte // nil for none, since it may be empty
}

// Parse reads a key. Unless private is set, a public key or a certificate will do.
func (e Encoding) Parse(data []byte, private bool) (*Key, error) {
	switch {
	case e.Format == "pem":
		return e.parsePEM(data, private)
	case e.Type == "spki" && !private:
		return parseSPKI(data)
	case e.Type == "pkcs1" && !private:
		if key, err := parsePrivate(data); err == nil {
			return key, nil
		}
		return parsed(x509.ParsePKCS1PublicKey(data))
	}
	return e.parsePrivateDER(data)
}

func (e Encoding) parsePrivateDER(der []byte) (*Key, error) {
	var info encryptedKeyInfo
	if !decodes(der, &info) {
		return parsePrivate(der)
	}
	if e.Passphrase == nil {
		return nil, e.missingPassphrase()
	}
	return info.decrypt(e.Passphrase)
}

func (e Encoding) missingPassphrase() error {
	if e.Format == "pem" {
		return fault.New(fault.Error, "ERR_OSSL_CRYPTO_INTERRUPTED_OR_CANCELLED", "error:07880109:common libcrypto routines::interrupted or cancelled")
	}
	return fault.New(fault.TypeError, "ERR_MISSING_PASSPHRASE", "Passphrase required for encrypted key")
}

func (e Encoding) parsePEM(text []byte, private bool) (*Key, error) {
	first := firstBlocks(text)
	if !private {
		if block := first["PUBLIC KEY"]; block != nil {
			return parseSPKI(block.Bytes)
		}
		if block := first["RSA PUBLIC KEY"]; block != nil {
			return parsed(x509.ParsePKCS1PublicKey(block.Bytes))
		}
		if block := first[certificateLabel]; block != nil {
			return parseCertificate(block.Bytes)
		}
	}
	block := first[privateLabel]
	switch {
	case block == nil:
		return nil, Unreadable(nil).Hinting("The text has no PEM block of such a key. Check that its lines are not indented, and end in real newlines.")
	case block.Type == "DSA PRIVATE KEY":
		return nil, leftOut("The key type dsa")
	case block.Type == "OPENSSH PRIVATE KEY":
		return nil, Unreadable(nil).Hinting("The key is in OpenSSH's format. Convert it to PKCS #8.")
	case block.Headers["DEK-Info"] == "":
		return e.parsePrivateDER(block.Bytes)
	case e.Passphrase == nil:
		return nil, e.missingPassphrase()
	}
	if name, _, _ := strings.Cut(block.Headers["DEK-Info"], ","); !HasCipher(name) && name != "DES-CBC" {
		return nil, leftOut("A key encrypted with the cipher %s", name)
	}
	der, err := x509.DecryptPEMBlock(block, e.Passphrase) //nolint:staticcheck // Node reads such keys
	if err != nil {
		return nil, badDecrypt()
	}
	return parsePrivate(der)
}

// Marshal writes a key.
func (e Encoding) Marshal(key *Key) ([]byte, error) {
	der, label, err := key.marshal(e.Type)
	if err != nil {
		return nil, err
	}
	block := &pem.Block{Type: label, Bytes: der}
	if e.Cipher != "" {
		if block, err = e.encrypt(block); err != nil {
			return nil, err
		}
	}
	if e.Format == "pem" {
		return pem.EncodeToMemory(block), nil
	}
	return block.Bytes, nil
}

func (e Encoding) encrypt(block *pem.Block) (*pem.Block, error) {
	c, err := cipherNamed(e.Cipher)
	if err != nil {
		return nil, err
	}
	if e.Type != "pkcs8" {
		if len(e.Passphrase) == 0 {
			return nil, fault.New(fault.Error, "ERR_OSSL_PEM_READ_KEY", "error:0480006F:PEM routines::read key").
				Hinting(`Only the type "pkcs8" takes an empty passphrase.`)
		}
		return x509.EncryptPEMBlock(rand.Reader, block.Type, block.Bytes, e.Passphrase, c.legacy) //nolint:staticcheck // scripts ask for it
	}
	der, err := c.encrypt(block.Bytes, e.Passphrase)
	return &pem.Block{Type: "ENCRYPTED PRIVATE KEY", Bytes: der}, err
}
