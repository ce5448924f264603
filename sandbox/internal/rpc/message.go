package rpc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/fxamacker/cbor/v2"
	"golang.org/x/crypto/cryptobyte"
)

// The limits hold in each direction.
const (
	MaxSize     = 64 << 20 // bytes in a message
	MaxDepth    = 1024     // levels of arrays and maps
	MaxItems    = 4 << 20  // elements in one array or map
	MaxInFlight = 2048     // requests that await a reply

	maxBytesInFlight = 2 * MaxSize
	prefixSize       = 4
)

var (
	// ErrProtocol is what the peer sent and no Conn would.
	ErrProtocol = errors.New("garbled message")
	// ErrClosed is a stream that ended or failed.
	ErrClosed = errors.New("the connection has ended")
)

type kind uint8

const (
	kindRequest kind = iota + 1
	kindReply
	kindFailure // the body is an error's text
	kindCancel
	kindTimeout // a cancellation by a deadline
)

// On the wire, a message is its length, its header and a CBOR item, the body.
type message struct {
	header
	body []byte
}

// A header is a byte, eight bytes, and the name after a byte for its length. As CBOR it would cost as much as a small body.
type header struct {
	Kind kind
	ID   uint64
	Name string
}

// Bytes is a body that is written and read without reflection, and shares its message's memory.
type Bytes []byte

// That is CBOR's byte string with a length of four bytes.
const bytesHead, bytesHeadSize = 0x5a, 5

// These fail only for options that are out of range.
var (
	encoding, _ = cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.UserBufferEncMode()
	decoding, _ = cbor.DecOptions{
		MaxNestedLevels:  MaxDepth,
		MaxArrayElements: MaxItems,
		MaxMapPairs:      MaxItems,
		IndefLength:      cbor.IndefLengthForbidden,
		UTF8:             cbor.UTF8DecodeInvalid, // file names are any bytes
	}.DecMode()
)

// encode refuses what the peer would, so that a value over a limit fails only its own call.
func encode[Body any](head header, body Body) ([]byte, error) {
	frame := append(make([]byte, prefixSize, 128), byte(head.Kind))
	frame = binary.BigEndian.AppendUint64(frame, head.ID)
	frame = append(append(frame, byte(len(head.Name))), head.Name...)
	start, buffer := len(frame), bytes.NewBuffer(frame)
	if data, ok := any(body).(Bytes); ok && len(data) <= MaxSize {
		buffer.Write(binary.BigEndian.AppendUint32(append(buffer.AvailableBuffer(), bytesHead), uint32(len(data))))
		buffer.Write(data)
	} else if err := encoding.MarshalToBuffer(body, buffer); err != nil {
		return nil, err
	}
	frame = buffer.Bytes()
	size := len(frame) - prefixSize
	if size > MaxSize {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, MaxSize)
	}
	if size > MaxDepth { // each level and item takes a byte
		if err := decoding.Wellformed(frame[start:]); err != nil {
			return nil, fmt.Errorf("a message is over a limit: %w", err)
		}
	}
	binary.BigEndian.PutUint32(frame, uint32(size))
	return frame, nil
}

func readMessage(r io.Reader) (m message, err error) {
	var prefix [prefixSize]byte
	if _, err := io.ReadFull(r, prefix[:]); err != nil {
		return m, fmt.Errorf("%w: %w", ErrClosed, err)
	}
	size := binary.BigEndian.Uint32(prefix[:])
	if size > MaxSize {
		return m, fmt.Errorf("%w: %d bytes is over the limit of %d", ErrProtocol, size, MaxSize)
	}
	frame := make([]byte, size)
	if _, err := io.ReadFull(r, frame); err != nil {
		return m, fmt.Errorf("%w: %w", ErrClosed, io.ErrUnexpectedEOF)
	}
	rest, name := cryptobyte.String(frame), cryptobyte.String(nil)
	if !rest.ReadUint8((*uint8)(&m.Kind)) || !rest.ReadUint64(&m.ID) || !rest.ReadUint8LengthPrefixed(&name) {
		return m, fmt.Errorf("%w: its header is cut short", ErrProtocol)
	}
	m.Name, m.body = string(name), rest
	if err := decoding.Wellformed(m.body); err != nil {
		return m, garbled(err)
	}
	return m, nil
}

func decode[Body any](data []byte) (body Body, err error) {
	if into, ok := any(&body).(*Bytes); ok && data[0] == bytesHead { // readMessage has checked its length
		*into = data[bytesHeadSize:]
	} else if err := decoding.Unmarshal(data, &body); err != nil {
		return body, garbled(err)
	}
	return body, nil
}

// garbled keeps only the text of cause, whose io.EOF would pass for the end of the stream.
func garbled(cause error) error { return fmt.Errorf("%w: %s", ErrProtocol, cause.Error()) }
