package zlib

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/andybalholm/brotli"
)

const maxWindowBits = 15

type compressor interface {
	io.WriteCloser
	Flush() error
}

// An encoder writes the gzip and zlib framing itself, because a full flush or a
// new level takes a new compressor in the middle of a stream.
type encoder struct {
	settings
	output            bytes.Buffer
	body              compressor
	checksum          hash.Hash32
	size              uint32
	started, finished bool
	unflushed         bool
}

func (e *encoder) write(input []byte, flush int) error {
	if e.finished {
		return nil
	}
	if !e.started {
		e.started, e.unflushed = true, true
		e.writeHeader()
	}
	if e.body == nil {
		if err := e.startBody(); err != nil {
			return err
		}
	}
	if _, err := e.body.Write(input); err != nil {
		return err
	}
	if e.checksum != nil {
		_, _ = e.checksum.Write(input) // hashes do not fail
	}
	e.size += uint32(len(input))
	e.unflushed = e.unflushed || len(input) > 0
	switch flush {
	case noFlush:
		return nil
	case finish:
		err := e.body.Close()
		e.writeTrailer()
		e.finished, e.body = true, nil
		return err
	default:
		return e.flush(flush == fullFlush)
	}
}

// flush makes all input so far decodable. With forget, later output does not refer back to it.
func (e *encoder) flush(forget bool) (err error) {
	if e.body != nil && e.unflushed {
		e.unflushed, err = false, e.body.Flush()
	}
	if forget && e.body != nil {
		e.body, e.dictionary = nil, nil
	}
	return err
}

func (e *encoder) tune(level int, huffmanOnly bool) error {
	e.level, e.huffmanOnly = level, huffmanOnly
	return e.flush(true)
}

func (e *encoder) startBody() (err error) {
	if e.format == "brotli" {
		e.body = brotli.NewWriterOptions(&e.output, brotli.WriterOptions{Quality: e.level, LGWin: e.window})
		return nil
	}
	level := e.level
	// compress/flate has one window size. Output without matches fits any smaller one.
	if level != flate.NoCompression && (e.huffmanOnly || e.window < maxWindowBits) {
		level = flate.HuffmanOnly
	}
	e.body, err = flate.NewWriterDict(&e.output, level, e.dictionary)
	return err
}

func (e *encoder) writeHeader() {
	switch e.format {
	case "gzip":
		const unix = 3
		effort := map[int]byte{0: 4, 1: 4, 9: 2}[e.level]
		e.output.Write([]byte{0x1f, 0x8b, deflated, 0, 0, 0, 0, 0, effort, unix})
		e.checksum, e.dictionary = crc32.NewIEEE(), nil
	case "zlib":
		effort := [...]int{2, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3}[e.level+1]
		header := (max(e.window, 9)-8)<<12 | deflated<<8 | effort<<6
		if len(e.dictionary) > 0 {
			header |= hasDictionary
		}
		e.output.Write(binary.BigEndian.AppendUint16(nil, uint16(header+31-header%31)))
		if len(e.dictionary) > 0 {
			e.output.Write(binary.BigEndian.AppendUint32(nil, adler32.Checksum(e.dictionary)))
		}
		e.checksum = adler32.New()
	}
}

func (e *encoder) writeTrailer() {
	switch e.format {
	case "gzip":
		e.output.Write(binary.LittleEndian.AppendUint32(nil, e.checksum.Sum32()))
		e.output.Write(binary.LittleEndian.AppendUint32(nil, e.size))
	case "zlib":
		e.output.Write(e.checksum.Sum(nil))
	}
}

func (e *encoder) read(limit int) ([]byte, error) { return bytes.Clone(e.output.Next(limit)), nil }

func (e *encoder) unread() int { return 0 }

func (e *encoder) close() { e.finished, e.body = true, nil }
