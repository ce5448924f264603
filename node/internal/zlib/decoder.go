package zlib

import (
	"bytes"
	"io"
	"iter"
)

// A decoder runs one of Go's readers as a coroutine, which pauses when it has output or needs input.
type decoder struct {
	settings
	input, output []byte
	last          bool // no more input will come
	ended         bool
	err           error
	pause         func([]byte) bool
	resume        func() ([]byte, bool)
	stop          func()
}

func newDecoder(s settings) *decoder {
	d := &decoder{settings: s}
	d.resume, d.stop = iter.Pull(func(pause func([]byte) bool) {
		d.pause = pause
		d.err = explain(d.decode())
		d.ended = true
	})
	return d
}

func (d *decoder) write(input []byte, flush int) error {
	d.input, d.last = append(d.input, input...), d.last || flush == finish
	return nil
}

func (d *decoder) read(limit int) ([]byte, error) {
	if len(d.output) == 0 {
		var running bool
		if d.output, running = d.resume(); !running {
			return nil, d.err
		}
	}
	size := min(limit, len(d.output))
	piece := bytes.Clone(d.output[:size])
	d.output = d.output[size:]
	return piece, nil
}

func (d *decoder) unread() int {
	if !d.ended {
		return 0
	}
	return len(d.input)
}

func (d *decoder) close() { d.stop() }

// await pauses until there are n bytes of input, and reports false if there never will be.
func (d *decoder) await(n int) bool {
	for len(d.input) < n {
		if d.last || !d.pause(nil) {
			return false
		}
	}
	return true
}

func (d *decoder) Read(p []byte) (int, error) {
	if !d.await(1) {
		return 0, io.EOF
	}
	n := copy(p, d.input)
	d.input = d.input[n:]
	return n, nil
}

// ReadByte keeps compress/flate from reading beyond the end of its data.
func (d *decoder) ReadByte() (byte, error) {
	if len(d.input) == 0 && !d.await(1) {
		return 0, io.EOF
	}
	c := d.input[0]
	d.input = d.input[1:]
	return c, nil
}

func (d *decoder) Write(p []byte) (int, error) {
	if !d.pause(p) {
		return 0, io.ErrClosedPipe
	}
	return len(p), nil
}
