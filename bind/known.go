package bind

import (
	"encoding/json"
	"io"
	"math/big"
	"reflect"
	"sync"
	"time"

	"github.com/dop251/goja"
)

// A known is how a type is converted whatever its structure, and what that makes it in TypeScript.
// A direction that has neither goes by the type's kind.
type known struct {
	encode       encoder
	decode       decoder
	gives, takes string
}

func knownOf(t reflect.Type) (k known) {
	switch t {
	case reflect.TypeFor[*goja.Promise](), reflect.TypeFor[goja.ArrayBuffer](), reflect.TypeFor[goja.Proxy]():
		return known{encodeAsIs, decodeHandle, "unknown", "unknown"}
	case reflect.TypeFor[time.Time]():
		return known{encodeTime, decodeTime, "Date", "Date"}
	case reflect.TypeFor[big.Int]():
		return known{encodeBigInt, decodeBigInt, "bigint", "bigint"}
	case reflect.TypeFor[json.Number]():
		return known{encodeJSONNumber, decodeJSONNumber, anyInteger, anyInteger}
	case reflect.TypeFor[error]():
		return known{encode: encodeError, gives: "Error"}
	case reflect.TypeFor[asyncFunc]():
		return known{live(encodeFunction), decodeUnsupported, "unknown", undeclarable(t)}
	}
	switch {
	case t.Implements(reflect.TypeFor[goja.Value]()) && declaredByGoja(t): // a struct that embeds one is not one
		return known{encodeAsIs, decodeAsIs, "unknown", "unknown"}
	case t.Implements(reflect.TypeFor[io.Reader]()):
		return known{live(encodeReader), decodeUnsupported, "AsyncIterable<Uint8Array>", undeclarable(t)}
	case t.Kind() == reflect.Func, t.Kind() == reflect.Chan:
		return k
	}
	// A pointer to a pointer or to an interface has no methods, so those leave it to what they hold.
	pointer, opaque := reflect.PointerTo(t), isOpaque(t)
	switch {
	case pointer.Implements(jsonMarshaler):
		k.encode, k.gives = encodeJSON, "unknown"
	case pointer.Implements(textMarshaler):
		k.encode, k.gives = encodeText, "string"
	case isBareError(t):
		k.encode, k.gives = encodeError, "Error"
	case opaque:
		k.encode, k.gives = encodeUnsupported, undeclarable(t)
	}
	switch {
	case pointer.Implements(jsonUnmarshaler):
		k.decode, k.takes = decodeJSON, "unknown"
	case pointer.Implements(textUnmarshaler):
		k.decode, k.takes = decodeText, "string"
	case opaque:
		k.decode, k.takes = decodeUnsupported, undeclarable(t)
	}
	return k
}

func declaredByGoja(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() == reflect.TypeFor[goja.Object]().PkgPath()
}

// isOpaque reports whether t is a struct, such as sql.DB, that would lose all it holds without a tag that says to.
func isOpaque(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || holdsNoData(t) || len(fieldsOf(t)) > 0 {
		return false
	}
	for field := range t.Fields() {
		if field.Tag.Get("json") == "-" {
			return false
		}
	}
	return true
}

// holdsNoData reports whether t is made of nothing but locks, if anything.
func holdsNoData(t reflect.Type) bool {
	switch t {
	case reflect.TypeFor[sync.Mutex](), reflect.TypeFor[sync.RWMutex](), reflect.TypeFor[sync.Once](), reflect.TypeFor[sync.WaitGroup]():
		return true
	}
	if t.Kind() != reflect.Struct {
		return t.Size() == 0
	}
	for field := range t.Fields() {
		if !holdsNoData(field.Type) {
			return false
		}
	}
	return true
}

// isBareError reports whether t is an error that has no data to show, like those of errors.New and fmt.Errorf.
func isBareError(t reflect.Type) bool {
	if !t.Implements(reflect.TypeFor[error]()) || marshals(t) {
		return false
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct && len(fieldsOf(t)) == 0
}
