package remotehttp

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

type fake func(*http.Request) (*http.Response, error)

func (f fake) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func connect(t *testing.T, transport http.RoundTripper) (*rpc.Conn, func()) {
	near, far := net.Pipe()
	mux := new(rpc.Mux)
	stop := Serve(mux, transport, context.Background)
	parent, worker := rpc.New(near, near, mux), rpc.New(far, far, nil)
	go func() { _ = parent.Serve() }()
	go func() { _ = worker.Serve() }()
	t.Cleanup(func() {
		_ = near.Close()
		stop()
	})
	return worker, stop
}

func remote(t *testing.T, transport http.RoundTripper) http.RoundTripper {
	conn, _ := connect(t, transport)
	return New(conn)
}

func post(ctx context.Context, body io.Reader) *http.Request {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, "http://fake.test/a?b", body)
	return request
}

func failureWith(transport http.RoundTripper, request *http.Request) error {
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, response.Body)
	return errors.Join(err, response.Body.Close())
}

func echo(request *http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Header: request.Header, Body: request.Body, Trailer: request.Trailer}, nil
}

func TestBodiesStreamBothWays(t *testing.T) {
	for _, size := range []int{5, 3*maxChunk + 1} {
		content := bytes.Repeat([]byte("x"), size)
		request := post(t.Context(), bytes.NewReader(content))
		request.Header, request.Trailer = http.Header{"Latin": {"\xe9", "b"}, "User-Agent": nil}, http.Header{"Sum": {"1"}}
		response, err := remote(t, fake(echo)).RoundTrip(request)
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(response.Body)
		if err = errors.Join(err, response.Body.Close()); err != nil || !bytes.Equal(got, content) {
			t.Errorf("got %d bytes of %d: %v", len(got), size, err)
		}
		if !reflect.DeepEqual(response.Header, request.Header) || response.Trailer.Get("Sum") != "1" {
			t.Errorf("header %q, trailer %q", response.Header, response.Trailer)
		}
	}
}

func TestAnUploadThatFailsIsNotWhole(t *testing.T) {
	reader, writer := io.Pipe()
	writer.CloseWithError(errors.New("broken"))
	if err := failureWith(remote(t, fake(echo)), post(t.Context(), reader)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Error(err)
	}
}

func TestCancellingAndStoppingReachTheTransport(t *testing.T) {
	for _, stopping := range []bool{false, true} {
		began, ended := make(chan struct{}), make(chan struct{})
		conn, stop := connect(t, fake(func(request *http.Request) (*http.Response, error) {
			close(began)
			<-request.Context().Done()
			close(ended)
			return nil, request.Context().Err()
		}))
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			if <-began; stopping {
				stop()
			} else {
				cancel()
			}
		}()
		if err := failureWith(New(conn), post(ctx, nil)); !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
		<-ended
		cancel()
	}
}

