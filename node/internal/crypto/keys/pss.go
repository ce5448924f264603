package keys

import (
	"crypto"
	"crypto/x509/pkix"
	"encoding/asn1"
	"strings"
)

// pssParameters is RSASSA-PSS-params of RFC 4055. A hash that is absent is SHA-1.
type pssParameters struct {
	Hash       pkix.AlgorithmIdentifier `asn1:"optional,explicit,tag:0"`
	Mask       maskFunction             `asn1:"optional,explicit,tag:1"`
	SaltLength int                      `asn1:"optional,explicit,tag:2,default:20"`
}

type maskFunction struct {
	Algorithm asn1.ObjectIdentifier
	Hash      pkix.AlgorithmIdentifier
}

func pssHashes() map[crypto.Hash]asn1.ObjectIdentifier {
	nist := func(last int) asn1.ObjectIdentifier { return asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 2, last} }
	return map[crypto.Hash]asn1.ObjectIdentifier{
		crypto.SHA1: {1, 3, 14, 3, 2, 26}, crypto.SHA256: nist(1), crypto.SHA384: nist(2), crypto.SHA512: nist(3),
		crypto.SHA224: nist(4), crypto.SHA512_224: nist(5), crypto.SHA512_256: nist(6),
	}
}

// HashName returns Node's name for the hash of an RSA-PSS key.
func HashName(hash crypto.Hash) string {
	return strings.NewReplacer("SHA-", "sha", "/", "-").Replace(hash.String())
}

// PSSHash is the reverse of HashName.
func PSSHash(name string) (crypto.Hash, error) {
	for hash := range pssHashes() {
		if HashName(hash) == name {
			return hash, nil
		}
	}
	return 0, leftOut("An RSA-PSS key for the digest %s", name)
}

func hashIn(algorithm pkix.AlgorithmIdentifier) (crypto.Hash, error) {
	if algorithm.Algorithm == nil {
		return crypto.SHA1, nil
	}
	for hash, id := range pssHashes() {
		if id.Equal(algorithm.Algorithm) {
			return hash, nil
		}
	}
	return 0, leftOut("An RSA-PSS key for the digest %s", algorithm.Algorithm)
}

// Allows reports whether a key with these demands, which may be nil, takes a signature that was made as used says.
func (p *PSS) Allows(used *PSS) bool {
	return p == nil || p.Hash == 0 || p.Hash == used.Hash && p.MGF1Hash == used.MGF1Hash && p.SaltLength <= used.SaltLength
}

// ParsePSS reads the parameters of a key or a signature, which may be absent.
func ParsePSS(der []byte) (pss *PSS, err error) {
	if len(der) == 0 {
		return &PSS{}, nil
	}
	var parameters pssParameters
	if !decodes(der, &parameters) || parameters.SaltLength < 0 {
		return nil, Unreadable(nil)
	}
	pss = &PSS{SaltLength: parameters.SaltLength}
	if pss.Hash, err = hashIn(parameters.Hash); err == nil {
		pss.MGF1Hash, err = hashIn(parameters.Mask.Hash)
	}
	return pss, err
}

func (p *PSS) identifier() (id pkix.AlgorithmIdentifier, err error) {
	id.Algorithm = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 1, 10}
	if p.Hash == 0 {
		return id, nil
	}
	identify := func(hash crypto.Hash) pkix.AlgorithmIdentifier {
		return pkix.AlgorithmIdentifier{Algorithm: pssHashes()[hash], Parameters: asn1.NullRawValue}
	}
	parameters := pssParameters{SaltLength: p.SaltLength}
	if p.Hash != crypto.SHA1 {
		parameters.Hash = identify(p.Hash)
	}
	if p.MGF1Hash != crypto.SHA1 {
		parameters.Mask = maskFunction{asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 1, 8}, identify(p.MGF1Hash)}
	}
	id.Parameters.FullBytes, err = asn1.Marshal(parameters)
	return id, err
}
