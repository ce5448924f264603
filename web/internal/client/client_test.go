package client_test

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/dop251/goja"
	"github.com/klauspost/compress/zstd"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web"
)

const prelude = `
const start = (options) => {
  let call;
  const head = new Promise((resolve, reject) => {
    call = native.send({ method: 'GET', url: 'http://a.test/', headers: [], body: null, decode: true, ...options }, (e, r) => (e ? reject(e) : resolve(r)));
  });
  return { call, head };
};
const next = (body) => new Promise((resolve, reject) => body.read((e, chunk) => (e ? reject(e) : resolve(chunk))));
const gather = async ({ body }) => {
  let text = '';
  for (let chunk; body && (chunk = await next(body)); ) text += Buffer.from(chunk).toString('latin1');
  return text;
};
const get = async (options) => gather(await start(options).head);
`

type traceKey struct{}

// evaluate returns what the body of an async function returns, or the code and message of what it throws. Then it closes the Process.
func evaluate(t *testing.T, config web.Config, body string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	files, out := afero.NewMemMapFs(), new(strings.Builder)
	source := prelude + "(async () => {" + body + "})().catch((e) => `${e.code}: ${e.message}`).then(console.log)"
	must(afero.WriteFile(files, "/main.js", []byte(source), 0o600))
	loader, err := cjs.NewRegistry(files).Enable(goja.New())
	must(err)
	process, err := node.Enable(loader, node.Config{Stdout: out})
	must(err)
	defer process.Close()
	must(web.Enable(loader, config))
	must(loader.DefineGlobal("native", func() (goja.Value, error) { return realm.Of(loader).Require("web:client/native.js"), nil }))
	_, err = process.Run(context.WithValue(t.Context(), traceKey{}, "traced"), "/main.js")
	must(err)
	return strings.TrimSpace(out.String())
}

func expect(t *testing.T, config web.Config, body, want string) {
	t.Helper()
	if got := evaluate(t, config, body); !strings.Contains(got, want) {
		t.Errorf("%s\ngot  %.200s\nwant %s", body, got, want)
	}
}

type double func(*http.Request) (*http.Response, error)

func (d double) RoundTrip(request *http.Request) (*http.Response, error) { return d(request) }

func answering(header http.Header, body io.Reader) double {
	return func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusOK, Header: header, Body: io.NopCloser(body)}, nil
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestOddTransports(t *testing.T) {
	for want, transport := range map[string]http.RoundTripper{
		"ERR_ACCESS_DENIED: Access to a.test is denied": nil,

		"neither a response nor": double(func(*http.Request) (*http.Response, error) { return nil, nil }),
		"invalid status 0":       double(func(*http.Request) (*http.Response, error) { return &http.Response{}, nil }),
		"[]":                     double(func(*http.Request) (*http.Response, error) { return &http.Response{StatusCode: http.StatusOK}, nil }),
		"transport panicked: no": double(func(*http.Request) (*http.Response, error) { panic("no") }),
		"Read panicked: no":      answering(nil, readerFunc(func([]byte) (int, error) { panic("no") })),
		"return no data":         answering(nil, readerFunc(func([]byte) (int, error) { return 0, nil })),
		"value traced": double(func(r *http.Request) (*http.Response, error) {
			return nil, fmt.Errorf("value %v", r.Context().Value(traceKey{}))
		}),
	} {
		expect(t, web.Config{Transport: transport}, "return `[${await get()}]`", want)
	}
}

func TestNoNewlineReachesTheTransport(t *testing.T) {
	config := web.Config{Transport: answering(nil, http.NoBody)}
	expect(t, config, `await get({ headers: ['a', 'b\r\nc: d'] })`, "ERR_INVALID_CHAR")
	expect(t, config, `await get({ headers: ['a', '\u010a'] })`, "ERR_INVALID_CHAR")
	expect(t, config, `await get({ headers: ['a\n', 'b'] })`, "ERR_INVALID_HTTP_TOKEN")
	expect(t, config, `await get({ method: 'GET\n' })`, "ERR_INVALID_HTTP_TOKEN")
	expect(t, config, `await get({ target: '/\r\n' })`, "ERR_UNESCAPED_CHARACTERS")
	expect(t, config, `start({ body: 'stream' }).call.body.end(null, ['a', '\n'])`, "ERR_INVALID_CHAR")
}

