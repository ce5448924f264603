package json

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// nameOf returns a string as goja keeps property names.
func nameOf(s goja.String) unistring.String {
	ascii, units := gojafields.Text(s)
	if units == nil {
		return unistring.String(ascii)
	}
	return unistring.FromUtf16(append([]uint16{unistring.BOM}, units...))
}

// stringOf undoes nameOf.
func stringOf(r *ecma.Realm, name unistring.String) goja.String {
	if units := name.AsUtf16(); units != nil {
		return goja.StringFromUTF16(units[1:])
	}
	return r.ASCII(string(name))
}
