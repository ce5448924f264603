// Package keyless tells an object that is empty from one that keeps its data out of its properties.
package keyless

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// Class names an object that has no keys because its data is elsewhere, as with Headers or an iterator. Otherwise it returns "".
func Class(o *goja.Object) string {
	tag := ecma.GetSymbol(o, goja.SymToStringTag)
	switch {
	case o.Prototype() == nil: // as a module's namespace, which has a tag
		return ""
	case goja.IsString(tag):
		return tag.String()
	case ecma.Callable(o.GetSymbol(goja.SymIterator)) != nil, ecma.Callable(o.GetSymbol(goja.SymAsyncIterator)) != nil:
		return "an iterable"
	}
	return ""
}
