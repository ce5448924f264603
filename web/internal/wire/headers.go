package wire

import (
	"maps"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// Headers returns header as RawHeaders, in the order of the names.
func Headers(r *realm.Realm, header http.Header) goja.Value {
	raw := make([]goja.Value, 0, 2*len(header))
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			raw = append(raw, Latin1(r, name), Latin1(r, value))
		}
	}
	return ecma.RealmOf(r.VM).Array(raw)
}

// ParseHeaders returns RawHeaders, or null for none, under canonical names. It throws for a name or a value that HTTP forbids,
// so that no newline reaches the wire whatever the scripts and the transport check.
func ParseHeaders(r *realm.Realm, raw goja.Value) http.Header {
	header := http.Header{}
	if raw == nil || ecma.IsNullish(raw) {
		return header
	}
	list := raw.ToObject(r.VM)
	for i, length := int64(0), ecma.ToLength(ecma.Get(list, "length")); i+1 < length; i += 2 {
		r.StopIfCancelled()
		name := ecma.GetIndex(list, i).String()
		if !httpguts.ValidHeaderFieldName(name) {
			r.Throw(fault.TypeError, "ERR_INVALID_HTTP_TOKEN", "Header name must be a valid HTTP token [%q]", name)
		}
		value, ok := FromLatin1(ecma.GetIndex(list, i+1).String())
		if !ok || !httpguts.ValidHeaderFieldValue(value) {
			r.Throw(fault.TypeError, "ERR_INVALID_CHAR", "Invalid character in header content [%q]", name)
		}
		header.Add(name, value)
	}
	return header
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(c rune) bool { return c >= utf8.RuneSelf })
}

// Latin1 returns a string with a character for each byte.
func Latin1(r *realm.Realm, octets string) goja.Value {
	if isASCII(octets) {
		return r.VM.ToValue(octets)
	}
	units := make([]uint16, len(octets))
	for i := range units {
		units[i] = uint16(octets[i])
	}
	return goja.StringFromUTF16(units)
}

// FromLatin1 returns a byte for each character, and reports whether they all fit in one.
func FromLatin1(text string) (octets string, ok bool) {
	if isASCII(text) {
		return text, true
	}
	narrow := make([]byte, 0, len(text))
	for _, c := range text {
		if c > 0xff {
			return "", false
		}
		narrow = append(narrow, byte(c))
	}
	return string(narrow), true
}

// Connection returns the Connection of types.js.
func Connection(r *realm.Realm, local, remote net.Addr) *goja.Object {
	object := r.VM.NewObject()
	describe := func(side string, address net.Addr) {
		host, port := endpoint(address)
		r.Check(object.Set(side+"Address", host))
		r.Check(object.Set(side+"Port", port))
	}
	describe("local", local)
	describe("remote", remote)
	return object
}

func endpoint(address net.Addr) (host string, port int) {
	if address == nil {
		return "", 0
	}
	parsed, err := netip.ParseAddrPort(address.String())
	if err != nil {
		return address.String(), 0
	}
	return parsed.Addr().String(), int(parsed.Port())
}
