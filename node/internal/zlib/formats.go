package zlib

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"strings"

	"github.com/andybalholm/brotli"
)

const (
	gzipMagic     = "\x1f\x8b"
	deflated      = 8    // the one compression method
	hasDictionary = 0x20 // in a zlib header
)

// A dataError is a fault in compressed data, under the name that zlib.constants has for it.
type dataError struct{ name, message string }

func (e *dataError) Error() string { return e.message }

func corrupt(message string) error { return &dataError{"Z_DATA_ERROR", message} }

func (d *decoder) decode() error {
	switch d.format {
	case "raw":
		return d.drain(flate.NewReaderDict(d, d.dictionary), nil)
	case "brotli":
		return explainBrotli(d.drain(brotli.NewReader(d), nil))
	}
	if !d.await(len(gzipMagic)) {
		return io.ErrUnexpectedEOF
	}
	if d.format == "gzip" || d.format == "auto" && bytes.HasPrefix(d.input, []byte(gzipMagic)) {
		return d.decodeGzip()
	}
	return d.decodeZlib()
}

func (d *decoder) drain(reader io.Reader, err error) error {
	if err == nil {
		_, err = io.Copy(d, reader)
	}
	return err
}

// decodeGzip reads members up to the end of the input, or to padding.
func (d *decoder) decodeGzip() error {
	var member gzip.Reader
	for {
		switch {
		case !d.await(len(gzipMagic)):
			return io.ErrUnexpectedEOF
		case !bytes.HasPrefix(d.input, []byte(gzipMagic)):
			return corrupt("incorrect header check")
		case d.await(4) && d.input[2] != deflated:
			return corrupt("unknown compression method")
		}
		err := member.Reset(d)
		member.Multistream(false)
		if err = d.drain(&member, err); err != nil || !d.await(1) || d.input[0] == 0 {
			return err
		}
	}
}

func (d *decoder) decodeZlib() error {
	header := binary.BigEndian.Uint16(d.input)
	switch {
	case header%31 != 0:
		return corrupt("incorrect header check")
	case header>>8&0xf != deflated:
		return corrupt("unknown compression method")
	case int(header>>12)+8 > d.window:
		return corrupt("invalid window size")
	case header&hasDictionary != 0 && len(d.dictionary) == 0:
		return &dataError{"Z_NEED_DICT", "Missing dictionary"}
	}
	return d.drain(zlib.NewReaderDict(d, d.dictionary))
}

func explain(err error) error {
	if _, ok := errors.AsType[flate.CorruptInputError](err); ok {
		return corrupt("invalid compressed data")
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return &dataError{"Z_BUF_ERROR", "unexpected end of file"}
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		return corrupt("incorrect data check")
	case errors.Is(err, gzip.ErrHeader):
		return corrupt("incorrect header check")
	case errors.Is(err, zlib.ErrDictionary):
		return &dataError{"Z_NEED_DICT", "Bad dictionary"}
	}
	return err
}

// explainBrotli goes by the text, since the library exports none of its errors. A test holds the wording.
func explainBrotli(err error) error {
	if err == nil {
		return nil
	}
	switch name, ok := strings.CutPrefix(err.Error(), "brotli: "); {
	case !ok:
		return err
	case name == "excessive input": // Node ignores what follows the data
		return nil
	default:
		return &dataError{"BROTLI_DECODER_ERROR_FORMAT_" + name, "Decompression failed"}
	}
}
