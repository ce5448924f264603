package json

import (
	"encoding/json"
	"math/big"
	"reflect"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// A key is an index, or a name if that is negative.
type key struct {
	index int64
	name  unistring.String
}

// A link is an object that is being written, and its key in the one before.
type link struct {
	key    key
	object *goja.Object
}

type serializer struct {
	*ecma.Realm
	output
	nesting  *ecma.Nesting
	replacer ecma.Call
	allowed  []unistring.String // nil allows all
	gap      goja.String        // nil for none
	path     []link
	names    []unistring.String // of all the objects on path
	count    int
}

func stringify(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	s := serializer{Realm: r, nesting: ecma.State[ecma.Nesting](r), replacer: ecma.Callable(call.Argument(1))}
	defer s.nesting.Restore(s.nesting.Depth)
	defer r.CatchOverflow()
	value := call.Argument(0)
	var holder *goja.Object
	if s.replacer != nil {
		holder = newObject(r, []unistring.String{""}, []goja.Value{value})
	} else if list, ok := call.Argument(1).(*goja.Object); ok && r.IsArray(list) {
		s.allow(list)
	}
	s.setGap(s.unbox(call.Argument(2)))
	s.bytes = make([]byte, 0, 64)
	if !s.value(holder, key{index: -1}, value) {
		return goja.Undefined()
	}
	s.checkLength()
	return s.result(r)
}

func (s *serializer) allow(list *goja.Object) {
	s.allowed = []unistring.String{}
	seen := map[unistring.String]bool{}
	for i := range lengthOf(list) {
		s.step()
		item := ecma.GetIndex(list, i)
		object, _ := item.(*goja.Object)
		if goja.IsString(item) || goja.IsNumber(item) || object != nil && (object.ClassName() == "String" || object.ClassName() == "Number") {
			if name := nameOf(s.ToString(item)); !seen[name] {
				s.allowed, seen[name] = append(s.allowed, name), true
			}
		}
	}
}

func (s *serializer) setGap(space goja.Value) {
	const longest = 10
	if text, ok := space.(goja.String); ok && text.Length() > 0 {
		s.gap = text.Substring(0, min(text.Length(), longest))
	} else if goja.IsNumber(space) && space.ToInteger() > 0 {
		s.gap = s.ASCII(strings.Repeat(" ", int(min(space.ToInteger(), longest))))
	}
}

// unbox returns the primitive in a wrapper or a Go value, and any other value as it is.
func (s *serializer) unbox(value goja.Value) goja.Value {
	object, ok := value.(*goja.Object)
	if !ok {
		return value
	}
	switch object.ClassName() {
	case "Number":
		return object.ToNumber()
	case "String":
		return s.ToString(object)
	case "Boolean":
		return s.Bool(!reflect.Indirect(reflect.ValueOf(object.Export())).IsZero())
	}
	if object.ExportType() == bigIntType {
		return s.VM.ToValue(object.Export())
	}
	return value
}

var (
	bigIntType    = reflect.TypeFor[*big.Int]()
	objectType    = reflect.TypeFor[map[string]any]()
	arrayType     = reflect.TypeFor[[]any]()
	marshalerType = reflect.TypeFor[json.Marshaler]()
	encodableType = reflect.TypeFor[goja.JsonEncodable]()
)

func (s *serializer) checkLength() {
	if s.length() > ecma.MaxStringLength {
		panic(s.RangeError("Invalid string length"))
	}
}

func (s *serializer) step() {
	s.checkLength()
	if s.count++; s.count%pollEvery == 0 {
		s.Poll()
	}
}

func (s *serializer) keyString(k key) goja.String {
	if k.index >= 0 {
		return s.ASCII(strconv.FormatInt(k.index, 10))
	}
	return stringOf(s.Realm, k.name)
}

// value is SerializeJSONProperty. It reports false for a value that JSON leaves out.
func (s *serializer) value(holder *goja.Object, k key, value goja.Value) bool {
	s.step()
	var toJSON goja.Value
	if object, ok := value.(*goja.Object); ok {
		toJSON = object.Get("toJSON")
	} else if goja.IsBigInt(value) {
		toJSON = ecma.Invoke(operationsOf(s.Realm).get, goja.Undefined(), value, s.ASCII("toJSON"))
	}
	if method := ecma.Callable(toJSON); method != nil {
		s.nesting.Enter(s.Realm)
		value = ecma.Invoke(method, value, s.keyString(k))
		s.nesting.Depth--
	}
	if s.replacer != nil {
		value = ecma.Invoke(s.replacer, holder, s.keyString(k), value)
	}
	if object, ok := value.(*goja.Object); ok {
		if kind := object.ExportType(); kind != nil && kind != objectType && kind != arrayType && kind != bigIntType && object.ClassName() != "Date" {
			if kind.Implements(encodableType) {
				value = s.VM.ToValue(object.Export().(goja.JsonEncodable).JsonEncodable())
			} else if kind.Implements(marshalerType) {
				s.marshal(object.Export().(json.Marshaler))
				return true
			}
		}
	}
	return s.converted(k, s.unbox(value))
}

func (s *serializer) marshal(value json.Marshaler) {
	text, err := value.MarshalJSON()
	if err != nil {
		panic(s.VM.NewGoError(err))
	}
	s.text(gojafields.Text(s.String(string(text))))
}

func (s *serializer) converted(k key, value goja.Value) bool {
	switch value := value.(type) {
	case goja.String:
		s.quote(gojafields.Text(value))
		return true
	case *goja.Object:
		return s.object(k, value)
	case *goja.Symbol:
		return false
	}
	switch {
	case goja.IsNumber(value):
		s.number(value)
	case goja.IsUndefined(value):
		return false
	case goja.IsBigInt(value):
		panic(s.TypeError("Do not know how to serialize a BigInt"))
	default:
		s.write(value.String())
	}
	return true
}

func (s *serializer) object(k key, object *goja.Object) bool {
	if _, callable := goja.AssertFunction(object); callable {
		return false
	}
	if object.ClassName() == "RawJSON" {
		s.text(gojafields.Text(object.Get("rawJSON").(goja.String)))
		return true
	}
	for i, outer := range s.path {
		if outer.object.SameAs(object) {
			panic(s.TypeError("%s", describeCircle(s.path[i:], k)))
		}
	}
	s.nesting.Enter(s.Realm)
	s.path = append(s.path, link{k, object})
	var closer string
	var filled bool
	if s.IsArray(object) {
		closer, filled = "]", s.elements(object)
	} else {
		closer, filled = "}", s.members(object)
	}
	s.path = s.path[:len(s.path)-1]
	s.nesting.Depth--
	if filled {
		s.startLine(false)
	}
	s.write(closer)
	return true
}

func (s *serializer) startLine(comma bool) {
	if comma {
		s.write(",")
	}
	if s.gap != nil {
		s.write("\n")
		ascii, units := gojafields.Text(s.gap)
		for range s.path {
			s.text(ascii, units)
		}
	}
}

func (s *serializer) elements(array *goja.Object) (filled bool) {
	length := lengthOf(array)
	if length > ecma.MaxStringLength/2 {
		panic(s.RangeError("Invalid string length"))
	}
	s.write("[")
	for i := range length {
		s.startLine(i > 0)
		if !s.value(array, key{index: i}, ecma.GetIndex(array, i)) {
			s.write("null")
		}
	}
	return length > 0
}

func (s *serializer) members(object *goja.Object) (filled bool) {
	names, before := s.allowed, len(s.names)
	if names == nil {
		var ok bool
		if s.names, ok = gojafields.AppendPlainKeys(s.names, object); !ok {
			s.names = operationsOf(s.Realm).appendKeys(s.names, object)
		}
		names = s.names[before:]
	}
	s.write("{")
	for _, name := range names {
		value := gojafields.PlainValue(object, name)
		if value == nil {
			value = ecma.Invoke(operationsOf(s.Realm).get, goja.Undefined(), object, stringOf(s.Realm, name))
		}
		length, wide := len(s.bytes), s.wide
		s.startLine(filled)
		if units := name.AsUtf16(); units != nil {
			s.quote("", units[1:])
		} else {
			s.quote(string(name), nil)
		}
		if s.write(":"); s.gap != nil {
			s.write(" ")
		}
		if s.value(object, key{-1, name}, value) {
			filled = true
		} else {
			s.bytes, s.wide = s.bytes[:length], wide
		}
	}
	s.names = s.names[:before]
	return filled
}
