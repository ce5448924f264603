package zlib

import (
	"errors"
	"io"
	"strings"

	"github.com/andybalholm/brotli"
)

// startBrotli relies on the library's reader going on after its source has run dry. A test holds that.
func (d *decoder) startBrotli() {
	source := &io.LimitedReader{R: &d.input}
	reader, piece := brotli.NewReader(source), make([]byte, stepSize)
	d.step = func() error {
		source.N = stepSize
		n, err := reader.Read(piece)
		d.output.Write(piece[:n])
		switch {
		case err == nil || errors.Is(err, io.EOF):
			return err
		case !errors.Is(err, io.ErrUnexpectedEOF):
			if err = explainBrotli(err); err != nil {
				return err
			}
			// The library has read beyond the end, and does not say how far. It was one byte at least.
			d.input.WriteByte(0)
			return io.EOF
		case d.input.Len() == 0:
			return errNeedInput
		}
		return nil
	}
}

// explainBrotli goes by the text, since the library exports none of its errors. A test holds the wording.
func explainBrotli(err error) error {
	switch name, ok := strings.CutPrefix(err.Error(), "brotli: "); {
	case !ok:
		return err
	case name == "excessive input": // Node ignores what follows the data
		return nil
	default:
		return &dataError{"BROTLI_DECODER_ERROR_FORMAT_" + name, "Decompression failed"}
	}
}
