package keys

import (
	"bytes"
	"encoding/pem"
	"strings"

	"github.com/cjs/cjs/internal/fault"
)

const (
	certificateLabel = "CERTIFICATE"
	privateLabel     = "PRIVATE KEY"
)

// tidy drops what OpenSSL ignores and encoding/pem does not: a byte order mark before a line, and whatever cannot be seen after it.
func tidy(text []byte) []byte {
	tidied := make([]byte, 0, len(text)+1)
	for line := range bytes.Lines(text) {
		line = bytes.TrimRightFunc(bytes.TrimPrefix(line, []byte("\ufeff")), func(c rune) bool { return c <= ' ' || c > '~' })
		tidied = append(append(tidied, line...), '\n')
	}
	return tidied
}

// firstBlocks returns the first block with each label, taking all those of private keys for one, and all those of certificates.
// A damaged block has no bytes. pem.Decode would pass over it, and so give the issuer's certificate in place of the leaf.
func firstBlocks(text []byte) map[string]*pem.Block {
	const begin = "\n-----BEGIN "
	first := map[string]*pem.Block{}
	for _, part := range strings.Split("\n"+string(tidy(text)), begin)[1:] {
		line, _, _ := strings.Cut(part, "\n")
		label := strings.TrimSuffix(line, "-----")
		block, _ := pem.Decode([]byte(begin + part))
		if block == nil {
			block = &pem.Block{Type: label}
		}
		switch {
		case strings.HasSuffix(label, privateLabel):
			label = privateLabel
		case label == "X509 CERTIFICATE", label == "TRUSTED CERTIFICATE":
			label = certificateLabel
		}
		if first[label] == nil {
			first[label] = block
		}
	}
	return first
}

// CertificateIn returns the DER of the first certificate in PEM text.
func CertificateIn(text []byte) ([]byte, error) {
	switch block := firstBlocks(text)[certificateLabel]; {
	case block == nil:
		return nil, fault.New(fault.Error, "ERR_OSSL_PEM_NO_START_LINE", "error:0480006C:PEM routines::no start line")
	case block.Bytes == nil:
		return nil, fault.New(fault.Error, "ERR_OSSL_PEM_BAD_END_LINE", "error:04800066:PEM routines::bad end line")
	default:
		return block.Bytes, nil
	}
}