func TestErrorsKeepTheirCauses(t *testing.T) {
	for _, cause := range []error{
		io.EOF, context.DeadlineExceeded, fault.New(fault.Error, "ERR_ACCESS_DENIED", "denied"),
		&net.DNSError{Name: "fake.test", IsNotFound: true},
		&net.OpError{Op: "dial", Addr: address("127.0.0.1:1"), Err: syscall.ECONNREFUSED},
		x509.UnknownAuthorityError{}, x509.UnknownAuthorityError{Cert: new(x509.Certificate)}, x509.CertificateInvalidError{Reason: x509.Expired},
	} {
		err := failureWith(remote(t, fake(func(*http.Request) (*http.Response, error) { return nil, cause })), post(t.Context(), nil))
		got, want := failureOf(err), failureOf(cause)
		if !reflect.DeepEqual(got, want) || reflect.DeepEqual(got, &failure{Text: cause.Error()}) {
			t.Errorf("%+v arrived as %+v", want, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	if err, ok := errors.AsType[*fault.Fault](failureWith(remote(t, nil), post(t.Context(), nil))); !ok || err.Code != "ERR_ACCESS_DENIED" {
		t.Errorf("without a transport: %v", err)
	}
	transport := remote(t, fake(func(*http.Request) (*http.Response, error) { panic("reached") }))
	for want, spoil := range map[string]func(*http.Request){
		"panicked: reached": func(*http.Request) {},
		"method":            func(r *http.Request) { r.Method = "GET /" },
		"scheme":            func(r *http.Request) { r.URL.Scheme = "file" },
		"invalid host":      func(r *http.Request) { r.URL.Host = "a.test@b.test" },
		"Host header":       func(r *http.Request) { r.Host = "a\r\nb" },
		"target":            func(r *http.Request) { r.URL.RawQuery = "a\r\nb" },
		"header name":       func(r *http.Request) { r.Header["a b"] = nil },
		"invalid value":     func(r *http.Request) { r.Header.Set("A", "b\r\nc") },
		"spelled":           func(r *http.Request) { r.Header["content-length"] = []string{"1"} },
		"over the limit":    func(r *http.Request) { r.Header.Set("A", strings.Repeat("a", maxHead)) },
	} {
		request := post(t.Context(), nil)
		spoil(request)
		if err := failureWith(transport, request); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestOpenExchangesAreBounded(t *testing.T) {
	transport := remote(t, fake(echo))
	var last io.Closer
	for range maxExchanges {
		response, err := transport.RoundTrip(post(t.Context(), strings.NewReader("x"))) //nolint:bodyclose // they must stay open
		if err != nil {
			t.Fatal(err)
		}
		last = response.Body
	}
	if err, ok := errors.AsType[*fault.Fault](failureWith(transport, post(t.Context(), nil))); !ok || err.Code != fault.CodeLimit {
		t.Errorf("one too many: %v", err)
	}
	if err := errors.Join(last.Close(), failureWith(transport, post(t.Context(), nil))); err != nil {
		t.Errorf("after one was closed: %v", err)
	}
}

func TestInformationAndUpgrade(t *testing.T) {
	near, far := net.Pipe()
	go func() { _, _ = io.Copy(far, far) }()
	var seen []string
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{
		GotConn: func(got httptrace.GotConnInfo) { seen = append(seen, got.Conn.RemoteAddr().String()) },
		Got1xxResponse: func(code int, _ textproto.MIMEHeader) error {
			seen = append(seen, fmt.Sprint(code))
			return nil
		},
	})
	response, err := remote(t, fake(func(request *http.Request) (*http.Response, error) {
		trace := httptrace.ContextClientTrace(request.Context())
		trace.GotConn(httptrace.GotConnInfo{Conn: near})
		return &http.Response{StatusCode: http.StatusSwitchingProtocols, Body: near}, trace.Got1xxResponse(http.StatusEarlyHints, nil)
	})).RoundTrip(post(ctx, nil))
	if err != nil {
		t.Fatal(err)
	}
	got := make([]byte, 4)
	_, writeErr := response.Body.(io.Writer).Write([]byte("ping"))
	_, readErr := io.ReadFull(response.Body, got)
	if err := errors.Join(writeErr, readErr, response.Body.Close()); err != nil || string(got) != "ping" || fmt.Sprint(seen) != "[pipe 103]" {
		t.Errorf("read %q after %v: %v", got, seen, err)
	}
}

func FuzzHandlers(f *testing.F) {
	place := location{Scheme: "http", Host: "fake.test"}
	for _, head := range []requestHead{{}, {Method: "GET", Location: place}, {Method: "PUT", Location: place, Streamed: true}, {Method: "PUT", Location: place, Body: []byte("x"), Length: 9}} {
		for _, part := range []chunk{{}, {ID: 1, Data: []byte("x"), End: true}, {ID: 1, Failure: &failure{}}} {
			first, _ := cbor.Marshal(head)
			second, _ := cbor.Marshal(part)
			f.Add(first, second)
		}
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var head requestHead
		var part chunk
		if cbor.Unmarshal(first, &head) != nil || cbor.Unmarshal(second, &part) != nil {
			return
		}
		s := newServer(fake(func(request *http.Request) (*http.Response, error) {
			if strings.ContainsAny(request.Method+request.Host+request.URL.RequestURI(), " \r\n") {
				t.Errorf("took %q %q", request.Method, request.URL)
			}
			if request.Body != nil {
				_ = request.Body.Close()
			}
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("x"))}, nil
		}), context.Background)
		defer s.stop()
		answer, _ := s.open(t.Context(), head)
		_, _ = s.upload(t.Context(), part)
		_, _ = s.next(t.Context(), answer.ID)
		_, _ = s.read(t.Context(), part.ID)
		if wrote, _ := s.write(t.Context(), part); wrote.Failure == nil {
			t.Error("wrote to a connection that is not upgraded")
		}
		_, _ = s.close(t.Context(), part.ID)
	})
}
