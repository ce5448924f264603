package remotecall

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/fault"
)

// A failure is a *cjs.Error on the pipe. Its texts are bytes, since CBOR's must be valid UTF-8.
type failure struct {
	Name, Code, Message, Hint, Request, File, Excerpt, Stack []byte

	RequireStack        [][]byte
	Line, Column, Caret int
	InText              bool   // the message shows the excerpt
	Fatal               bool   // scripts cannot catch it
	HostError           uint64 // the number of the host's error behind it, or 0
	Sentinel            int    // its cause's place among the sentinels from 1, or 0
}

var sentinels = [...]error{context.Canceled, context.DeadlineExceeded, fs.ErrNotExist, fs.ErrPermission, fs.ErrExist, errors.ErrUnsupported}

// A hostError stands in the worker for an error that the parent keeps.
type hostError uint64

func (hostError) Error() string { return "an error of the host's" }

// keptErrors holds the latest errors that the host has given a worker, for when they come back.
type keptErrors struct {
	mu     sync.Mutex
	last   uint64
	causes map[uint64]keptError
	bytes  int
}

type keptError struct {
	error
	bytes int // that it may hold
}

const maxKeptErrors, maxKeptBytes = 4096, 4 << 20

func (k *keptErrors) add(err error, bytes int) uint64 {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.causes == nil {
		k.causes = map[uint64]keptError{}
	}
	for len(k.causes) >= maxKeptErrors || k.bytes > maxKeptBytes {
		oldest := k.last + 1 - uint64(len(k.causes))
		k.bytes -= k.causes[oldest].bytes
		delete(k.causes, oldest)
	}
	k.last++
	k.causes[k.last] = keptError{err, bytes}
	k.bytes += bytes
	return k.last
}

func (k *keptErrors) get(number uint64) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.causes[number].error
}

// describe may run script code if err is a *goja.Exception.
func (s *side) describe(err error) *failure {
	var e *cjs.Error
	errors.As(s.errors.Error(err), &e)
	f := &failure{
		Name: shortened(e.Name), Code: shortened(e.Code), Message: shortened(e.Message), Hint: shortened(e.Hint), Request: shortened(e.Request),
		File: shortened(e.File), Line: e.Line, Column: e.Column, Excerpt: []byte(e.Excerpt), Stack: shortened(e.Stack),
	}
	for _, file := range e.RequireStack {
		f.RequireStack = append(f.RequireStack, shortened(file))
	}
	if s.isHost {
		f.HostError, f.Fatal, f.Stack = s.kept.add(e.Unwrap(), len(e.Message)+s.given), s.errors.Thrown(e) == nil, nil
		return f
	}
	if e.Excerpt != "" {
		// The caret shows only in the texts.
		detail := e.Detail()
		for caret := range len(e.Excerpt) + 1 {
			if underlined := fault.Underlined(e.Excerpt, caret); strings.Contains(detail, underlined) {
				f.Caret, f.InText = caret, strings.Contains(e.Error(), underlined)
				break
			}
		}
	}
	var number hostError
	errors.As(e, &number)
	f.HostError = uint64(number)
	for i, sentinel := range sentinels {
		if errors.Is(e, sentinel) {
			f.Sentinel = i + 1
			break
		}
	}
	return f
}

func shortened(text string) []byte {
	if len(text) > maxText {
		text = strings.ToValidUTF8(text[:maxText], "") + "..."
	}
	return []byte(text)
}

// revive makes an error of a failure, which may hold anything.
func (s *side) revive(f *failure) error {
	cause := &fault.Fault{Class: fault.Class(f.Name), Code: string(f.Code), Message: string(f.Message)}
	if !s.isHost {
		cause.Class, cause.Cause, cause.Fatal = cmp.Or(cause.Class, fault.Error), hostError(f.HostError), f.Fatal
		cause.Hint = func() string { return string(f.Hint) }
		return cause
	}
	if cause.Cause = s.kept.get(f.HostError); cause.Cause == nil && 0 < f.Sentinel && f.Sentinel <= len(sentinels) {
		cause.Cause = sentinels[f.Sentinel-1]
	}
	cause.Place = fault.Place{Excerpt: string(f.Excerpt), Caret: min(max(f.Caret, 0), len(f.Excerpt))}
	if f.InText {
		cause.Place.File = string(f.File)
	}
	var e *cjs.Error
	errors.As(s.errors.Error(cause), &e)
	e.Name, e.Hint, e.Request, e.Stack = string(f.Name), string(f.Hint), string(f.Request), string(f.Stack)
	e.File, e.Line, e.Column = string(f.File), f.Line, f.Column
	for _, file := range f.RequireStack {
		e.RequireStack = append(e.RequireStack, string(file))
	}
	return e
}

// within says whose value could not be copied. What a script threw stays as it is.
func within(err error, code, subject string) error {
	inner, ok := err.(*fault.Fault) //nolint:errorlint // a wrapped one has its own message
	if !ok {
		return err
	}
	outer := *inner
	outer.Code, outer.Message = cmp.Or(inner.Code, code), subject+": "+inner.Message
	return &outer
}
