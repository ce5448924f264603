package zlib

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/andybalholm/brotli"
)

func TestBrotliWordsItsErrorsAsWeExpect(t *testing.T) {
	decode := func(data ...byte) error {
		_, err := io.ReadAll(brotli.NewReader(bytes.NewReader(data)))
		if err == nil {
			t.Errorf("the library takes % x", data)
		}
		return explainBrotli(err)
	}
	const emptyStream = 0x06
	if err := decode(emptyStream, 'x'); err != nil {
		t.Errorf("bytes after the data: %v", err)
	}
	err := decode(0xff, 0xff, 0xff)
	if failure, ok := errors.AsType[*dataError](err); !ok || failure.name != "BROTLI_DECODER_ERROR_FORMAT_PADDING_2" {
		t.Errorf("bad padding: %#v", err)
	}
}
