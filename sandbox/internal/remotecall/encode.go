package remotecall

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/fxamacker/cbor/v2"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/keyless"
)

// An encoder copies script values. It is for use within Loader.Do.
type encoder struct {
	*side
	shape shape
	out   values
	items int
	outer []*goja.Object
	keys  []string
}

func (s *side) encode(value goja.Value, wanted shape) (values, error) {
	e := encoder{side: s, shape: wanted}
	err := e.value(value)
	return e.out, err
}

// encodeArguments takes the function's name, for errors.
func (s *side) encodeArguments(name string, arguments []goja.Value, wanted shape) (values, error) {
	e := encoder{side: s, shape: wanted}
	for i, argument := range arguments {
		if err := e.value(argument); err != nil {
			return nil, within(err, "ERR_INVALID_ARG_TYPE", fmt.Sprintf("Argument %d of %s", i+1, name))
		}
	}
	return e.out, nil
}

func (e *encoder) put(k kind, data []byte) error {
	if e.items++; e.items > maxItems || len(e.out)+len(data) > maxBytes {
		return tooLarge()
	}
	if e.items%4096 == 0 {
		e.realm.Poll()
	}
	e.out = e.out.with(k, data)
	return nil
}

func (e *encoder) refuse(format string, args ...any) error {
	message := fmt.Sprintf(format, args...)
	if len(e.keys) > 0 {
		message = strings.Join(e.keys[:min(len(e.keys), 32)], ".") + ": " + message
	}
	return fault.New(fault.TypeError, "", "%s", message)
}

func (e *encoder) refuseKind(name string) error {
	return e.refuse("want data, got %s, which cannot enter or leave a sandbox", name)
}

func (e *encoder) value(v goja.Value) error {
	switch v := v.(type) {
	case *goja.Object:
		return e.object(v)
	case *goja.Symbol:
		return e.refuseKind("symbol")
	case goja.String:
		return e.text(v)
	}
	switch {
	case v == nil || goja.IsUndefined(v):
		return e.put(kindUndefined, nil)
	case goja.IsNull(v):
		return e.put(kindNull, nil)
	case goja.IsNumber(v):
		return e.put(kindNumber, numberData(v.ToFloat()))
	case goja.IsBigInt(v):
		n := v.Export().(*big.Int)
		if !e.isHost && n.BitLen() > 8*maxBigInt {
			return fault.New(fault.RangeError, fault.CodeLimit, "the BigInt is too large to leave a sandbox: the limit is %d bits", 8*maxBigInt)
		}
		if n.Sign() < 0 {
			return e.put(kindNegativeBigInt, n.Bytes())
		}
		return e.put(kindBigInt, n.Bytes())
	default:
		return e.put(kindOfBoolean(v.ToBoolean()), nil)
	}
}

func (e *encoder) text(s goja.String) error {
	if s.Length() > maxBytes {
		return tooLarge()
	}
	if text := s.String(); !strings.Contains(text, "\uFFFD") {
		return e.put(kindString, []byte(text))
	}
	units := make([]byte, 0, 2*s.Length())
	for i := range s.Length() {
		units = binary.BigEndian.AppendUint16(units, s.CharAt(i))
	}
	return e.put(kindUTF16, units)
}

func (e *encoder) object(o *goja.Object) error {
	if slices.Contains(e.outer, o) {
		return e.refuse("the value holds itself")
	}
	if len(e.outer) >= ecma.MaxNesting {
		return tooDeep()
	}
	e.outer = append(e.outer, o)
	defer func() { e.outer = e.outer[:len(e.outer)-1] }()
	switch class := e.classOf(o); class {
	case "Object":
		return e.properties(kindObject, nil, o)
	case "Error":
		data, err := cbor.Marshal(e.describe(e.errors.Failure(o)))
		if err != nil {
			return err
		}
		return e.properties(kindError, data, o)
	case "Array":
		return e.list(o)
	case "typed array", "Uint8Array", "ArrayBuffer":
		return e.memory(o, class)
	case "Date":
		if t, valid := o.Export().(time.Time); valid {
			return e.put(kindDate, numberData(float64(t.UnixMilli())))
		}
		return e.put(kindDate, numberData(math.NaN()))
	case "Map":
		return e.collection(kindMap, o)
	case "Set":
		return e.collection(kindSet, o)
	default:
		return e.refuseKind(class)
	}
}

// classOf tells objects apart as bind does.
func (e *encoder) classOf(o *goja.Object) string {
	switch exported := o.ExportType(); {
	case e.realm.IsArray(o):
		return "Array"
	case ecma.Callable(o) != nil:
		return "function"
	case exported == reflect.TypeFor[goja.Proxy]():
		for o.ExportType() == exported {
			o = o.Export().(goja.Proxy).Target()
		}
		if class := e.classOf(o); class != "Object" {
			return "Proxy of " + class
		}
		return "Object"
	case exported == reflect.TypeFor[[]byte]():
		return "Uint8Array"
	case exported == reflect.TypeFor[goja.ArrayBuffer]():
		return "ArrayBuffer"
	case exported == reflect.TypeFor[*goja.Promise]():
		return "Promise"
	case exported == reflect.TypeFor[[][2]any]():
		return "Map"
	case exported == reflect.TypeFor[[]any]():
		return "Set"
	case exported != nil && exported.Kind() == reflect.Slice:
		return "typed array"
	case e.isHost && iterates(o):
		return "a stream or a sequence"
	}
	if builtin := gojafields.Kind(o); builtin != "" {
		return builtin
	}
	return o.ClassName()
}

