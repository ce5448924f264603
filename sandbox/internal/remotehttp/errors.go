package remotehttp

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"os"
	"syscall"

	"github.com/cjs/cjs/internal/fault"
)

var sentinels = [...]error{
	io.EOF, io.ErrUnexpectedEOF, io.ErrClosedPipe, net.ErrClosed,
	context.Canceled, context.DeadlineExceeded, os.ErrDeadlineExceeded,
}

type tlsFailure uint8

const (
	selfSigned tlsFailure = iota + 1
	unknownAuthority
	wrongHost
	expired
	notTLS
)

// A failure is an error with its text, and the causes by which package web picks Node's code.
type failure struct {
	Text      string
	Sentinels uint8 // a bit for each
	Errno     uint64
	TLS       tlsFailure
	Refusal   *refusal
	Lookup    *lookup
	Op        string // of a net.OpError
	Address   address
}

type refusal struct {
	Class         fault.Class
	Code, Message string
	Properties    []fault.Property
}

type lookup struct {
	Name     string
	NotFound bool
}

func failureOf(err error) *failure {
	if err == nil {
		return nil
	}
	f := &failure{Text: err.Error(), TLS: tlsFailureOf(err)}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		f.Errno = uint64(errno)
	}
	for i, sentinel := range sentinels {
		if errors.Is(err, sentinel) {
			f.Sentinels |= 1 << i
		}
	}
	if own, ok := errors.AsType[*fault.Fault](err); ok && !own.Fatal {
		f.Refusal = &refusal{own.Class, own.Code, own.Message, own.Properties}
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		f.Lookup = &lookup{dns.Name, dns.IsNotFound}
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		f.Op, f.Address = operation.Op, addressOf(operation.Addr)
	}
	return f
}

func addressOf(a net.Addr) address {
	if a == nil {
		return ""
	}
	return address(a.String())
}

func tlsFailureOf(err error) tlsFailure {
	if unknown, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		if unknown.Cert != nil && unknown.Cert.Issuer.String() == unknown.Cert.Subject.String() {
			return selfSigned
		}
		return unknownAuthority
	}
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return wrongHost
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return expired
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return notTLS
	}
	return 0
}

func (f *failure) Error() string { return f.Text }

func (f *failure) Unwrap() (causes []error) {
	if r := f.Refusal; r != nil {
		causes = append(causes, &fault.Fault{Class: r.Class, Code: r.Code, Message: r.Message, Properties: r.Properties})
	}
	if f.Lookup != nil {
		causes = append(causes, &net.DNSError{Err: f.Text, Name: f.Lookup.Name, IsNotFound: f.Lookup.NotFound})
	}
	if f.Op != "" {
		operation := &net.OpError{Op: f.Op, Net: "tcp", Err: errors.New(f.Text)}
		if f.Address != "" {
			operation.Addr = f.Address
		}
		causes = append(causes, operation)
	}
	if f.Errno != 0 {
		causes = append(causes, syscall.Errno(f.Errno))
	}
	for i, sentinel := range sentinels {
		if f.Sentinels&(1<<i) != 0 {
			causes = append(causes, sentinel)
		}
	}
	// The certificate stays with the parent. A blank one is its own issuer.
	switch blank := new(x509.Certificate); f.TLS {
	case selfSigned:
		causes = append(causes, x509.UnknownAuthorityError{Cert: blank})
	case unknownAuthority:
		causes = append(causes, x509.UnknownAuthorityError{})
	case wrongHost:
		causes = append(causes, x509.HostnameError{Certificate: blank})
	case expired:
		causes = append(causes, x509.CertificateInvalidError{Cert: blank, Reason: x509.Expired})
	case notTLS:
		causes = append(causes, tls.RecordHeaderError{Msg: f.Text})
	}
	return causes
}
