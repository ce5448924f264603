package zlib

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

// From RFC 8878.
const (
	zstdMagic           = "\x28\xb5\x2f\xfd"
	zstdSkippableMagic  = "\x2a\x4d\x18" // after a byte from 0x50 to 0x5f
	zstdDictionaryMagic = "\x37\xa4\x30\xec"
	zstdMaxBlock        = 128 << 10
	zstdRepeatedBlock   = 1
	zstdCompressedBlock = 2
)

func explainZstd(err error) error {
	switch {
	case errors.Is(err, zstd.ErrCRCMismatch):
		return &dataError{"ZSTD_error_checksum_wrong", "Restored data doesn't match checksum"}
	case errors.Is(err, zstd.ErrUnknownDictionary):
		return &dataError{"ZSTD_error_dictionary_wrong", "Dictionary mismatch"}
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return &dataError{"ZSTD_error_frameParameter_windowTooLarge", "Frame requires too much memory for decoding"}
	}
	return &dataError{"ZSTD_error_corruption_detected", "Data corruption detected"}
}

func badZstdDictionary() error {
	return &dataError{"ZSTD_error_dictionary_corrupted", "Dictionary is corrupted"}
}

// newZstdWriter announces size in the frame, unless it is negative. With a concurrency of 1, it starts no goroutine.
func newZstdWriter(output io.Writer, s settings, size int64) (compressor, error) {
	options := []zstd.EOption{
		zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true), zstd.WithZeroFrames(true), zstd.WithSingleSegment(true),
		zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(s.level)), zstd.WithEncoderCRC(s.withChecksum),
	}
	if s.window > 0 {
		options = append(options, zstd.WithWindowSize(min(1<<s.window, 8<<20))) // all of it is allocated at once
	}
	if bytes.HasPrefix(s.dictionary, []byte(zstdDictionaryMagic)) {
		options = append(options, zstd.WithEncoderDict(s.dictionary))
	} else if len(s.dictionary) > 0 {
		options = append(options, zstd.WithEncoderDictRaw(0, s.dictionary))
	}
	writer, err := zstd.NewWriter(nil, options...)
	if err != nil {
		return nil, badZstdDictionary() // the scripts check the other options
	}
	writer.ResetContentSize(output, size)
	return writer, nil
}

// A zstdDecoder hands the library whole blocks only, because its reader fails for good once its source runs dry.
type zstdDecoder struct {
	*decoder
	reader      *zstd.Decoder
	released    bytes.Buffer
	piece       []byte
	hasChecksum bool
	toSkip      int64
}

func (z *zstdDecoder) openReader() (err error) {
	options := []zstd.DOption{
		zstd.WithDecoderConcurrency(1), zstd.WithDecodeBuffersBelow(0), zstd.WithDecoderMaxWindow(1 << z.window),
	}
	if bytes.HasPrefix(z.dictionary, []byte(zstdDictionaryMagic)) {
		options = append(options, zstd.WithDecoderDicts(z.dictionary))
	} else if len(z.dictionary) > 0 {
		options = append(options, zstd.WithDecoderDictRaw(0, z.dictionary))
	}
	if z.reader, err = zstd.NewReader(nil, options...); err != nil {
		return badZstdDictionary()
	}
	z.piece = make([]byte, zstdMaxBlock+1)
	return nil
}

func mayStartFrame(data []byte) bool {
	agrees := func(data []byte, magic string) bool {
		return bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))])
	}
	return agrees(data, zstdMagic) || data[0]>>4 == 5 && agrees(data[1:], zstdSkippableMagic)
}

func (z *zstdDecoder) frameHeader() error {
	if !mayStartFrame(z.input.Bytes()) {
		if z.whole {
			return io.EOF
		}
		return &dataError{"ZSTD_error_prefix_unknown", "Unknown frame descriptor"}
	}
	var header zstd.Header
	if err := header.Decode(z.input.Bytes()); errors.Is(err, io.ErrUnexpectedEOF) {
		return errNeedInput
	} else if err != nil {
		return &dataError{"ZSTD_error_frameParameter_unsupported", "Unsupported frame parameter"}
	}
	start := z.input.Next(header.HeaderSize)
	z.whole = false
	if header.Skippable {
		z.toSkip, z.step = int64(header.SkippableSize), z.skipFrame
		return nil
	}
	if z.reader == nil {
		if err := z.openReader(); err != nil {
			return err
		}
	}
	z.released.Write(start)
	z.hasChecksum, z.step = header.HasCheckSum, z.block
	return z.reader.Reset(&z.released)
}

func (z *zstdDecoder) skipFrame() error {
	z.toSkip -= int64(len(z.input.Next(int(min(z.toSkip, int64(z.input.Len()))))))
	if z.toSkip > 0 {
		return errNeedInput
	}
	z.whole, z.step = true, z.frameHeader
	return nil
}

func (z *zstdDecoder) block() error {
	const headerSize = 3
	start := z.input.Bytes()
	if len(start) < headerSize {
		return errNeedInput
	}
	last, kind, size := start[0]&1 == 1, start[0]>>1&3, int(start[0]>>3)|int(binary.LittleEndian.Uint16(start[1:]))<<5
	if size > zstdMaxBlock || kind > zstdCompressedBlock {
		return explainZstd(zstd.ErrReservedBlockType)
	}
	length := headerSize + size
	if kind == zstdRepeatedBlock {
		length = headerSize + 1
	}
	if last && z.hasChecksum {
		length += 4
	}
	block := z.take(length)
	if block == nil {
		return errNeedInput
	}
	// After a block with no output, the library would read on. A compressed one has no literals and no sequences.
	if !last && (size == 0 || kind == zstdCompressedBlock && string(block[headerSize:]) == "\x00\x00") {
		return nil
	}
	z.released.Write(block)
	n, err := z.reader.Read(z.piece)
	z.output.Write(z.piece[:n])
	if err != nil && (!last || !errors.Is(err, io.EOF)) {
		return explainZstd(err)
	}
	if last {
		z.whole, z.step = true, z.frameHeader
	}
	return nil
}