func TestDecompressedLimit(t *testing.T) {
	var encoded bytes.Buffer
	raw, _ := flate.NewWriter(&encoded, flate.BestSpeed)
	standard, _ := zstd.NewWriter(&encoded)
	for _, c := range []struct {
		coding string
		writer io.WriteCloser
	}{
		{"gzip", gzip.NewWriter(&encoded)}, {"deflate", zlib.NewWriter(&encoded)}, {"deflate", raw}, {"BR", brotli.NewWriter(&encoded)}, {"zstd", standard},
	} {
		encoded.Reset()
		if _, err := c.writer.Write(make([]byte, 100_000)); err != nil || c.writer.Close() != nil {
			t.Fatal(c.coding, err)
		}
		for limit, want := range map[int64]string{100_000: "100000", 99_999: "limit of 99999 bytes (web.Limits.Decompressed)"} {
			transport := answering(http.Header{"Content-Encoding": {c.coding}}, bytes.NewReader(encoded.Bytes()))
			expect(t, web.Config{Transport: transport, Limits: web.Limits{Decompressed: limit}}, "return (await get()).length", want)
		}
	}
	expect(t, web.Config{Transport: answering(http.Header{"Content-Encoding": {"gzip"}}, strings.NewReader("this is not gzip"))}, "await get()", "Z_DATA_ERROR")
}

func TestConnectionLimit(t *testing.T) {
	config := web.Config{Limits: web.Limits{Connections: 1}, Transport: double(func(request *http.Request) (*http.Response, error) {
		if request.Method == http.MethodPut {
			<-request.Context().Done()
		}
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("done"))}, nil
	})}
	expect(t, config, `const { call } = start({ method: 'PUT' }); try { await get() } finally { call.abort() }`, "limit of 1 (web.Limits.Connections)")
	expect(t, config, `start({ method: 'PUT' }).call.abort(); return await get() + await get()`, "donedone")
}

func TestRequestOnTheWire(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		_, _ = fmt.Fprintf(w, "%s %q %s %v", r.RequestURI, fmt.Sprint(r.Header), body, r.Trailer)
	}))
	defer server.Close()
	expect(t, web.Config{Transport: web.Allow("localhost")}, `
		const { call, head } = start({ url: '`+server.URL+`/a|b?c=%#d', method: 'POST', headers: ['x-a', 'é', 'trailer', 'sum'], body: 'stream' });
		call.body.write(Buffer.from('one'), () => {});
		call.body.end(Buffer.from('two'), ['sum', '3'], () => {});
		return gather(await head)`, `/a|b?c=% "map[X-A:[\xe9]]" onetwo map[Sum:[3]]`)
}

func TestHeadersThatNetHTTPWouldChangeAreRefused(t *testing.T) {
	config := web.Config{Transport: answering(nil, strings.NewReader("sent"))}
	expect(t, config, `return get({ headers: ['host', 'a.test/b'] })`, `ERR_INVALID_CHAR: Invalid character in header content ["Host"]`)
	expect(t, config, `return get({ headers: ['transfer-encoding', 'gzip, chunked'] })`, `ERR_NOT_SUPPORTED: The Transfer-Encoding "gzip, chunked"`)
}

func TestRedirectLimit(t *testing.T) {
	for limit, want := range map[int]int{-1: 1, 0: 21, 2: 3} {
		requests := 0
		transport := double(func(*http.Request) (*http.Response, error) {
			if requests++; requests > 30 {
				return nil, io.EOF
			}
			return &http.Response{StatusCode: http.StatusFound, Header: http.Header{"Location": {"/"}}}, nil
		})
		expect(t, web.Config{Transport: transport, Limits: web.Limits{Redirects: limit}},
			`return fetch('http://a.test/').catch((error) => error.cause.message)`, "redirect count exceeded")
		if requests != want {
			t.Errorf("a limit of %d made %d requests, want %d", limit, requests, want)
		}
	}
}

func TestCloseEndsConnections(t *testing.T) {
	closed := make(chan struct{}, 2)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/endless" {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateClosed {
			closed <- struct{}{}
		}
	}
	server.Start()
	defer server.Close()
	expect(t, web.Config{Transport: web.Allow("localhost")},
		`globalThis.kept = await start({ url: '`+server.URL+`/endless' }).head; await get({ url: '`+server.URL+`' }); return 'left open'`, "left open")
	<-closed // the one in use
	<-closed // and the idle one
}
