package bind

import (
	"fmt"
	"math/big"
	"reflect"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"pgregory.net/rapid"

	"github.com/cjs/cjs"
)

// A randomType is a type, and a way to draw its values.
type randomType struct {
	typ  reflect.Type
	draw func(*rapid.T) reflect.Value
}

func randomTypeOf[T any](values *rapid.Generator[T]) randomType {
	return randomType{reflect.TypeFor[T](), func(t *rapid.T) reflect.Value { return reflect.ValueOf(values.Draw(t, "leaf")) }}
}

var (
	keyTypes = []randomType{
		randomTypeOf(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"__proto__", "constructor", "toJSON", "0"}))),
		randomTypeOf(rapid.Int()), randomTypeOf(rapid.Int8()), randomTypeOf(rapid.Int32()), randomTypeOf(rapid.Int64()), randomTypeOf(rapid.Uint16()), randomTypeOf(rapid.Uint64()),
	}
	leafTypes = append([]randomType{
		randomTypeOf(rapid.Bool()), randomTypeOf(rapid.Float32()), randomTypeOf(rapid.Float64()),
		randomTypeOf(rapid.Map(rapid.String(), func(s string) []byte { return []byte(s) })),
		randomTypeOf(rapid.Map(rapid.Int64Range(-864e13, 864e13), func(ms int64) time.Time { return time.UnixMilli(ms).UTC() })),
		randomTypeOf(rapid.Map(rapid.Int64(), func(n int64) *big.Int { return new(big.Int).Lsh(big.NewInt(n|1), 70) })),
	}, keyTypes...)
)

func drawType(t *rapid.T, depth int) randomType {
	kinds := []reflect.Kind{reflect.Invalid, reflect.Struct, reflect.Slice, reflect.Array, reflect.Map, reflect.Pointer}
	kind := rapid.SampledFrom(kinds).Draw(t, "kind")
	if depth == 0 || kind == reflect.Invalid {
		return rapid.SampledFrom(leafTypes).Draw(t, "type")
	}
	if kind == reflect.Struct {
		return drawStructType(t, depth)
	}
	inner, key := drawType(t, depth-1), rapid.SampledFrom(keyTypes).Draw(t, "key")
	// A pointer to a nil pointer is null like a nil one.
	if kind == reflect.Pointer && inner.typ.Kind() == reflect.Pointer {
		return inner
	}
	typ := map[reflect.Kind]reflect.Type{
		reflect.Slice: reflect.SliceOf(inner.typ), reflect.Array: reflect.ArrayOf(2, inner.typ),
		reflect.Map: reflect.MapOf(key.typ, inner.typ), reflect.Pointer: reflect.PointerTo(inner.typ),
	}[kind]
	return randomType{typ, func(t *rapid.T) reflect.Value {
		v, length := reflect.New(typ).Elem(), rapid.IntRange(0, 3).Draw(t, "length")
		switch kind {
		case reflect.Map:
			v.Set(reflect.MakeMap(typ))
			for range length {
				v.SetMapIndex(key.draw(t), inner.draw(t))
			}
		case reflect.Pointer:
			if length > 0 {
				v.Set(pointerTo(inner.draw(t)))
			}
		case reflect.Slice:
			v.Set(reflect.MakeSlice(typ, length, length))
			fallthrough
		default:
			for i := range v.Len() {
				v.Index(i).Set(inner.draw(t))
			}
		}
		return v
	}}
}

func drawStructType(t *rapid.T, depth int) randomType {
	var members []randomType
	var fields []reflect.StructField
	names := rapid.SampledFrom([]string{"a", "é", "a b", "7", "__proto__", "toString", "length"})
	for i, name := range rapid.SliceOfNDistinct(names, 0, 4, rapid.ID).Draw(t, "names") {
		members = append(members, drawType(t, depth-1))
		tag := fmt.Sprintf(`json:"%s%s"`, name, rapid.SampledFrom([]string{"", ",omitzero", ",string"}).Draw(t, "option"))
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: members[i].typ, Tag: reflect.StructTag(tag)})
	}
	typ := reflect.StructOf(fields)
	return randomType{typ, func(t *rapid.T) reflect.Value {
		v := reflect.New(typ).Elem()
		for i, member := range members {
			v.Field(i).Set(member.draw(t))
		}
		return v
	}}
}

func TestRandomValuesComeBack(t *testing.T) {
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		s := drawType(t, 4)
		want, got := s.draw(t).Interface(), reflect.New(s.typ).Elem()
		value, err := Value(loader, want)
		if err != nil {
			t.Fatal(err)
		}
		// Decode's type must be known when it is compiled.
		err = loader.Do(t.Context(), func() error { return bridgeOf(loader).decode(value, got) })
		if err != nil || !reflect.DeepEqual(got.Interface(), want) {
			t.Fatalf("got %#v, %v\nwant %#v", got, err, want)
		}
	})
}
