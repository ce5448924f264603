package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

// dialedFor returns the error of a request, in which a fake dialer names the address that it was given.
func dialedFor(t *testing.T, hosts, url, resolved string) string {
	t.Helper()
	lookup := func(context.Context, string, string) (found []netip.Addr, _ error) {
		for address := range strings.FieldsSeq(resolved) {
			found = append(found, netip.MustParseAddr(address))
		}
		return found, nil
	}
	dial := func(_ context.Context, _, address string) (net.Conn, error) {
		return nil, errors.New("dialed " + address)
	}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := newAllowed(strings.Fields(hosts), lookup, dial).RoundTrip(request)
	if err == nil {
		t.Fatal("the fake dialer connected", response.Body.Close())
	}
	return err.Error()
}

func TestAllow(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://proxy.test")
	const public = "192.0.2.7"
	for _, c := range []struct{ hosts, url, resolved, want string }{
		{"a.test", "http://a.test", public, "dialed 192.0.2.7:80"},
		{"A.test.", "https://a.TEST.", public, "dialed 192.0.2.7:443"},
		{"bücher.test", "http://xn--bcher-kva.test", public, "dialed"},
		{"", "http://a.test", public, `"a.test:80" is not among`},
		{"a.test", "http://b.a.test", public, `"b.a.test:80" is not among`},
		{"a.test:443", "https://a.test", public, "dialed"},
		{"a.test:443", "http://a.test", public, `"a.test:80" is not among`},
		{"*.a.test", "http://c.b.a.test", public, "dialed"},
		{"*.a.test", "http://a.test", public, "denied"},
		{"*.a.test", "http://ba.test", public, "denied"},
		{"a.test", "http://192.0.2.7", "", "denied"},
		{"192.0.2.0/24", "http://192.0.2.7", "", "dialed 192.0.2.7:80"},
		{"192.0.2.0/24", "http://a.test", public, "denied"},
		{"[2001:db8::7]:81", "http://[2001:db8::7]:81", "", "dialed [2001:db8::7]:81"},
		{"a.test", "http://a.test", "10.1.2.3", `"10.1.2.3" is not among`},
		{"a.test", "http://a.test", "10.1.2.3 " + public, "dialed 192.0.2.7:80"},
		{"a.test 10.0.0.0/8", "http://a.test", "::ffff:10.1.2.3", "dialed 10.1.2.3:80"},
		{"a.test 10.1.2.3:81", "http://a.test", "10.1.2.3", "denied"},
		{"a.test", "http://a.test", "64:ff9b::192.0.2.7", "dialed"},
		{"a.test", "http://a.test", "", "no such host"},
		{"localhost", "http://localhost", "::1", "dialed [::1]:80"},
		{"localhost", "http://127.0.0.1", "", "dialed"},
		{"localhost", "http://0.0.0.0", "", "denied"},
		{"localhost:81", "http://127.0.0.1", "", "denied"},
		{"a.test localhost", "http://a.test", "127.0.0.1", "dialed"},
	} {
		if got := dialedFor(t, c.hosts, c.url, c.resolved); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAllowRefusesPrivateAddresses(t *testing.T) {
	for address := range strings.FieldsSeq(`127.0.0.2 ::1 0.0.0.0 0.1.2.3 :: 169.254.1.1 fe80::1%eth0 100.64.0.1 172.16.0.1 192.168.0.1 fd00::1
		224.0.0.1 255.255.255.255 ::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1::`) {
		if got := dialedFor(t, "a.test", "http://a.test", address); !strings.Contains(got, "resolves to a private address") {
			t.Errorf("%s: got %s", address, got)
		}
	}
}

func TestAllowExplainsMalformedEntries(t *testing.T) {
	for entry := range strings.FieldsSeq("https://a.test a.test/path a.test:http a.test: a.test:65536 * *. a.*.test :80 10.0.0.0/33 10.0.0.256 me@a.test") {
		if got := dialedFor(t, "a.test "+entry, "http://a.test", "192.0.2.7"); !strings.Contains(got, `web.Allow: "`+entry+`" is not a host`) {
			t.Errorf("%s: got %s", entry, got)
		}
	}
}
