// Package certificate reads X.509 certificates. It is built on encoding/asn1, since crypto/x509 refuses many that
// OpenSSL reads, such as those with a negative serial number, and keeps neither the order of names nor those it does not know.
package certificate

import (
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// outline is the Certificate of RFC 5280, section 4.1. Its serial number may have leading zeros, which a *big.Int may not.
type outline struct {
	Raw    asn1.RawContent
	Signed struct {
		Raw        asn1.RawContent
		Version    int `asn1:"optional,explicit,tag:0"`
		Serial     asn1.RawValue
		Algorithm  pkix.AlgorithmIdentifier
		Issuer     []attributeSET
		Validity   struct{ NotBefore, NotAfter time.Time }
		Subject    []attributeSET
		Key        asn1.RawValue
		IssuerID   asn1.BitString `asn1:"optional,tag:1"`
		SubjectID  asn1.BitString `asn1:"optional,tag:2"`
		Extensions []extension    `asn1:"optional,explicit,tag:3"`
	}
	Algorithm pkix.AlgorithmIdentifier
	Signature asn1.BitString
}

type extension struct {
	ID       asn1.RawValue
	Critical bool `asn1:"optional"`
	Value    []byte
}

// A Certificate has the fields that x509.js makes Node's text forms from.
type Certificate struct {
	Subject   distinguishedName `json:"subject"`
	Issuer    distinguishedName `json:"issuer"`
	AltNames  []generalName     `json:"altNames,omitempty"`
	Access    []generalName     `json:"access,omitempty"`
	Usages    []string          `json:"usages,omitempty"`
	NotBefore int64             `json:"notBefore"`
	NotAfter  int64             `json:"notAfter"`
	Serial    string            `json:"serial"`
	Signature string            `json:"signature"`
	// SignedBy and KeyKind are "rsa", "ec" or "ed25519", or else empty.
	SignedBy  string    `json:"signedBy"`
	KeyKind   string    `json:"keyKind"`
	KeyID     []byte    `json:"keyID"`
	Authority authority `json:"authority"`
	IsCA      bool      `json:"isCA"`
	MaySign   bool      `json:"maySign"`
	Raw       []byte    `json:"raw"`
	PublicKey []byte    `json:"publicKey"`

	outline outline
}

// An authority is what a certificate says of its issuer's certificate.
type authority struct {
	KeyID  []byte            `json:"keyID,omitempty"`
	Issuer distinguishedName `json:"issuer,omitempty"`
	Serial string            `json:"serial,omitempty"`
}

// A reader collects the errors of its steps.
type reader struct{ err error }

func (r *reader) decode(der []byte, into any, params string) {
	_, err := asn1.UnmarshalWithParams(der, into, params)
	r.fail(err)
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// oid also takes the arcs of 128 bits that are made from UUIDs, which asn1.ObjectIdentifier does not.
func (r *reader) oid(value asn1.RawValue) string {
	const longest = 1024 // writing an arc in decimal cannot be stopped
	if len(value.Bytes) > longest {
		r.fail(errors.New("an object identifier is too long"))
		return ""
	}
	var id x509.OID
	r.fail(id.UnmarshalBinary(value.Bytes))
	return id.String()
}

// Parse reads DER, or the first certificate in PEM text. The result shares input's memory.
func Parse(input []byte) (*Certificate, error) {
	var (
		o outline
		r reader
	)
	if _, err := asn1.Unmarshal(input, &o); err != nil {
		der, err := keys.CertificateIn(input)
		if err != nil {
			return nil, err
		}
		r.decode(der, &o, "")
	}
	signed := o.Signed
	c := &Certificate{
		Subject: r.name(signed.Subject), Issuer: r.name(signed.Issuer), Serial: serialText(signed.Serial.Bytes),
		NotBefore: signed.Validity.NotBefore.UnixMilli(), NotAfter: signed.Validity.NotAfter.UnixMilli(),
		Signature: o.Algorithm.Algorithm.String(), MaySign: true, Raw: o.Raw, PublicKey: signed.Key.FullBytes, outline: o,
	}
	var key struct{ Algorithm pkix.AlgorithmIdentifier }
	r.decode(c.PublicKey, &key, "")
	c.SignedBy, c.KeyKind = signatures()[c.Signature].kind, keyKinds()[key.Algorithm.Algorithm.String()]
	for _, e := range signed.Extensions {
		c.readExtension(&r, e)
	}
	if r.err != nil {
		return nil, keys.Unreadable(r.err)
	}
	return c, nil
}

// serialText takes the bytes of an INTEGER.
func serialText(integer []byte) string {
	n, sign := new(big.Int).SetBytes(integer), ""
	if len(integer) > 0 && integer[0] >= 0x80 {
		n, sign = n.Sub(n, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(integer)))), "-"
	}
	if n.Sign() == 0 {
		return "0"
	}
	return fmt.Sprintf("%s%X", sign, n.Bytes())
}

func (c *Certificate) readExtension(r *reader, e extension) {
	var list []asn1.RawValue
	switch r.oid(e.ID) {
	case "2.5.29.14":
		r.decode(e.Value, &c.KeyID, "")
	case "2.5.29.15":
		const keyCertSign = 5
		var usage asn1.BitString
		r.decode(e.Value, &usage, "")
		c.MaySign = usage.At(keyCertSign) == 1
	case "2.5.29.17":
		r.decode(e.Value, &list, "")
		for _, name := range list {
			c.AltNames = append(c.AltNames, r.generalName(name))
		}
	case "2.5.29.19":
		var constraints struct {
			IsCA bool `asn1:"optional"`
		}
		r.decode(e.Value, &constraints, "")
		c.IsCA = constraints.IsCA
	case "2.5.29.35":
		c.Authority = r.authority(e.Value)
	case "2.5.29.37":
		r.decode(e.Value, &list, "")
		for _, usage := range list {
			c.Usages = append(c.Usages, r.oid(usage))
		}
	case "1.3.6.1.5.5.7.1.1":
		var descriptions []struct{ Method, Location asn1.RawValue }
		r.decode(e.Value, &descriptions, "")
		for _, description := range descriptions {
			name := r.generalName(description.Location)
			name.Method = r.oid(description.Method)
			c.Access = append(c.Access, name)
		}
	}
}

func (r *reader) authority(der []byte) authority {
	var identifier struct {
		KeyID  []byte          `asn1:"optional,tag:0"`
		Names  []asn1.RawValue `asn1:"optional,tag:1"`
		Serial []byte          `asn1:"optional,tag:2"`
	}
	r.decode(der, &identifier, "")
	found := authority{KeyID: identifier.KeyID}
	if identifier.Serial != nil {
		found.Serial = serialText(identifier.Serial)
	}
	for _, name := range identifier.Names {
		if found.Issuer == nil {
			found.Issuer = r.generalName(name).Directory
		}
	}
	return found
}
