package certificate

import (
	"encoding/asn1"
	"net/netip"
	"slices"
	"strings"
)

// encoding/asn1 reads a SET for a type whose name ends so.
type attributeSET []struct{ Type, Value asn1.RawValue }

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

func (r *reader) name(sets []attributeSET) distinguishedName {
	name := make(distinguishedName, len(sets))
	for i, set := range sets {
		name[i] = make([][2]string, len(set))
		for j, attribute := range set {
			name[i][j] = [2]string{r.oid(attribute.Type), r.text(attribute.Value)}
		}
	}
	return name
}

// text takes any type that is not Unicode for Latin-1, as OpenSSL does.
func (r *reader) text(value asn1.RawValue) (text string) {
	const tagUniversalString = 28
	switch value.Tag {
	case asn1.TagUTF8String:
		r.decode(value.FullBytes, &text, "")
		return text
	case asn1.TagBMPString:
		return widen(value.Bytes, 2)
	case tagUniversalString:
		return widen(value.Bytes, 4)
	case asn1.TagBitString:
		var bits asn1.BitString
		r.decode(value.FullBytes, &bits, "")
		return widen(bits.Bytes, 1)
	}
	return widen(value.Bytes, 1)
}

// widen reads characters of a fixed number of bytes.
func widen(data []byte, width int) string {
	var text strings.Builder
	for unit := range slices.Chunk(data, width) {
		var character rune
		for _, b := range unit {
			character = character<<8 | rune(b)
		}
		text.WriteRune(character)
	}
	return text.String()
}

func (r *reader) generalName(value asn1.RawValue) generalName {
	const otherName, directoryName, ipAddress, registeredID = 0, 4, 7, 8
	name := generalName{Tag: value.Tag}
	switch value.Tag {
	case otherName:
		var other struct{ Type, Value asn1.RawValue }
		var text asn1.RawValue
		r.decode(value.FullBytes, &other, "tag:0")
		r.decode(other.Value.Bytes, &text, "")
		const srvName = "1.3.6.1.5.5.7.8.7"
		id, wanted := r.oid(other.Type), asn1.TagUTF8String
		if id == srvName {
			wanted = asn1.TagIA5String
		}
		if text.Tag == wanted {
			name.OID, name.Text = id, string(text.Bytes)
		}
	case directoryName:
		var sets []attributeSET
		r.decode(value.Bytes, &sets, "")
		name.Directory = r.name(sets)
	case ipAddress:
		address, _ := netip.AddrFromSlice(value.Bytes) // the zero address shows as invalid
		name.Text = address.StringExpanded()
	case registeredID:
		name.Text = r.oid(value)
	default:
		name.Text = widen(value.Bytes, 1)
	}
	return name
}
