package crypto

import (
	"encoding/json"
	"net/netip"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node/internal/crypto/certificate"
)

func certificateBindings(r *realm.Realm) realm.Bindings {
	parsed := func(call goja.FunctionCall) *certificate.Certificate {
		cert, err := certificate.Parse(bytesAt(r, call, 0))
		throwCoded(r, err)
		return cert
	}
	return realm.Bindings{
		"describeCertificate": func(call goja.FunctionCall) goja.Value {
			text, err := json.Marshal(parsed(call))
			throwCoded(r, err)
			return r.VM.ToValue(string(text))
		},
		"verifyCertificate": func(call goja.FunctionCall) goja.Value {
			valid, err := parsed(call).Verify(r.Loader.Context(), keyAt(call, 1))
			throwCoded(r, err)
			return r.VM.ToValue(valid)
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
