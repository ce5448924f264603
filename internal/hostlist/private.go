package hostlist

import (
	"net/netip"
	"strings"
)

// notPublic has the ranges that netip counts as global and not private, though they do not lead to the internet:
// "this network", CGNAT, protocol assignments, benchmarks, reserved, IPv4-compatible and translated, local NAT64, Teredo and site-local.
const notPublic = "0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 198.18.0.0/15 240.0.0.0/4 ::/96 ::ffff:0:0:0/96 64:ff9b:1::/48 2001::/32 fec0::/10"

func isPrivate(address netip.Addr) bool {
	within := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	switch octets := address.As16(); {
	case within("64:ff9b::/96"): // NAT64
		return isPrivate(netip.AddrFrom4([4]byte(octets[12:])))
	case within("2002::/16"): // 6to4
		return isPrivate(netip.AddrFrom4([4]byte(octets[2:6])))
	}
	for prefix := range strings.FieldsSeq(notPublic) {
		if within(prefix) {
			return true
		}
	}
	return !address.IsGlobalUnicast() || address.IsPrivate()
}
