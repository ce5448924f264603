// Package hostlist decides which hosts and addresses a list of grants covers. It does no I/O.
package hostlist

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"github.com/cjs/cjs/internal/fault"
)

// A List is the entries of web.Allow, which documents them.
type List []entry

type entry struct {
	name      string // a host, or with a leading dot every name below one
	addresses netip.Prefix
	port      int
}

const anyPort = -1

// Parse returns an error for the first entry that is malformed.
func Parse(entries []string) (List, error) {
	var list List
	for _, text := range entries {
		e, err := parseEntry(text)
		if err != nil {
			return nil, fmt.Errorf("%q is not a host, host:port, *.domain or address range: %w", text, err)
		}
		if list = append(list, e); e.name == "localhost" {
			list = append(list,
				entry{addresses: netip.MustParsePrefix("127.0.0.0/8"), port: e.port}, entry{addresses: netip.MustParsePrefix("::1/128"), port: e.port})
		}
	}
	return list, nil
}

func parseEntry(text string) (e entry, err error) {
	e.port = anyPort
	if strings.Contains(text, "://") {
		return e, errors.New("leave out the scheme")
	}
	if strings.Contains(text, "/") {
		if e.addresses, err = netip.ParsePrefix(text); err != nil || e.addresses.Addr().Is4In6() {
			return e, errors.New("a range looks like 10.0.0.0/8 or fd00::/8, and a host has no path")
		}
		return e, nil
	}
	host := text
	if name, port, err := net.SplitHostPort(text); err == nil {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil {
			return e, errors.New("a port is a number up to 65535")
		}
		host, e.port = name, int(number)
	} else if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		host = text[1 : len(text)-1]
	}
	if address, err := netip.ParseAddr(host); err == nil {
		address = plain(address)
		e.addresses = netip.PrefixFrom(address, address.BitLen())
		return e, nil
	}
	domain, below := strings.CutPrefix(host, "*.")
	if e.name, err = canonical(domain); below {
		e.name = "." + e.name
	}
	return e, err
}

// canonical returns a name in lower-case ASCII, without a final dot.
func canonical(name string) (string, error) {
	name, err := idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(name)
	name = strings.TrimSuffix(name, ".")
	labels := strings.Split(name, ".")
	switch {
	case err != nil:
		return "", err
	case slices.Contains(labels, ""):
		return "", errors.New("the name or a part of it is empty")
	case strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "":
		return "", errors.New("a name has only letters, digits, hyphens, underscores and dots")
	case strings.Trim(labels[len(labels)-1], "0123456789") == "":
		return "", errors.New("an IPv4 address is four numbers up to 255")
	}
	return name, nil
}

func plain(address netip.Addr) netip.Addr { return address.Unmap().WithZone("") }

func (l List) has(port int, covers func(entry) bool) bool {
	return slices.ContainsFunc(l, func(e entry) bool { return (e.port == anyPort || e.port == port) && covers(e) })
}

func (l List) hasAddress(address netip.Addr, port int) bool {
	return l.has(port, func(e entry) bool { return e.addresses.Contains(plain(address)) })
}

func (l List) hasName(host string, port int) bool {
	name, err := canonical(host)
	return err == nil && l.has(port, func(e entry) bool {
		return e.name == name || strings.HasPrefix(e.name, ".") && strings.HasSuffix(name, e.name)
	})
}

// Check refuses a name or an address that is not listed.
func (l List) Check(host string, port int) error {
	if address, err := netip.ParseAddr(host); err == nil && l.hasAddress(address, port) || err != nil && l.hasName(host, port) {
		return nil
	}
	return denied("Access to %s is denied: %[1]q is not among the allowed hosts", net.JoinHostPort(host, strconv.Itoa(port)))
}

// CheckResolved refuses an address of a listed name if it is private, and not listed itself.
func (l List) CheckResolved(host string, address netip.Addr, port int) error {
	if address = plain(address); !isPrivate(address) || l.hasAddress(address, port) {
		return nil
	}
	return denied("Access to %s is denied: it resolves to a private address, and %q is not among the allowed hosts",
		net.JoinHostPort(host, strconv.Itoa(port)), address.String())
}

// CheckListen refuses an address of net.Listen that is not listed. Every interface is listed as 0.0.0.0 or [::].
func (l List) CheckListen(address string) error {
	host, service, err := net.SplitHostPort(address)
	if err != nil {
		return err
	}
	port, err := strconv.Atoi(service)
	if err != nil {
		return err
	}
	if parsed, _ := netip.ParseAddr(host); host == "" || parsed.IsUnspecified() {
		if host = "0.0.0.0"; l.hasAddress(netip.IPv6Unspecified(), port) {
			return nil
		}
	}
	if l.Check(host, port) == nil {
		return nil
	}
	return denied("Listening on %s is denied: %[1]q is not among the allowed hosts", net.JoinHostPort(host, service))
}

func denied(format string, args ...any) error {
	return fault.New(fault.Error, "ERR_ACCESS_DENIED", format+" (web.Allow, or --allow-net)", args...)
}
