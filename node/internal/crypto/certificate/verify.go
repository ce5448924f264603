package certificate

import (
	"bytes"
	"context"
	"crypto"
	"strings"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/node/internal/crypto/asymmetric"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

const (
	pkcs1  = "1.2.840.113549.1.1."
	x962   = "1.2.840.10045."
	nist   = "2.16.840.1.101.3.4.3."
	oidPSS = pkcs1 + "10"
)

// A signature is an algorithm's kind of key and its digest.
type signature struct {
	kind string
	hash crypto.Hash
}

func signatures() map[string]signature {
	return map[string]signature{
		pkcs1 + "4": {"rsa", crypto.MD5}, pkcs1 + "5": {"rsa", crypto.SHA1}, "1.3.14.3.2.29": {"rsa", crypto.SHA1}, oidPSS: {"rsa", 0},
		pkcs1 + "11": {"rsa", crypto.SHA256}, pkcs1 + "12": {"rsa", crypto.SHA384}, pkcs1 + "13": {"rsa", crypto.SHA512}, pkcs1 + "14": {"rsa", crypto.SHA224},
		nist + "13": {"rsa", crypto.SHA3_224}, nist + "14": {"rsa", crypto.SHA3_256}, nist + "15": {"rsa", crypto.SHA3_384}, nist + "16": {"rsa", crypto.SHA3_512},
		x962 + "4.3.1": {"ec", crypto.SHA224}, x962 + "4.3.2": {"ec", crypto.SHA256}, x962 + "4.3.3": {"ec", crypto.SHA384}, x962 + "4.3.4": {"ec", crypto.SHA512},
		nist + "9": {"ec", crypto.SHA3_224}, nist + "10": {"ec", crypto.SHA3_256}, nist + "11": {"ec", crypto.SHA3_384}, nist + "12": {"ec", crypto.SHA3_512},
		x962 + "4.1": {"ec", crypto.SHA1}, "1.3.101.112": {"ed25519", 0},
	}
}

func keyKinds() map[string]string {
	return map[string]string{pkcs1 + "1": "rsa", oidPSS: "rsa", x962 + "2.1": "ec", "1.3.101.112": "ed25519"}
}

// Verify reports whether key signed the certificate. It fails for a signature that Go cannot check, which false would call forged.
func (c *Certificate) Verify(ctx context.Context, key *keys.Key) (bool, error) {
	algorithm, known := signatures()[c.Signature]
	if !known {
		return false, fault.New(fault.Error, "ERR_NOT_SUPPORTED", "The signature algorithm %s is not supported", c.Signature)
	}
	inner, outer := c.outline.Signed.Algorithm, c.outline.Algorithm
	agree := inner.Algorithm.Equal(outer.Algorithm) && bytes.Equal(inner.Parameters.FullBytes, outer.Parameters.FullBytes)
	fits := algorithm.kind == strings.TrimSuffix(key.Algorithm(), "-pss") && (key.PSS == nil || c.Signature == oidPSS)
	if !agree || !fits || c.outline.Signature.BitLength%8 != 0 {
		return false, nil
	}
	scheme := asymmetric.Scheme{Key: key, Hash: algorithm.hash}
	if c.Signature == oidPSS {
		used, err := keys.ParsePSS(outer.Parameters.FullBytes)
		if err != nil || used.Hash == 0 || !key.PSS.Allows(used) {
			return false, err
		}
		scheme.Key = &keys.Key{Public: key.Public, PSS: used}
	}
	return scheme.Verify(ctx, c.outline.Signed.Raw, c.outline.Signature.Bytes)
}
