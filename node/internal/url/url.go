// Package url is the Go side of the url module.
package url

import (
	"strings"

	"github.com/dop251/goja"
	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/idna"

	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	// The standard has added the caret to this set since the library's release.
	parser := whatwg.NewParser(append(hostOptions(), whatwg.WithPathPercentEncodeSet(whatwg.PathPercentEncodeSet.Set('^')))...)
	onText := func(convert func(string) string) func(goja.FunctionCall) goja.Value {
		return func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(convert(call.Argument(0).String())) }
	}
	return realm.Bindings{
		"parse": func(call goja.FunctionCall) goja.Value {
			u, err := parse(parser, call.Argument(0), call.Argument(1))
			if err != nil {
				return goja.Null()
			}
			return partsOf(r, u)
		},
		"withPart": func(call goja.FunctionCall) goja.Value {
			u, err := parser.Parse(call.Argument(0).String())
			r.Check(err)
			setPart(u, call.Argument(1).String(), call.Argument(2).String())
			return partsOf(r, u)
		},
		"decodeForm": func(call goja.FunctionCall) goja.Value {
			var pairs []any
			for name, value := range formFields(call.Argument(0).String()) {
				pairs = append(pairs, r.VM.NewArray(name, value))
			}
			return r.VM.NewArray(pairs...)
		},
		"encodeField": onText(encodeField),
		"encodePath":  onText(encodePath),
		// Go's strings cannot hold a lone surrogate, so the round trip replaces it.
		"wellFormed": onText(func(text string) string { return text }),
		"toUnicode": onText(func(domain string) string {
			decoded, _ := idna.Punycode.ToUnicode(domain) // a label that is not Punycode stays as it is
			return decoded
		}),
	}
}

func parse(parser whatwg.Parser, input, base goja.Value) (*whatwg.Url, error) {
	if goja.IsUndefined(base) {
		return parser.Parse(input.String())
	}
	parent, err := parser.Parse(base.String())
	if err != nil {
		return nil, err
	}
	return parent.Parse(input.String())
}

// partsOf lists the parts in the order of PARTS in whatwg.js.
func partsOf(r *realm.Realm, u *whatwg.Url) goja.Value {
	href, path := u.Href(false), u.Pathname()
	// The standard now encodes the last space of an opaque path, so that no setter can strip it.
	if trimmed, found := strings.CutSuffix(path, " "); found {
		href = u.Protocol() + trimmed + "%20" + href[len(u.Protocol())+len(path):]
		path = trimmed + "%20"
	}
	return r.VM.NewArray(href, u.Protocol(), u.Username(), u.Password(), u.Host(), u.Hostname(), u.Port(), path, u.Search(), u.Hash())
}

func setPart(u *whatwg.Url, part, value string) {
	switch part {
	case "protocol":
		u.SetProtocol(value)
	case "username":
		u.SetUsername(value)
	case "password":
		u.SetPassword(value)
	case "host":
		u.SetHost(value)
	case "hostname":
		u.SetHostname(value)
	case "port":
		u.SetPort(value)
	case "pathname":
		u.SetPathname(value)
	case "search":
		u.SetSearch(value)
	case "hash":
		u.SetHash(value)
	}
}
