package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web"
)

// outcomeOfRequest returns the body or the error of the ClientRequest that an expression makes, which finds the server at url.
func outcomeOfRequest(t *testing.T, server *httptest.Server, expression string) string {
	t.Helper()
	vm := goja.New()
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(vm)
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	if err := web.Enable(loader, web.Config{Transport: server.Client().Transport}); err != nil {
		t.Fatal(err)
	}
	if err := vm.Set("url", server.URL); err != nil {
		t.Fatal(err)
	}
	err = loader.Do(t.Context(), func() error {
		_, err := vm.RunString(`var outcome = '', http = process.getBuiltinModule('http'), https = process.getBuiltinModule('https');
			(` + expression + `).on('error', e => { outcome = e.code + ' ' + e.message })
				.on('response', res => res.on('data', chunk => { outcome += chunk })).end()`)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := process.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	return vm.Get("outcome").String()
}

func TestHTTPSRequestIsHonouredOrRefusedByName(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "served") }))
	defer server.Close()
	const refused = "ERR_NOT_SUPPORTED "
	for options, want := range map[string]string{
		`{}`: "served",
		`{ agent: false, rejectUnauthorized: true, minVersion: 'TLSv1.2', ciphers: 'DEFAULT:!MD5' }`:              "served",
		`{ agent: new (class extends https.Agent { createConnection(o) { return super.createConnection(o) } }) }`: "served",
		`{ socketPath: '/nowhere' }`:                           refused + "The option socketPath",
		`{ createConnection() {} }`:                            refused + "The option createConnection",
		`{ lookup() {} }`:                                      refused + "The option lookup",
		`{ rejectUnauthorized: false }`:                        refused + "The option rejectUnauthorized: false",
		`{ checkServerIdentity() {} }`:                         refused + "The option checkServerIdentity",
		`{ agent: new https.Agent({ ca: 'pem' }) }`:            refused + "The option ca",
		`{ method: 'CONNECT' }`:                                refused + "The method CONNECT",
		`{ headers: { Connection: 'Upgrade', Upgrade: 'x' } }`: refused + "Upgrading a connection",
		`{ agent: Object.assign(new https.Agent(), { createConnection: () => new (process.getBuiltinModule('stream').PassThrough)() }) }`: refused + "An Agent that makes",
		`{ hostname: 'name@127.0.0.1' }`: "ENOTFOUND",
	} {
		if got := outcomeOfRequest(t, server, "https.request(url, "+options+")"); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", options, got, want)
		}
	}
}

// In Node it is one. When this fails, take the difference out of docs/web.md.
func TestGapASocketIsNoNetSocket(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	const request = "http.request(url).on('socket', s => { outcome = String(s instanceof process.getBuiltinModule('net').Socket) })"
	if got := outcomeOfRequest(t, server, request); got != "false" {
		t.Errorf("got %q", got)
	}
}

// In Node it does. When this fails, take the difference out of docs/web.md.
func TestGapNoRequestGoesThroughNet(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("reached")) }))
	defer server.Close()
	const request = `(process.getBuiltinModule('net').Socket.prototype.connect = () => { throw Error('intercepted') }, http.request(url))`
	if got := outcomeOfRequest(t, server, request); got != "reached" {
		t.Errorf("got %q", got)
	}
}
