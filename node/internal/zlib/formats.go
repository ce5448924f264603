package zlib

import (
	"bytes"
	"encoding/binary"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"
)

const (
	gzipMagic     = "\x1f\x8b"
	deflated      = 8    // the one compression method
	hasDictionary = 0x20 // in a zlib header
)

// The flags of a gzip header.
const (
	hasHeaderCRC  = 0x02
	hasExtra      = 0x04
	hasName       = 0x08
	hasComment    = 0x10
	reservedFlags = 0xe0
)

// A dataError is a fault in compressed data, under the name that zlib.constants has for it.
type dataError struct{ name, message string }

func (e *dataError) Error() string { return e.message }

func corrupt(message string) error { return &dataError{"Z_DATA_ERROR", message} }

// startInflating decodes deflate data into the output and the checksum, if any, and goes on to trailer.
func (d *decoder) startInflating(checksum io.Writer, trailer func() error) {
	body := newInflater(&d.input, d.dictionary)
	d.step = func() error {
		piece, err := body.inflate()
		d.output.Write(piece)
		if checksum != nil {
			_, _ = checksum.Write(piece) // hashes do not fail
		}
		if body.ended {
			d.step = trailer
		}
		return err
	}
}

func (d *decoder) header() error {
	switch {
	case d.input.Len() < len(gzipMagic):
		return errNeedInput
	case d.format != "zlib" && bytes.HasPrefix(d.input.Bytes(), []byte(gzipMagic)):
		d.format, d.dictionary = "gzip", nil
		return d.gzipHeader()
	case d.format == "gzip":
		return corrupt("incorrect header check")
	}
	return d.zlibHeader()
}

func (d *decoder) zlibHeader() error {
	header := binary.BigEndian.Uint16(d.input.Bytes())
	switch {
	case header%31 != 0:
		return corrupt("incorrect header check")
	case header>>8&0xf != deflated:
		return corrupt("unknown compression method")
	case int(header>>12)+8 > d.window:
		return corrupt("invalid window size")
	case header&hasDictionary == 0:
		d.input.Next(2)
		d.dictionary = nil
	case d.input.Len() < 6:
		return errNeedInput
	case len(d.dictionary) == 0:
		return &dataError{"Z_NEED_DICT", "Missing dictionary"}
	case binary.BigEndian.Uint32(d.take(6)[2:]) != adler32.Checksum(d.dictionary):
		return &dataError{"Z_NEED_DICT", "Bad dictionary"}
	}
	checksum := adler32.New()
	d.startInflating(checksum, func() error {
		switch trailer := d.take(4); {
		case trailer == nil:
			return errNeedInput
		case binary.BigEndian.Uint32(trailer) != checksum.Sum32():
			return corrupt("incorrect data check")
		}
		return io.EOF
	})
	return nil
}

func (d *decoder) gzipHeader() error {
	const fixedSize = 10
	start := d.input.Bytes()
	switch {
	case len(start) < 4:
		return errNeedInput
	case start[2] != deflated:
		return corrupt("unknown compression method")
	case start[3]&reservedFlags != 0:
		return corrupt("unknown header flags set")
	case len(start) < fixedSize:
		return errNeedInput
	}
	member := &gzipMember{decoder: d, fields: start[3], checksum: crc32.NewIEEE()}
	member.skip(fixedSize)
	d.step = member.field
	return nil
}

// A gzipMember is one of the gzip files that may follow one another.
type gzipMember struct {
	*decoder
	fields   byte        // the flags of the fields that are still to come
	checksum hash.Hash32 // of the header, and then of the data
	size     uint32
}

func (m *gzipMember) skip(n int) { _, _ = m.checksum.Write(m.input.Next(n)) }

func (m *gzipMember) Write(data []byte) (int, error) {
	m.size += uint32(len(data))
	return m.checksum.Write(data)
}

// field passes over one optional field of the header.
func (m *gzipMember) field() error {
	rest := m.input.Bytes()
	switch {
	case m.fields&hasExtra != 0:
		if len(rest) < 2 || len(rest) < 2+int(binary.LittleEndian.Uint16(rest)) {
			return errNeedInput
		}
		m.skip(2 + int(binary.LittleEndian.Uint16(rest)))
		m.fields &^= hasExtra
	case m.fields&hasName != 0:
		return m.skipText(hasName)
	case m.fields&hasComment != 0:
		return m.skipText(hasComment)
	case m.fields&hasHeaderCRC != 0:
		if len(rest) < 2 {
			return errNeedInput
		}
		if binary.LittleEndian.Uint16(m.take(2)) != uint16(m.checksum.Sum32()) {
			return corrupt("header crc mismatch")
		}
		m.fields &^= hasHeaderCRC
	default:
		m.checksum.Reset()
		m.startInflating(m, m.trailer)
	}
	return nil
}

func (m *gzipMember) skipText(field byte) error {
	end := bytes.IndexByte(m.input.Bytes(), 0)
	if end < 0 {
		m.skip(m.input.Len())
		return errNeedInput
	}
	m.skip(end + 1)
	m.fields &^= field
	return nil
}

func (m *gzipMember) trailer() error {
	switch trailer := m.input.Bytes(); {
	case len(trailer) >= 4 && binary.LittleEndian.Uint32(trailer) != m.checksum.Sum32():
		return corrupt("incorrect data check")
	case len(trailer) < 8:
		return errNeedInput
	case binary.LittleEndian.Uint32(m.take(8)[4:]) != m.size:
		return corrupt("incorrect length check")
	}
	if m.oneMember {
		return io.EOF
	}
	m.whole, m.step = true, m.nextMember
	return nil
}

// nextMember goes on up to the end of the input, or to padding.
func (d *decoder) nextMember() error {
	switch {
	case d.input.Len() == 0:
		return errNeedInput
	case d.input.Bytes()[0] == 0:
		return io.EOF
	}
	d.whole, d.step = false, d.header
	return nil
}
