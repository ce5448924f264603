// Package remotecall carries calls between a sandbox and its worker: the host's of a script's functions, and a script's of the host's.
//
// Go values meet script values only in the parent, through bind, in runtimes that load no script. So they convert exactly
// as in a pool, and what crosses the pipe is a script's value.
package remotecall

import (
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/cjs/cjs/sandbox/internal/rpc"
)

const (
	callMethod = "call"
	hostMethod = "host.call"

	// The bounds of a value, or of all the arguments of a call.
	maxBytes = 32 << 20
	maxItems = 1 << 20
	// maxBigInt bounds the bytes of one that leaves a worker: nothing interrupts the parent while it writes the digits.
	maxBigInt = 128 << 10
	// maxText bounds the bytes of a call's request and method, and of each text of a failure.
	maxText = 1 << 20
	// Up to so many parts, and bytes of a result, values cost the parent too little to guard against.
	smallArguments, smallResult, smallResultBytes = 100, 4096, 64 << 10
	// partBytes is about the least that a part takes once it is decoded. On the pipe it may take two.
	partBytes = 16

	// maxAsyncCalls leaves room among the requests in flight for files, output, HTTP and the other functions.
	maxAsyncCalls = rpc.MaxInFlight / 2
)

type callRequest struct {
	Request, Method string
	Arguments       values
	Result          shape
}

type hostRequest struct {
	_         struct{} `cbor:",toarray"`
	Member    int      // in the Description
	Arguments values
}

type reply struct {
	_       struct{} `cbor:",toarray"`
	Result  values
	Failure *failure
	Fit     bool // the worker can take another call
}

// A shape is what decoding into some Go types may read of an object, so that no other getter runs and no more is copied.
type shape struct {
	_      struct{} `cbor:",toarray"`
	Fields []string // of every struct among the types
	Open   bool     // it may also list the keys, or call toJSON
}

var shapes sync.Map // of reflect.Type to shape

func shapeOf(t reflect.Type) shape {
	known, ok := shapes.Load(t)
	if !ok {
		var s shape
		s.add(t, map[reflect.Type]bool{})
		known = s
		shapes.Store(t, s)
	}
	return known.(shape)
}

func (s *shape) add(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch pointer := reflect.PointerTo(t); {
	case t.Kind() == reflect.Interface, pointer.Implements(reflect.TypeFor[json.Unmarshaler]()):
		s.Open = true
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
	case t.Kind() == reflect.Map:
		s.Open = true
		s.add(t.Elem(), seen)
	case t.Kind() == reflect.Pointer, t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		s.add(t.Elem(), seen)
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			tag := field.Tag.Get("json")
			if tag == "-" || !field.IsExported() && !field.Anonymous {
				continue
			}
			tagged, _, _ := strings.Cut(tag, ",")
			for _, name := range []string{tagged, field.Name} { // the second counts if the tag is not valid
				if name != "" && !slices.Contains(s.Fields, name) {
					s.Fields = append(s.Fields, name)
				}
			}
			s.add(field.Type, seen)
		}
	}
}
