package server

import (
	"crypto/tls"
	"errors"
	"sync/atomic"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// credentials are an https server's, which a script can replace while it listens.
type credentials struct{ config atomic.Pointer[tls.Config] }

// newCredentials returns an object with set(cert, key, minVersion, maxVersion).
func newCredentials(r *realm.Realm) goja.Value {
	c, object := &credentials{}, r.VM.NewObject()
	version := func(name goja.Value) uint16 {
		number := map[string]uint16{
			"TLSv1": tls.VersionTLS10, "TLSv1.1": tls.VersionTLS11, "TLSv1.2": tls.VersionTLS12, "TLSv1.3": tls.VersionTLS13,
		}[name.String()]
		if number == 0 {
			r.Throw(fault.TypeError, "ERR_TLS_INVALID_PROTOCOL_VERSION", "%q is not a valid TLS protocol version", name.String())
		}
		return number
	}
	r.Check(object.Set("handle", c))
	wire.Method(r, object, "set", func(call goja.FunctionCall) {
		config := &tls.Config{MinVersion: version(call.Argument(2)), MaxVersion: version(call.Argument(3))}
		if cert, key := call.Argument(0).String(), call.Argument(1).String(); cert != "" || key != "" {
			pair, err := tls.X509KeyPair([]byte(cert), []byte(key))
			if err != nil {
				r.Throw(fault.Error, "ERR_INVALID_ARG_VALUE", "The key and cert of an https server cannot be used: %v", err)
			}
			config.Certificates = []tls.Certificate{pair}
		}
		c.config.Store(config)
	})
	return object
}

// credentialsOf returns nil for anything that newCredentials did not make.
func credentialsOf(v goja.Value) *credentials {
	object, ok := v.(*goja.Object)
	if !ok || object.Get("handle") == nil {
		return nil
	}
	c, _ := object.Get("handle").Export().(*credentials)
	return c
}

func (c *credentials) current(*tls.ClientHelloInfo) (*tls.Config, error) {
	if config := c.config.Load(); config != nil {
		return config, nil
	}
	return nil, errors.New("no certificate")
}
