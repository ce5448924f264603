// Package remotehttp has a worker's HTTP requests made by its parent's transport.
// Only the worker calls, so the parent holds no more of a body than one chunk.
package remotehttp

import (
	"net/http"
	"net/url"
)

const (
	openMethod   = "http.open"
	nextMethod   = "http.next"
	uploadMethod = "http.upload"
	readMethod   = "http.read"
	writeMethod  = "http.write" // to an upgraded connection
	closeMethod  = "http.close"
)

const (
	maxExchanges = 256      // open at once; each may keep three calls in flight
	maxChunk     = 64 << 10 // bytes
	maxHead      = 1 << 20  // bytes in a URL, or in headers
)

type requestHead struct {
	Method, Host    string
	Location        location
	Header, Trailer http.Header
	Length          int64
	Chunked, Close  bool

	Body     []byte // all of a small one
	Streamed bool

	WantsConnection, WantsInformation bool
}

// A location is a URL in parts, since a script's request line need not survive [url.Parse].
type location struct {
	Scheme, Host, Opaque, Path, RawPath, RawQuery string
	ForceQuery                                    bool
	User                                          []string // a name, and perhaps a password
}

func locationOf(u *url.URL) location {
	l := location{u.Scheme, u.Host, u.Opaque, u.Path, u.RawPath, u.RawQuery, u.ForceQuery, nil}
	if password, ok := u.User.Password(); ok {
		l.User = []string{u.User.Username(), password}
	} else if u.User != nil {
		l.User = []string{u.User.Username()}
	}
	return l
}

func (l location) url() *url.URL {
	u := &url.URL{Scheme: l.Scheme, Host: l.Host, Opaque: l.Opaque, Path: l.Path, RawPath: l.RawPath, RawQuery: l.RawQuery, ForceQuery: l.ForceQuery}
	if len(l.User) > 1 {
		u.User = url.UserPassword(l.User[0], l.User[1])
	} else if len(l.User) == 1 {
		u.User = url.User(l.User[0])
	}
	return u
}

type opened struct {
	ID      uint64
	Failure *failure
}

// An event has one of its fields. A response or a failure is the last.
type event struct {
	Connection  *connection
	Information *responseHead
	Response    *responseHead
	Failure     *failure
}

type connection struct {
	Local, Remote address
	Reused        bool
}

// An address is a [net.Addr].
type address string

func (address) Network() string  { return "tcp" }
func (a address) String() string { return string(a) }

type responseHead struct {
	Code, Major, Minor  int
	Status, Proto       string
	Header, Trailer     http.Header
	Length              int64
	TransferEncoding    []string
	Close, Uncompressed bool
	HasBody, Writable   bool
}

// A chunk is a part of a body, in either direction.
type chunk struct {
	ID      uint64      `cbor:",omitempty"`
	Data    []byte      `cbor:",omitempty"`
	End     bool        `cbor:",omitempty"`
	Trailer http.Header `cbor:",omitempty"`
	Failure *failure    `cbor:",omitempty"`
}

type written struct {
	Count   int
	Failure *failure
}