// iterates recognizes what bind makes of a reader, a channel or a sequence.
func iterates(o *goja.Object) bool {
	return o.GetSymbol(goja.SymIterator) != nil || o.GetSymbol(goja.SymAsyncIterator) != nil
}

func (e *encoder) memory(o *goja.Object, class string) error {
	holder := goja.Value(o)
	if class != "ArrayBuffer" {
		holder = ecma.Get(o, "buffer")
	}
	if holder.ExportType() == reflect.TypeFor[goja.ArrayBuffer]() && holder.Export().(goja.ArrayBuffer).Detached() {
		return e.refuse("the ArrayBuffer is detached")
	}
	switch class {
	case "ArrayBuffer":
		return e.put(kindArrayBuffer, o.Export().(goja.ArrayBuffer).Bytes())
	case "Uint8Array":
		return e.put(kindBytes, o.Export().([]byte))
	default:
		return e.list(o)
	}
}

func (e *encoder) list(o *goja.Object) error {
	length := ecma.ToLength(ecma.Get(o, "length"))
	if length > maxItems {
		return tooLarge()
	}
	err := e.put(kindArray, nil)
	for i := int64(0); i < length && err == nil; i++ {
		err = e.value(ecma.GetIndex(o, i))
	}
	return e.end(err)
}

func (e *encoder) collection(k kind, o *goja.Object) error {
	err := e.put(k, nil)
	if err != nil {
		return err
	}
	e.realm.VM.ForOf(o, func(entry goja.Value) bool {
		if k == kindSet {
			err = e.value(entry)
			return err == nil
		}
		pair := entry.ToObject(e.realm.VM)
		if err = e.value(ecma.GetIndex(pair, 0)); err == nil {
			err = e.value(ecma.GetIndex(pair, 1))
		}
		return err == nil
	})
	return e.end(err)
}

func (e *encoder) end(err error) error {
	if err != nil {
		return err
	}
	return e.put(kindEnd, nil)
}

func (e *encoder) properties(k kind, data []byte, o *goja.Object) error {
	var keys []string
	if e.shape.Open {
		if keys = o.Keys(); len(keys) == 0 && k == kindObject {
			data = []byte(keyless.Class(o))
		}
	}
	if err := e.put(k, data); err != nil {
		return err
	}
	for _, key := range keys {
		if strings.Contains(key, "\uFFFD") && o.Get(key) == nil {
			return e.refuse("the key %q is not valid Unicode", key)
		}
		if err := e.property(kindKey, key, func() goja.Value { return o.Get(key) }); err != nil {
			return err
		}
	}
	for _, key := range e.shape.Fields {
		// What every object inherits, such as constructor, is no field.
		if slices.Contains(keys, key) || e.blank.Get(key) != nil && !slices.Contains(o.GetOwnPropertyNames(), key) {
			continue
		}
		if err := e.property(kindHiddenKey, key, func() goja.Value { return o.Get(key) }); err != nil {
			return err
		}
	}
	if !e.shape.Open {
		return e.end(nil)
	}
	return e.end(e.property(kindToJSON, "toJSON", func() goja.Value {
		if toJSON := ecma.Callable(ecma.Get(o, "toJSON")); toJSON != nil {
			return ecma.Invoke(toJSON, o, e.realm.ASCII(""))
		}
		return nil
	}))
}

// property leaves out one for which get returns nil.
func (e *encoder) property(k kind, key string, get func() goja.Value) (err error) {
	start := len(e.out)
	e.keys = append(e.keys, key)
	defer func() { e.keys = e.keys[:len(e.keys)-1] }()
	if thrown := e.realm.VM.Try(func() {
		value := get()
		if value == nil {
			return
		}
		if err = e.put(k, []byte(key)); err == nil && k == kindToJSON && value == e.outer[len(e.outer)-1] {
			e.out = e.out[:start] // it stands for itself
		} else if err == nil {
			err = e.value(value)
		}
	}); thrown != nil {
		err = thrown
	}
	if limit, ok := err.(*fault.Fault); err == nil || e.isHost || ok && limit.Code == fault.CodeLimit { //nolint:errorlint // unwrapping a thrown value runs script code
		return err
	}
	e.out = e.out[:start]
	data, err := cbor.Marshal(e.describe(err))
	return cmp.Or(err, e.put(k, []byte(key)), e.put(kindFailure, data))
}

func tooLarge() error {
	return fault.New(fault.RangeError, fault.CodeLimit, "the value is too large to enter or leave a sandbox: the limit is %d MiB and %d parts", maxBytes>>20, maxItems)
}

func tooDeep() error {
	return fault.New(fault.RangeError, fault.CodeLimit, "the value is over %d levels deep", ecma.MaxNesting)
}
