package bind

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// A valueKind is what typeof says, but for an object the built-in that made it. Errors show it.
type valueKind string

const (
	kindUndefined   valueKind = "undefined"
	kindNull        valueKind = "null"
	kindBoolean     valueKind = "boolean"
	kindNumber      valueKind = "number"
	kindBigInt      valueKind = "bigint"
	kindString      valueKind = "string"
	kindSymbol      valueKind = "symbol"
	kindFunction    valueKind = "function"
	kindObject      valueKind = "object"
	kindArray       valueKind = "array"
	kindBytes       valueKind = "Uint8Array"
	kindTypedArray  valueKind = "typed array"
	kindArrayBuffer valueKind = "ArrayBuffer"
	kindDate        valueKind = "Date"
	kindError       valueKind = "Error"
	kindMap         valueKind = "Map"
	kindSet         valueKind = "Set"
	kindPromise     valueKind = "Promise"
)

func (c *conversion) kindOf(v goja.Value) valueKind {
	switch v := v.(type) {
	case *goja.Object:
		return c.kindOfObject(v)
	case *goja.Symbol:
		return kindSymbol
	case goja.String:
		return kindString
	}
	switch {
	case goja.IsNumber(v):
		return kindNumber
	case v == nil || goja.IsUndefined(v):
		return kindUndefined
	case goja.IsNull(v):
		return kindNull
	case goja.IsBigInt(v):
		return kindBigInt
	default:
		return kindBoolean
	}
}

func (c *conversion) kindOfObject(o *goja.Object) valueKind {
	switch {
	case isOrdinary(o):
		return kindObject
	case c.unguarded: // looking closer throws for a revoked proxy
		return ""
	case c.realm.IsArray(o):
		return kindArray
	case ecma.Callable(o) != nil:
		return kindFunction
	}
	switch exported := o.ExportType(); {
	case exported == reflect.TypeFor[goja.Proxy]():
		return c.kindOfProxy(o)
	case exported == reflect.TypeFor[[]byte]():
		return kindBytes
	case exported == reflect.TypeFor[goja.ArrayBuffer]():
		return kindArrayBuffer
	case exported == reflect.TypeFor[*goja.Promise]():
		return kindPromise
	case exported == reflect.TypeFor[[][2]any]():
		return kindMap
	case exported == naturalListType:
		return kindSet
	case exported != nil && exported.Kind() == reflect.Slice:
		return kindTypedArray
	}
	builtin := gojafields.Kind(o)
	if builtin == "" {
		builtin = o.ClassName()
	}
	if builtin == "Object" {
		return kindObject
	}
	return valueKind(builtin)
}

// kindOfProxy lets a proxy pass for an object only if it stands for one: a Map's entries do not show through.
func (c *conversion) kindOfProxy(o *goja.Object) valueKind {
	for o.ExportType() == reflect.TypeFor[goja.Proxy]() {
		o = o.Export().(goja.Proxy).Target()
	}
	if kind := c.kindOfObject(o); kind != kindObject {
		return "Proxy of " + kind
	}
	return kindObject
}
