package zlib

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"
	"slices"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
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
	size              int64
	failure           error // lasts, because the stream has lost input
	started, finished bool
	unflushed         bool
}

func (e *encoder) write(ctx context.Context, input []byte, flush int) error {
	if e.failure != nil || e.finished {
		return nil
	}
	if e.format == "brotli" {
		input = bytes.Clone(input) // the script may change it while an abandoned step still runs
		e.failure = abandonable(ctx, func() error { return e.encode(ctx, input, flush) })
	} else {
		e.failure = e.encode(ctx, input, flush)
	}
	e.finished = flush == finish
	return ctx.Err()
}

// abandonable returns as soon as ctx ends, and leaves work to stop by itself.
// Brotli can spend a second on one block, and making its blocks smaller makes its output larger.
func abandonable(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("the compressor panicked: %v", cause)
			}
		}()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *encoder) encode(ctx context.Context, input []byte, flush int) error {
	e.size += int64(len(input))
	if e.pledgedSize >= 0 && (e.size > e.pledgedSize || flush == finish && e.size < e.pledgedSize) {
		return &dataError{"ZSTD_error_srcSize_wrong", "Src size is incorrect"}
	}
	if !e.started {
		e.started, e.unflushed = true, true
		e.writeHeader()
	}
	if e.body == nil {
		if flush == finish {
			e.pledgedSize = e.size
		}
		if err := e.startBody(); err != nil {
			return err
		}
	}
	for piece := range slices.Chunk(input, stepSize) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := e.body.Write(piece); err != nil {
			return err
		}
		if e.checksum != nil {
			_, _ = e.checksum.Write(piece) // hashes do not fail
		}
		e.unflushed = true
	}
	switch flush {
	case noFlush:
		return nil
	case finish:
		err := e.body.Close()
		e.writeTrailer()
		e.body = nil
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
	switch e.format {
	case "brotli":
		e.body = brotli.NewWriterOptions(&e.output, brotli.WriterOptions{Quality: e.level, LGWin: e.window})
	case "zstd":
		e.body, err = newZstdWriter(&e.output, e.settings, e.pledgedSize)
	default:
		e.body, err = e.newDeflater()
	}
	return err
}

func (e *encoder) newDeflater() (*flate.Writer, error) {
	// Below this level the library looks for no matches in a short message, which is what dictionaries are for.
	const thorough = 7
	switch {
	case e.level == flate.NoCompression:
		return flate.NewWriter(&e.output, e.level)
	case e.huffmanOnly:
		return flate.NewWriter(&e.output, flate.HuffmanOnly)
	case e.window < maxWindowBits:
		writer, err := flate.NewWriterWindow(&e.output, 1<<max(e.window, 9))
		if err == nil && len(e.dictionary) > 0 {
			writer.ResetDict(&e.output, e.dictionary)
		}
		return writer, err
	case e.level == flate.DefaultCompression || e.level == 6 || len(e.dictionary) > 0:
		return flate.NewWriterDict(&e.output, max(e.level, thorough), e.dictionary)
	}
	return flate.NewWriter(&e.output, e.level)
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
		e.output.Write(binary.LittleEndian.AppendUint32(nil, uint32(e.size)))
	case "zlib":
		e.output.Write(e.checksum.Sum(nil))
	}
}

func (e *encoder) read(_ context.Context, limit int) ([]byte, error) {
	if e.failure != nil {
		return nil, e.failure
	}
	return bytes.Clone(e.output.Next(limit)), nil
}

func (e *encoder) unread() int { return 0 }
