package guards

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// slowPeek reads own data properties through their descriptors. It is set only where goja's layout is unknown.
type slowPeek struct{ ownValue ecma.Call }

var ownValueReader = ecma.Program(`(({ getOwnPropertyDescriptor, hasOwn }) => (object, key) => {
	const descriptor = getOwnPropertyDescriptor(object, key);
	if (descriptor && hasOwn(descriptor, 'value')) return descriptor.value;
})(Object)`)

func slowReader(r *ecma.Realm, object *goja.Object) ecma.Call {
	if gojafields.PlainKnown() || object.ExportType() == reflect.TypeFor[goja.Proxy]() {
		return nil
	}
	return ecma.State[slowPeek](r).ownValue
}

// peekLength returns the length of an array or an ordinary array-like, and 0 where a script could notice the look.
func peekLength(r *ecma.Realm, value goja.Value) int64 {
	object, ok := value.(*goja.Object)
	if !ok {
		return 0
	}
	length := gojafields.PlainValue(object, "length")
	if length == nil && object.ClassName() == "Array" {
		length = object.Get("length")
	} else if read := slowReader(r, object); read != nil {
		length = ecma.Invoke(read, nil, object, r.ASCII("length"))
	}
	if length == nil || !goja.IsNumber(length) {
		return 0
	}
	return length.ToInteger()
}

// peekElements returns those elements of an array that can be read without running script code.
func peekElements(r *ecma.Realm, array *goja.Object) []goja.Value {
	read := slowReader(r, array)
	if read == nil {
		return gojafields.PlainElements(array)
	}
	var elements []goja.Value
	for _, key := range array.Keys() {
		if key != "" && key[0] >= '0' && key[0] <= '9' {
			elements = append(elements, ecma.Invoke(read, nil, array, r.String(key)))
		}
	}
	return elements
}
