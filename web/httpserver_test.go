package web_test

import (
	"bufio"
	"context"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web"
)

// listenWith has the server that an expression makes listen on the loopback.
// It returns the address, or else the error, and a function that closes the Process.
func listenWith(t *testing.T, config web.Config, expression string) (address string, stop func()) {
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
	if err := web.Enable(loader, config); err != nil {
		t.Fatal(err)
	}
	told := make(chan string, 2)
	if err := vm.Set("tell", func(text string) { told <- text }); err != nil {
		t.Fatal(err)
	}
	err = loader.Do(t.Context(), func() error {
		_, err := vm.RunString(`const http = process.getBuiltinModule('http'), https = process.getBuiltinModule('https'), server = ` + expression + `;
			server.on('error', e => tell(e.code + ' ' + e.message)).listen(0, '127.0.0.1', () => tell('127.0.0.1:' + server.address().port))`)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		if err := process.Wait(ctx); err != nil && ctx.Err() == nil {
			t.Error(err)
			told <- ""
		}
	})
	stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		process.Close()
	})
	t.Cleanup(stop)
	return <-told, stop
}

// dialAndSend opens a connection that fails the test's reads rather than hang.
func dialAndSend(t *testing.T, address, text string) net.Conn {
	t.Helper()
	socket, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.Close() })
	_ = socket.SetDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.WriteString(socket, text); err != nil {
		t.Fatal(err)
	}
	return socket
}

func readUntilClosed(t *testing.T, socket net.Conn) string {
	t.Helper()
	text, err := io.ReadAll(socket)
	if failure, ok := err.(net.Error); ok && failure.Timeout() { //nolint:errorlint // a Conn's errors are not wrapped
		t.Fatalf("the connection stayed open after %q", text)
	}
	return string(text)
}

const (
	plainRequest = "GET / HTTP/1.1\r\nHost: test\r\n\r\n"
	plainServer  = `http.createServer((req, res) => res.end('served'))`
)

func TestListenNamesTheMissingGrant(t *testing.T) {
	if got, _ := listenWith(t, web.Config{}, plainServer); !strings.HasPrefix(got, "ERR_ACCESS_DENIED ") || !strings.Contains(got, "web.Config.Listen") {
		t.Errorf("got %q", got)
	}
}

func TestServerHoldsTheConnectionLimit(t *testing.T) {
	address, _ := listenWith(t, web.Config{Listen: net.Listen, Limits: web.Limits{Connections: 1}}, plainServer)
	if line, err := bufio.NewReader(dialAndSend(t, address, plainRequest)).ReadString('\n'); line != "HTTP/1.1 200 OK\r\n" {
		t.Fatalf("the first got %q, %v", line, err)
	}
	if got := readUntilClosed(t, dialAndSend(t, address, "")); got != "" {
		t.Errorf("the second got %q", got)
	}
}

func TestServerClosesConnections(t *testing.T) {
	for name, c := range map[string]struct{ server, sent, want string }{
		"slow headers": {`Object.assign(` + plainServer + `, { headersTimeout: 50 })`, "GET / HTTP/1.1\r\n", ""},
		"idle":         {`Object.assign(` + plainServer + `, { keepAliveTimeout: 20, keepAliveTimeoutBuffer: 0 })`, plainRequest, "served"},
		"slow body":    {`http.createServer({ requestTimeout: 50 }, req => req.resume())`, "PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n1", ""},
		"big headers":  {plainServer, "GET / HTTP/1.1\r\nHost: a\r\nA: " + strings.Repeat("a", 24<<10) + "\r\n\r\n", " 431 "},
		"HTTP/1.0":     {plainServer, "GET / HTTP/1.0\r\n\r\n", "served"},
		"unfinished body": {
			`http.createServer((req, res) => { res.write('a'); res.end() })`, "PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n1", "a\r\n0\r\n\r\n",
		},
		"upgrade": {plainServer + `.on('upgrade', () => {})`, "GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: x\r\n\r\n", " 501 "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, _ := listenWith(t, web.Config{Listen: net.Listen}, c.server)
			if got := readUntilClosed(t, dialAndSend(t, address, c.sent)); !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q in it", got, c.want)
			}
		})
	}
}

func TestClosingTheProcessEndsAServersConnections(t *testing.T) {
	address, stop := listenWith(t, web.Config{Listen: net.Listen}, `http.createServer((req, res) => res.write('start'))`)
	socket := dialAndSend(t, address, plainRequest)
	if _, err := socket.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	stop()
	if got := readUntilClosed(t, socket); strings.HasSuffix(got, "0\r\n\r\n") {
		t.Errorf("the response looks whole: %q", got)
	}
	again, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	_ = again.Close()
}

func TestHTTPSServer(t *testing.T) {
	donor := httptest.NewTLSServer(nil)
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	address, _ := listenWith(t, web.Config{Listen: net.Listen}, fmt.Sprintf(
		`https.createServer({ key: %q, cert: Buffer.from(%q) }, (req, res) => res.end('encrypted ' + req.socket.encrypted))`,
		"\ufeff"+string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})))
	response, err := donor.Client().Get("https://" + address)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if body, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK || string(body) != "encrypted true" {
		t.Errorf("got %d %q", response.StatusCode, body)
	}
}

func TestEndingASocketWaitsForItsResponse(t *testing.T) {
	const size = 16 << 20
	listener := fmt.Sprintf(`(req, res) => { res.end(Buffer.alloc(%d)); req.socket.end() }`, size)
	own, _ := listenWith(t, web.Config{Listen: net.Listen}, "http.createServer("+listener+")")
	for _, address := range []string{own, newSite(t, "module.exports = "+listener, pool.Config{Size: 1}).server.Listener.Addr().String()} {
		response, err := http.ReadResponse(bufio.NewReader(dialAndSend(t, address, plainRequest)), nil)
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(400 * time.Millisecond) // longer than a destroyed socket is given
		if got, err := io.Copy(io.Discard, response.Body); got != size {
			t.Errorf("got %d bytes, and %v", got, err)
		}
		_ = response.Body.Close()
	}
}
