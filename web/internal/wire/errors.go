package wire

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"syscall"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// A systemError has libuv's name and number on Linux, as the rest of node does.
type systemError struct {
	code    string
	errno   int
	native  syscall.Errno
	winsock syscall.Errno
	text    string
}

var systemErrors = [...]systemError{
	{"EACCES", -13, syscall.EACCES, 10013, "permission denied"},
	{"EMFILE", -24, syscall.EMFILE, 10024, "too many open files"},
	{"EPIPE", -32, syscall.EPIPE, 10058, "broken pipe"},
	{"EADDRINUSE", -98, syscall.EADDRINUSE, 10048, "address already in use"},
	{"EADDRNOTAVAIL", -99, syscall.EADDRNOTAVAIL, 10049, "address not available"},
	{"ENETUNREACH", -101, syscall.ENETUNREACH, 10051, "network is unreachable"},
	{"ECONNABORTED", -103, syscall.ECONNABORTED, 10053, "software caused connection abort"},
	{"ECONNRESET", -104, syscall.ECONNRESET, 10054, "connection reset by peer"},
	{"ETIMEDOUT", -110, syscall.ETIMEDOUT, 10060, "connection timed out"},
	{"ECONNREFUSED", -111, syscall.ECONNREFUSED, 10061, "connection refused"},
	{"EHOSTUNREACH", -113, syscall.EHOSTUNREACH, 10065, "host is unreachable"},
}

// Error returns the error that Node has for err, or null for nil. A *fault.Fault in err's chain speaks for itself.
// A peer that goes too soon is ECONNRESET without a syscall: "socket hang up" before a message, and "aborted" within one.
func Error(r *realm.Realm, err error) goja.Value {
	if err == nil {
		return goja.Null()
	}
	failure, properties := describe(err)
	thrown := r.Host.Thrown(failure).ToObject(r.VM)
	for _, property := range properties {
		r.Check(thrown.Set(property.name, property.value))
	}
	return thrown
}

type property struct {
	name  string
	value any // a string or an int
}

func describe(err error) (*fault.Fault, []property) {
	if failure, ok := errors.AsType[*fault.Fault](err); ok && !failure.Fatal {
		return failure, nil
	}
	coded := func(code, message string) *fault.Fault {
		return &fault.Fault{Class: fault.Error, Code: code, Message: message, Cause: err}
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		code, errno := "EAI_AGAIN", -3001
		if lookup.IsNotFound {
			code, errno = "ENOTFOUND", -3008
		}
		return coded(code, "getaddrinfo "+code+" "+lookup.Name), []property{{"errno", errno}, {"syscall", "getaddrinfo"}, {"hostname", lookup.Name}}
	}
	if system, ok := systemErrorOf(err); ok {
		message, properties := system.at(err)
		return coded(system.code, message), properties
	}
	switch text := err.Error(); {
	case errors.Is(err, io.EOF), strings.Contains(text, "server closed idle connection"):
		return coded("ECONNRESET", "socket hang up"), nil
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, net.ErrClosed), errors.Is(err, context.Canceled):
		return coded("ECONNRESET", "aborted"), nil
	case strings.Contains(text, "malformed HTTP"): // net/http has no type for it
		return coded("HPE_INVALID_CONSTANT", "Parse Error: "+text), nil
	default:
		return coded(tlsCode(err), text), nil
	}
}

func systemErrorOf(err error) (systemError, bool) {
	number, _ := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, io.ErrClosedPipe):
		number = syscall.EPIPE
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, context.DeadlineExceeded):
		number = syscall.ETIMEDOUT
	}
	for _, system := range systemErrors {
		if number == system.native || number == system.winsock {
			return system, true
		}
	}
	return systemError{}, false
}

// at adds the call and the address that err names.
func (s systemError) at(err error) (message string, properties []property) {
	call, address := "connect", net.Addr(nil)
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		switch operation.Op {
		case "dial":
			address = operation.Addr
		case "listen":
			call, address = "listen", operation.Addr
		case "read":
			call = "read"
		default:
			call = "write"
		}
	} else if s.code == "EPIPE" {
		call = "write"
	}
	message, properties = call+" "+s.code, []property{{"errno", s.errno}, {"syscall", call}}
	if call == "listen" {
		message += ": " + s.text
	}
	if address == nil {
		return message, properties
	}
	host, port := endpoint(address)
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP == nil {
		host, port = "::", tcp.Port
	}
	return fmt.Sprintf("%s %s:%d", message, host, port), append(properties, property{"address", host}, property{"port", port})
}

// tlsCode returns OpenSSL's name for a failed handshake, or "".
func tlsCode(err error) string {
	if unknown, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		if unknown.Cert != nil && unknown.Cert.Issuer.String() == unknown.Cert.Subject.String() {
			return "DEPTH_ZERO_SELF_SIGNED_CERT"
		}
		return "UNABLE_TO_VERIFY_LEAF_SIGNATURE"
	}
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return "ERR_TLS_CERT_ALTNAME_INVALID"
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return "CERT_HAS_EXPIRED"
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return "EPROTO"
	}
	return ""
}

// Recover, when deferred, turns a panic of the host's code into *err. On a goroutine of ours it would end the program.
func Recover(err *error, what string) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s panicked: %v", what, cause)
	}
}
