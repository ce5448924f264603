package certificate

import (
	"encoding/pem"
	"errors"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/node/internal/crypto/keys"
)

// Whatever is read can be verified without a panic, and its DER reads the same.
func FuzzParse(f *testing.F) {
	archive, err := txtar.ParseFile("../../../testdata/crypto/certificates.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		if block, _ := pem.Decode(file.Data); block != nil {
			f.Add(file.Data)
			f.Add(block.Bytes)
			f.Add(block.Bytes[:len(block.Bytes)/2])
		}
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		cert, err := Parse(input)
		if err != nil {
			if _, coded := errors.AsType[*fault.Fault](err); !coded {
				t.Fatalf("an error without a code: %v", err)
			}
			return
		}
		if again, err := Parse(cert.Raw); err != nil || again.Serial != cert.Serial {
			t.Fatalf("its own DER reads as %+v, %v", again, err)
		}
		if key, err := (keys.Encoding{Format: "der", Type: "spki"}).Parse(cert.PublicKey, false); err == nil {
			_, _ = cert.Verify(t.Context(), key)
		}
	})
}
