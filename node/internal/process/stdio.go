package process

import (
	"errors"
	"io"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/term"

	"github.com/cjs/cjs/internal/realm"
)

func stdioBindings(r *realm.Realm) realm.Bindings {
	in := &input{realm: r, referenced: true}
	r.OnClose(in.close)
	return realm.Bindings{
		"write": func(call goja.FunctionCall) goja.Value {
			out, data := r.Stdout(), call.Argument(1)
			if call.Argument(0).ToInteger() == 2 {
				out = r.Stderr()
			}
			var err error
			if goja.IsString(data) {
				_, err = io.WriteString(out, data.String())
			} else {
				_, err = out.Write(r.Bytes(data))
			}
			r.Check(err)
			return goja.Undefined()
		},
		"readInput": func(call goja.FunctionCall) goja.Value {
			in.read(r.Function(call.Argument(0)))
			return goja.Undefined()
		},
		"referenceInput": func(call goja.FunctionCall) goja.Value {
			in.referenced = call.Argument(0).ToBoolean()
			in.updateHold()
			return goja.Undefined()
		},
		"isTerminal": func(call goja.FunctionCall) goja.Value {
			_, ok := terminal(r, call.Argument(0))
			return r.VM.ToValue(ok)
		},
		"terminalSize": func(call goja.FunctionCall) goja.Value {
			if descriptor, ok := terminal(r, call.Argument(0)); ok {
				if columns, rows, err := term.GetSize(descriptor); err == nil {
					return r.VM.NewArray(columns, rows)
				}
			}
			return goja.Undefined()
		},
	}
}

// terminal returns the host's descriptor for one of the script's three, if that is a terminal.
func terminal(r *realm.Realm, fd goja.Value) (descriptor int, ok bool) {
	type file interface{ Fd() uintptr }
	var found file
	switch fd.ToFloat() {
	case 0:
		found, _ = r.Config.Stdin.(file)
	case 1:
		found, _ = r.Config.Stdout.(file)
	case 2:
		found, _ = r.Config.Stderr.(file)
	}
	if found == nil || !r.Config.RevealHost {
		return 0, false
	}
	return int(found.Fd()), term.IsTerminal(int(found.Fd()))
}

// input reads Config.Stdin one chunk at a time, off the loop since a read may block.
type input struct {
	realm      *realm.Realm
	referenced bool
	reading    chan struct{} // closed when the read under way returns; nil if there is none
	release    func()
}

func (in *input) read(callback goja.Callable) {
	r, reading := in.realm, make(chan struct{})
	in.reading = reading
	in.updateHold()
	go func() {
		defer close(reading)
		chunk := make([]byte, 64<<10)
		n, err := io.ReadAtLeast(r.Config.Stdin, chunk, 1)
		r.Loop.Post(func() error {
			in.reading = nil
			in.updateHold()
			failure, memory := goja.Null(), goja.Null()
			if n > 0 {
				memory = r.ArrayBuffer(chunk[:n])
			} else if !errors.Is(err, io.EOF) {
				failure = r.Host.Thrown(err)
			}
			_, err := callback(goja.Undefined(), failure, memory)
			return err
		})
	}()
}

func (in *input) updateHold() {
	wanted := in.reading != nil && in.referenced
	if wanted && in.release == nil {
		in.release = in.realm.Loop.Hold()
	} else if !wanted && in.release != nil {
		in.release()
		in.release = nil
	}
}

// close ends a read under way, if the reader offers a way.
func (in *input) close() {
	if in.reading == nil {
		return
	}
	switch stdin := in.realm.Config.Stdin.(type) {
	case interface{ SetReadDeadline(time.Time) error }:
		if stdin.SetReadDeadline(time.Now()) == nil {
			<-in.reading
			_ = stdin.SetReadDeadline(time.Time{})
		}
	case io.Closer:
		_ = stdin.Close() // only to wake the reader
	}
}
