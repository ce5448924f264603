package remotehttp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"sync"
	"sync/atomic"
)

// An exchange is the parent's side of a request and its response.
type exchange struct {
	life     context.Context
	end      context.CancelFunc
	events   chan event
	stream   *stream // nil unless the request's body is streamed
	response atomic.Pointer[http.Response]

	reading, writing sync.Mutex
}

// A stream is a request's body, as the worker uploads it.
type stream struct {
	*io.PipeReader
	writer  *io.PipeWriter
	trailer http.Header // the request's, which only the transport's goroutine may touch
	given   atomic.Pointer[http.Header]
}

func (s *stream) Read(p []byte) (int, error) {
	n, err := s.PipeReader.Read(p)
	if given := s.given.Load(); err == io.EOF && given != nil && s.trailer != nil { //nolint:errorlint // only a bare io.EOF is a clean end
		maps.Copy(s.trailer, *given)
	}
	return n, err
}

func newExchange(parent context.Context, head *requestHead) (*exchange, *http.Request) {
	e := &exchange{events: make(chan event, 1)}
	e.life, e.end = context.WithCancel(parent)
	request := &http.Request{
		Method: head.Method, URL: head.Location.url(), Host: head.Host, Header: head.Header, Close: head.Close,
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
	}
	if request.Header == nil {
		request.Header = http.Header{}
	}
	if head.Streamed {
		e.stream = &stream{trailer: head.Trailer}
		e.stream.PipeReader, e.stream.writer = io.Pipe()
		context.AfterFunc(e.life, func() { e.stream.writer.CloseWithError(e.life.Err()) })
		request.Body = e.stream
	} else if len(head.Body) > 0 {
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(head.Body)), nil }
		request.Body, _ = request.GetBody()
	}
	if request.Body != nil {
		if request.ContentLength, request.Trailer = head.Length, head.Trailer; head.Chunked {
			request.TransferEncoding = []string{"chunked"}
		}
	}
	return e, request.WithContext(httptrace.WithClientTrace(e.life, e.trace(head)))
}

func (e *exchange) trace(head *requestHead) *httptrace.ClientTrace {
	trace := &httptrace.ClientTrace{}
	if head.WantsConnection {
		trace.GotConn = func(got httptrace.GotConnInfo) {
			e.tell(event{Connection: &connection{addressOf(got.Conn.LocalAddr()), addressOf(got.Conn.RemoteAddr()), got.Reused}})
		}
	}
	if head.WantsInformation {
		trace.Got1xxResponse = func(code int, header textproto.MIMEHeader) error {
			e.tell(event{Information: &responseHead{Code: code, Header: http.Header(header).Clone()}})
			return e.life.Err()
		}
	}
	return trace
}

func (e *exchange) tell(happened event) {
	select {
	case e.events <- happened:
	case <-e.life.Done():
	}
}

// run lasts as long as the exchange. A panic of the host's transport would end the program here.
func (e *exchange) run(transport http.RoundTripper, request *http.Request) {
	defer func() {
		if cause := recover(); cause != nil {
			e.tell(event{Failure: &failure{Text: fmt.Sprintf("The transport panicked: %v", cause)}})
		}
		<-e.life.Done()
	}()
	response, err := transport.RoundTrip(request)
	if err == nil && response == nil {
		err = fmt.Errorf("the transport (%T) returned neither a response nor an error", transport)
	}
	if err != nil {
		e.tell(event{Failure: failureOf(err)})
		return
	}
	_, writable := response.Body.(io.Writer)
	head := &responseHead{
		Code: response.StatusCode, Status: response.Status, Proto: response.Proto, Major: response.ProtoMajor, Minor: response.ProtoMinor,
		Header: response.Header, Trailer: response.Trailer.Clone(), Length: response.ContentLength, TransferEncoding: response.TransferEncoding,
		Close: response.Close, Uncompressed: response.Uncompressed,
		HasBody: response.Body != nil && response.Body != http.NoBody, Writable: writable && response.StatusCode == http.StatusSwitchingProtocols,
	}
	if head.HasBody {
		defer func() { _ = response.Body.Close() }()
		e.response.Store(response)
	}
	e.tell(event{Response: head})
	<-e.life.Done()
}

var errChunkSize = fmt.Errorf("a chunk is over the limit of %d bytes", maxChunk)

func (e *exchange) upload(part chunk) (err error) {
	if e.stream == nil {
		return errors.New("the request has no body to upload")
	}
	if len(part.Data) > maxChunk {
		err = errChunkSize
	} else if err = checkHeader(part.Trailer); err == nil && len(part.Data) > 0 {
		_, err = e.stream.writer.Write(part.Data)
	}
	switch {
	case err != nil:
		e.stream.writer.CloseWithError(err)
	case part.Failure != nil: // nothing of the worker's making reaches the host's transport
		e.stream.writer.CloseWithError(io.ErrUnexpectedEOF)
	case part.End:
		e.stream.given.Store(&part.Trailer)
		return e.stream.writer.Close()
	}
	return err
}

func (e *exchange) read() chunk {
	response := e.response.Load() //nolint:bodyclose // the exchange closes it
	if response == nil {
		return chunk{Failure: &failure{Text: "there is no body to read"}}
	}
	e.reading.Lock()
	defer e.reading.Unlock()
	size := int64(maxChunk)
	if response.ContentLength > 0 {
		size = min(size, response.ContentLength)
	}
	buffer := make([]byte, size)
	n, err := response.Body.Read(buffer)
	if err == io.EOF {
		return chunk{Data: buffer[:n], End: true, Trailer: response.Trailer.Clone()}
	}
	return chunk{Data: buffer[:n], Failure: failureOf(err)}
}

func (e *exchange) write(data []byte) (int, error) {
	if len(data) > maxChunk {
		return 0, errChunkSize
	}
	if response := e.response.Load(); response != nil && response.StatusCode == http.StatusSwitchingProtocols { //nolint:bodyclose // the exchange closes it
		if conn, ok := response.Body.(io.Writer); ok {
			e.writing.Lock()
			defer e.writing.Unlock()
			return conn.Write(data)
		}
	}
	return 0, errors.New("the connection is not upgraded")
}
