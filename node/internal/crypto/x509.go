package crypto

import (
	"bytes"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// A distinguishedName is a list of sets of OIDs with their values.
type distinguishedName [][][2]string

// A generalName is a choice of RFC 5280, section 4.2.1.6.
type generalName struct {
	Tag       int               `json:"tag"`
	Text      string            `json:"text"`
	OID       string            `json:"oid,omitempty"`
	Directory distinguishedName `json:"directory,omitempty"`
	Method    string            `json:"method,omitempty"`
}

// certificateFields is what x509.js makes Node's text forms from.
type certificateFields struct {
	Subject        distinguishedName `json:"subject"`
	Issuer         distinguishedName `json:"issuer"`
	AltNames       []generalName     `json:"altNames,omitempty"`
	Access         []generalName     `json:"access,omitempty"`
	Usages         []string          `json:"usages,omitempty"`
	NotBefore      int64             `json:"notBefore"`
	NotAfter       int64             `json:"notAfter"`
	Serial         string            `json:"serial"`
	Signature      string            `json:"signature"`
	KeyAlgorithm   string            `json:"keyAlgorithm"`
	SubjectKeyID   []byte            `json:"subjectKeyID"`
	AuthorityKeyID []byte            `json:"authorityKeyID"`
	IsCA           bool              `json:"isCA"`
	MaySign        bool              `json:"maySign"`
	Raw            []byte            `json:"raw"`
	PublicKey      []byte            `json:"publicKey"`
}

func parseCertificate(input []byte) (*x509.Certificate, error) {
	var outer asn1.RawValue
	_, err := asn1.Unmarshal(input, &outer)
	der, found := outer.FullBytes, err == nil && outer.Tag == asn1.TagSequence && outer.IsCompound
	for block, rest := pem.Decode(input); block != nil && !found; block, rest = pem.Decode(rest) {
		der, found = block.Bytes, strings.HasSuffix(block.Type, "CERTIFICATE")
	}
	if !found {
		return nil, fault.New(fault.Error, "ERR_OSSL_PEM_NO_START_LINE", "error:0480006C:PEM routines::no start line")
	}
	return x509.ParseCertificate(bytes.Clone(der))
}

func parseDistinguishedName(der []byte) (distinguishedName, error) {
	var sets pkix.RDNSequence
	_, err := asn1.Unmarshal(der, &sets)
	name := make(distinguishedName, len(sets))
	for i, set := range sets {
		for _, attribute := range set {
			name[i] = append(name[i], [2]string{attribute.Type.String(), fmt.Sprint(attribute.Value)})
		}
	}
	return name, err
}

func parseGeneralName(value asn1.RawValue) (name generalName, err error) {
	const otherName, directoryName, ipAddress, registeredID = 0, 4, 7, 8
	name.Tag = value.Tag
	switch value.Tag {
	case otherName:
		var other struct {
			Type  asn1.ObjectIdentifier
			Value asn1.RawValue
		}
		if _, err = asn1.UnmarshalWithParams(value.FullBytes, &other, "tag:0"); err != nil {
			return name, err
		}
		const srvName = "1.3.6.1.5.5.7.8.7"
		wanted := asn1.TagUTF8String
		if other.Type.String() == srvName {
			wanted = asn1.TagIA5String
		}
		var text asn1.RawValue
		if _, err = asn1.Unmarshal(other.Value.Bytes, &text); text.Tag == wanted {
			name.OID, name.Text = other.Type.String(), string(text.Bytes)
		}
	case directoryName:
		name.Directory, err = parseDistinguishedName(value.Bytes)
	case ipAddress:
		address, _ := netip.AddrFromSlice(value.Bytes) // the zero address shows as invalid
		name.Text = address.StringExpanded()
	case registeredID:
		var id asn1.ObjectIdentifier
		_, err = asn1.UnmarshalWithParams(value.FullBytes, &id, "tag:8")
		name.Text = id.String()
	default:
		latin1 := make([]rune, len(value.Bytes))
		for i, b := range value.Bytes {
			latin1[i] = rune(b)
		}
		name.Text = string(latin1)
	}
	return name, err
}

// readExtension reads those whose order x509.Certificate does not keep.
func (f *certificateFields) readExtension(extension pkix.Extension) error {
	var errs []error
	decode := func(into any) {
		_, err := asn1.Unmarshal(extension.Value, into)
		errs = append(errs, err)
	}
	add := func(list *[]generalName, value asn1.RawValue, method string) {
		name, err := parseGeneralName(value)
		name.Method = method
		*list, errs = append(*list, name), append(errs, err)
	}
	switch extension.Id.String() {
	case "2.5.29.15":
		var usage asn1.BitString
		decode(&usage)
		const keyCertSign = 5
		f.MaySign = usage.At(keyCertSign) == 1
	case "2.5.29.17":
		var names []asn1.RawValue
		decode(&names)
		for _, name := range names {
			add(&f.AltNames, name, "")
		}
	case "2.5.29.37":
		var usages []asn1.ObjectIdentifier
		decode(&usages)
		for _, usage := range usages {
			f.Usages = append(f.Usages, usage.String())
		}
	case "1.3.6.1.5.5.7.1.1":
		var descriptions []struct {
			Method   asn1.ObjectIdentifier
			Location asn1.RawValue
		}
		decode(&descriptions)
		for _, description := range descriptions {
			add(&f.Access, description.Location, description.Method.String())
		}
	}
	return errors.Join(errs...)
}

func describeCertificate(cert *x509.Certificate) ([]byte, error) {
	var outline struct {
		Signed    asn1.RawValue
		Algorithm pkix.AlgorithmIdentifier
	}
	_, outlineErr := asn1.Unmarshal(cert.Raw, &outline)
	subject, subjectErr := parseDistinguishedName(cert.RawSubject)
	issuer, issuerErr := parseDistinguishedName(cert.RawIssuer)
	err := errors.Join(outlineErr, subjectErr, issuerErr)
	fields := certificateFields{
		Subject: subject, Issuer: issuer, NotBefore: cert.NotBefore.UnixMilli(), NotAfter: cert.NotAfter.UnixMilli(),
		Serial: fmt.Sprintf("%X", cert.SerialNumber.Bytes()), Signature: outline.Algorithm.Algorithm.String(),
		SubjectKeyID: cert.SubjectKeyId, AuthorityKeyID: cert.AuthorityKeyId, IsCA: cert.IsCA, MaySign: true,
		Raw: cert.Raw, PublicKey: cert.RawSubjectPublicKeyInfo, KeyAlgorithm: cert.PublicKeyAlgorithm.String(),
	}
	for _, extension := range cert.Extensions {
		err = errors.Join(err, fields.readExtension(extension))
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

func certificateBindings(r *realm.Realm) realm.Bindings {
	parsed := func(call goja.FunctionCall) *x509.Certificate {
		cert, err := parseCertificate(bytesAt(r, call, 0))
		throwCoded(r, err)
		return cert
	}
	return realm.Bindings{
		"describeCertificate": func(call goja.FunctionCall) goja.Value {
			text, err := describeCertificate(parsed(call))
			throwCoded(r, err)
			return r.VM.ToValue(string(text))
		},
		"verifyCertificate": func(call goja.FunctionCall) goja.Value {
			cert, signer := parsed(call), x509.Certificate{PublicKey: keyAt(call, 1).Public}
			err := signer.CheckSignature(cert.SignatureAlgorithm, cert.RawTBSCertificate, cert.Signature)
			_, weakDigest := errors.AsType[x509.InsecureAlgorithmError](err)
			key, isRSA := signer.PublicKey.(*rsa.PublicKey)
			weakKey := isRSA && key.N.BitLen() < 1024
			if weakDigest || weakKey || cert.SignatureAlgorithm == x509.UnknownSignatureAlgorithm {
				throwCoded(r, err) // false would call a good signature forged
			}
			return r.VM.ToValue(err == nil)
		},
		// expandAddress gives undefined for what is no IP address.
		"expandAddress": func(call goja.FunctionCall) goja.Value {
			address, err := netip.ParseAddr(call.Argument(0).String())
			if err != nil || address.Zone() != "" {
				return goja.Undefined()
			}
			return r.VM.ToValue(address.StringExpanded())
		},
	}
}
