package websocket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"slices"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/cjs/cjs/internal/fault"
)

// A frame is a message to send, or the request to close.
type frame struct {
	kind    websocket.MessageType
	payload []byte
	status  websocket.StatusCode // if not zero, the payload is the reason for closing
	sent    func()
}

// A socket is one connection, as goroutines see it.
type socket struct {
	url       string
	protocols []string
	header    http.Header
	link      link
	limit     int64 // of one incoming message
	outbox    *outbox

	opened func(protocol, extensions string)
	// received returns once the script has had the message, which is the backpressure.
	received func(kind websocket.MessageType, payload []byte)
}

// run returns why the connection ended, which is a websocket.CloseError if that was clean. It leaves no goroutine.
func (s *socket) run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	conn, err := s.dial(ctx)
	if err != nil {
		return err
	}
	written := make(chan error)
	go func() { written <- s.write(ctx, conn) }()
	err = s.read(ctx, conn)
	_ = conn.CloseNow() // it is often closed already
	cancel()
	if answer := <-written; answer != nil && errors.Is(err, net.ErrClosed) {
		return answer
	}
	return err
}

func (s *socket) dial(ctx context.Context) (*websocket.Conn, error) {
	conn, response, err := websocket.Dial(ctx, s.url, &websocket.DialOptions{ //nolint:bodyclose // Dial takes the body
		HTTPClient: &http.Client{
			Transport:     &s.link,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		HTTPHeader:   s.header,
		Subprotocols: s.protocols,
		// Like Node, it takes compressed messages and sends none.
		CompressionMode:      websocket.CompressionContextTakeover,
		CompressionThreshold: math.MaxInt,
	})
	if err != nil {
		return nil, err
	}
	if len(s.protocols) > 0 && !slices.Contains(s.protocols, conn.Subprotocol()) {
		_ = conn.CloseNow()
		return nil, fmt.Errorf("the server chose none of the protocols %q", s.protocols)
	}
	conn.SetReadLimit(s.limit)
	s.opened(conn.Subprotocol(), response.Header.Get("Sec-WebSocket-Extensions"))
	return conn, nil
}

func (s *socket) read(ctx context.Context, conn *websocket.Conn) error {
	for {
		kind, payload, err := conn.Read(ctx)
		if errors.Is(err, websocket.ErrMessageTooBig) {
			return fault.New(fault.RangeError, fault.CodeLimit, "A message is over the limit of %d bytes (web.Limits.BufferedBody)", s.limit)
		}
		if err != nil {
			return err
		}
		if kind == websocket.MessageText {
			if !utf8.Valid(payload) {
				err := errors.New("a text message is not UTF-8")
				_ = conn.Close(websocket.StatusInvalidFramePayloadData, err.Error())
				return err
			}
			payload = bytes.TrimPrefix(payload, []byte("\ufeff")) // as Node does
		}
		s.received(kind, payload)
	}
}

// write leaves failures to read, which meets them too. It returns how its closing handshake ended, if it began one:
// the peer's answer goes to whichever of the two is reading.
func (s *socket) write(ctx context.Context, conn *websocket.Conn) error {
	for frame := range s.outbox.frames(ctx) {
		if frame.status != 0 {
			if err := conn.Close(frame.status, string(frame.payload)); err != nil {
				return err
			}
			return s.link.echo(frame.status)
		}
		_ = conn.Write(ctx, frame.kind, frame.payload)
		frame.sent()
	}
	return nil
}
