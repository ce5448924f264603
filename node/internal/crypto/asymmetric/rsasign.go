package asymmetric

import (
	"cmp"
	"context"
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"slices"
)

// The salt lengths that stand for a rule, as in OpenSSL.
const (
	saltOfDigest     = -1
	saltAuto         = -2 // the longest when signing, and any when verifying
	saltLongest      = -3
	saltAutoToDigest = -4 // as saltAuto, but signing takes no more than the digest's size
)

// ripemd160Info starts a DigestInfo with the identifier that OpenSSL uses. Go's is another.
const ripemd160Info = "\x30\x21\x30\x09\x06\x05\x2b\x24\x03\x02\x01\x05\x00\x04\x14"

func (s Scheme) rsaMethod(ctx context.Context) (method, error) {
	public, ok := s.Key.Public.(*rsa.PublicKey)
	if !ok {
		return method{}, wrongKeyType()
	}
	if s.Hash == crypto.BLAKE2b_512 || s.Hash == crypto.BLAKE2s_256 {
		return method{}, digestNotAllowed()
	}
	onlyPSS := s.Key.Algorithm() == "rsa-pss"
	switch {
	case s.Padding == pss, s.Padding == 0 && onlyPSS:
		return s.pssMethod(ctx, public)
	case s.Padding == noPadding:
		return method{}, failure("ERR_OSSL_INVALID_PADDING_MODE", "invalid padding mode")
	case s.Padding == 0, s.Padding == pkcs1 && !onlyPSS:
		return pkcs1Method(public, cmp.Or(s.Hash, crypto.SHA256)), nil
	}
	return method{}, s.Padding.refusal()
}

func pkcs1Method(public *rsa.PublicKey, hash crypto.Hash) method {
	named, prefix := hash, []byte(nil)
	if hash == crypto.RIPEMD160 {
		named, prefix = 0, []byte(ripemd160Info)
	}
	return method{
		hash: hash,
		sign: func(signer crypto.Signer, digest []byte) ([]byte, error) {
			return signer.Sign(rand.Reader, slices.Concat(prefix, digest), named)
		},
		verify: func(digest, signature []byte) (bool, error) {
			return verdict(rsa.VerifyPKCS1v15(public, named, slices.Concat(prefix, digest), signature))
		},
	}
}

func (s Scheme) pssMethod(ctx context.Context, public *rsa.PublicKey) (method, error) {
	hash, salt, shortest := cmp.Or(s.Hash, crypto.SHA256), saltAuto, 0
	if demands := s.Key.PSS; demands != nil && demands.Hash != 0 {
		hash, salt, shortest = cmp.Or(s.Hash, demands.Hash), demands.SaltLength, demands.SaltLength
		if hash != demands.Hash {
			return method{}, digestNotAllowed()
		}
		if cmp.Or(demands.MGF1Hash, hash) != hash {
			return method{}, notSupported("RSA-PSS with another hash for MGF1")
		}
	}
	if s.SaltLength != nil {
		salt = *s.SaltLength
	}
	isAuto := salt == saltAuto || salt == saltAutoToDigest
	longest := (public.N.BitLen()+6)/8 - hash.Size() - 2
	length, isRule := map[int]int{
		saltOfDigest: hash.Size(), saltAuto: longest, saltLongest: longest, saltAutoToDigest: min(hash.Size(), longest),
	}[salt]
	switch {
	case !isRule && salt < 0:
		return method{}, failure("ERR_OSSL_INVALID_SALT_LENGTH", "invalid salt length")
	case !isRule:
		length = salt
	}
	if length >= 0 && length < shortest {
		return method{}, failure("ERR_OSSL_PSS_SALTLEN_TOO_SMALL", "pss saltlen too small")
	}
	return method{
		hash: hash,
		sign: func(signer crypto.Signer, digest []byte) ([]byte, error) {
			switch {
			case isAuto && s.Key.PSS != nil && s.Key.PSS.Hash != 0:
				return nil, failure("ERR_OSSL_INVALID_SALT_LENGTH", "invalid salt length")
			case length < 0 || length > longest:
				return nil, tooLargeForKey()
			case length == 0: // which Go takes for the longest
				return nil, notSupported("Signing with RSA-PSS and a saltLength of 0")
			}
			return signer.Sign(rand.Reader, digest, &rsa.PSSOptions{SaltLength: length, Hash: hash})
		},
		verify: func(digest, signature []byte) (bool, error) {
			verifies := func(length int) (bool, error) {
				return verdict(rsa.VerifyPSS(public, hash, digest, signature, &rsa.PSSOptions{SaltLength: length}))
			}
			switch {
			case isAuto:
				return verifies(rsa.PSSSaltLengthAuto)
			case length < 0 || length > longest:
				return false, nil
			case length == 0:
				return verifiesUnsalted(ctx, longest, verifies)
			}
			return verifies(length)
		},
	}, nil
}

// verifiesUnsalted rules out every other length, since Go takes a length of zero for any.
func verifiesUnsalted(ctx context.Context, longest int, verifies func(length int) (bool, error)) (bool, error) {
	if valid, err := verifies(rsa.PSSSaltLengthAuto); !valid {
		return false, err
	}
	for length := 1; length <= longest; length++ {
		if salted, err := verifies(length); salted || err != nil || ctx.Err() != nil {
			return false, cmp.Or(err, context.Cause(ctx))
		}
	}
	return true, nil
}

// verdict keeps a key that Go refuses, such as a short one, from passing for a wrong signature.
func verdict(err error) (bool, error) {
	if errors.Is(err, rsa.ErrVerification) || errors.Is(err, rsa.ErrMessageTooLong) {
		return false, nil
	}
	return err == nil, err
}
