package url

import (
	"encoding/hex"
	neturl "net/url"
	"strings"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"
)

// The library takes "-1" for a number, and holds international names to the rules of DNS. So domains are
// judged here, and pass through it in hexadecimal, where it finds nothing to change. Addresses are left to it.

const (
	domainMark  = "h"
	refusedHost = "<"
)

// hostOptions have a parser read domains as the standard says.
func hostOptions() []whatwg.ParserOption {
	profile := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false), idna.Transitional(false))
	return []whatwg.ParserOption{
		whatwg.WithPreParseHostFunc(func(u *whatwg.Url, host string) string {
			if host == "" || host[0] == '[' || !u.IsSpecialScheme() {
				return host
			}
			domain, ok := asciiDomain(profile, host)
			switch {
			case !ok:
				return refusedHost
			case !endsInNumber(domain):
				return domainMark + hex.EncodeToString([]byte(domain))
			case strings.ContainsAny(domain, "+-"):
				return refusedHost
			}
			return domain
		}),
		whatwg.WithPostParseHostFunc(func(_ *whatwg.Url, marked string) string {
			domain, _ := hex.DecodeString(strings.TrimPrefix(marked, domainMark)) // encoded above
			return string(domain)
		}),
	}
}

func asciiDomain(profile *idna.Profile, host string) (domain string, ok bool) {
	host, err := neturl.PathUnescape(host)
	if err != nil || !utf8.ValidString(host) {
		return "", false
	}
	domain = strings.ToLower(host)
	if strings.ContainsFunc(host, func(c rune) bool { return c >= utf8.RuneSelf }) {
		domain, err = profile.ToASCII(host)
	}
	forbidden := func(c rune) bool { return whatwg.ForbiddenDomainCodePoint.Test(uint(c)) }
	return domain, err == nil && domain != "" && !strings.ContainsFunc(domain, forbidden)
}

func endsInNumber(domain string) bool {
	domain = strings.TrimSuffix(domain, ".")
	last := domain[strings.LastIndexByte(domain, '.')+1:]
	if digits, isHex := strings.CutPrefix(last, "0x"); isHex {
		return strings.Trim(digits, "0123456789abcdef") == ""
	}
	return last != "" && strings.Trim(last, "0123456789") == ""
}
