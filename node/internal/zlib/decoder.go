package zlib

import (
	"bytes"
	"context"
	"errors"
	"io"
)

// stepSize is about how much a step of decoding reads or writes, so that no step takes long.
const stepSize = 64 << 10

var errNeedInput = errors.New("more input is needed")

// A decoder goes in steps and holds nothing but memory, so an abandoned one is simply collected.
type decoder struct {
	settings
	input, output bytes.Buffer
	// step moves some input to the output. It returns errNeedInput, io.EOF at the end of the data, or a fault.
	step    func() error
	last    bool  // no more input will come
	whole   bool  // the data may end here, or another member or frame may follow
	outcome error // the io.EOF or the fault
}

func newDecoder(s settings) *decoder {
	d := &decoder{settings: s}
	switch s.format {
	case "raw":
		d.startInflating(nil, func() error { return io.EOF })
	case "brotli":
		d.startBrotli()
	case "zstd":
		d.step = (&zstdDecoder{decoder: d}).frameHeader
	default:
		d.step = d.header
	}
	return d
}

func (d *decoder) write(_ context.Context, input []byte, flush int) error {
	d.input.Write(input)
	d.last = flush == finish
	return nil
}

func (d *decoder) read(ctx context.Context, limit int) ([]byte, error) {
	for d.output.Len() < limit && d.outcome == nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		err := d.step()
		if !errors.Is(err, errNeedInput) {
			d.outcome = err
			continue
		}
		if d.last && (!d.whole || d.input.Len() > 0) {
			d.outcome = &dataError{"Z_BUF_ERROR", "unexpected end of file"}
		}
		break
	}
	if d.output.Len() > 0 || errors.Is(d.outcome, io.EOF) {
		return bytes.Clone(d.output.Next(limit)), nil
	}
	return nil, d.outcome
}

func (d *decoder) unread() int {
	if d.outcome == nil {
		return 0
	}
	return d.input.Len()
}

// take returns the next n bytes of input, or nil if there are fewer.
func (d *decoder) take(n int) []byte {
	if d.input.Len() < n {
		return nil
	}
	return d.input.Next(n)
}
