package classes

import (
	"fmt"
	"math"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
	"github.com/cjs/cjs/wasm/internal/engine"
)

// An export is where wazero finds something to import.
type export struct {
	instance *instance
	name     string
	named    bool // false for a function that only a table or a funcref gave away
}

// toImportObject returns nil for undefined.
func (s *store) toImportObject(caller string, v goja.Value) *goja.Object {
	imports, ok := v.(*goja.Object)
	if !ok && !goja.IsUndefined(v) {
		panic(s.TypeError("%s: Argument 1 must be an object", caller))
	}
	return imports
}

// readImports looks up the values for a module's imports.
func (s *store) readImports(caller string, module *binary.Module, object goja.Value) []goja.Value {
	imports := s.toImportObject(caller, object)
	if imports == nil && len(module.Imports) > 0 {
		panic(s.TypeError("%s: Imports argument must be present and must be an object", caller))
	}
	values := make([]goja.Value, len(module.Imports))
	for i, wanted := range module.Imports {
		namespace, ok := ecma.Get(imports, wanted.Module).(*goja.Object)
		if !ok {
			panic(s.TypeError(`%s: Import #%d "%s": module is not an object or function`, caller, i, wanted.Module))
		}
		values[i] = ecma.Get(namespace, wanted.Name)
	}
	return values
}

// A link checks one import, and gives it to the instance.
type link struct {
	*instance
	caller   string
	position int
	wanted   *binary.Import
}

func (l link) refusal(format string, args ...any) *goja.Object {
	return linkError.new(l.store.Realm, `%s: Import #%d "%s" "%s": %s`, l.caller, l.position, l.wanted.Module, l.wanted.Name, fmt.Sprintf(format, args...))
}

// to returns the zero export for a function that is called through Go.
func (l link) to(v goja.Value) export {
	switch l.wanted.Kind {
	case binary.Function:
		return l.toFunction(v)
	case binary.Table:
		return l.toTable(v)
	case binary.Memory:
		return l.toMemory(v)
	case binary.Global:
		return l.toGlobal(v)
	default:
		panic(l.refusal("tag import requires a WebAssembly.Tag, which is not supported"))
	}
}

func (l link) toFunction(v goja.Value) export {
	body, t := ecma.Callable(v), l.wanted.Function
	if body == nil {
		panic(l.refusal("function import requires a callable"))
	}
	l.importedFunctions++
	if f, ok := l.store.functions.Get(v); ok {
		if !f.signature.Equal(t) {
			panic(l.refusal("imported function does not match the expected type"))
		}
		if l.functions[l.wanted.Index] = f; f.named {
			return f.export
		}
	}
	l.callbacks = append(l.callbacks, &callback{l.instance, engine.ImportName(l.position), body, t, obstacle(t)})
	return export{}
}

func (l link) toTable(v goja.Value) export {
	t, ok := tableClass.in(l.store.Realm).slot.Get(v)
	if !ok {
		panic(l.refusal("table import requires a WebAssembly.Table"))
	}
	var fault string
	switch wanted, length := l.wanted.Table, t.length(); {
	case length < wanted.Min:
		fault = fmt.Sprintf("is smaller than initial %d, got %d", wanted.Min, length)
	case wanted.HasMax && !t.HasMax:
		fault = fmt.Sprintf("has no maximum length; required: %d", wanted.Max)
	case wanted.HasMax && t.Max > wanted.Max:
		fault = fmt.Sprintf("has a larger maximum size %d than the module's declared maximum %d", t.Max, wanted.Max)
	case wanted.Element != t.Element:
		panic(l.refusal("imported table does not match the expected type"))
	default:
		l.objects[address{binary.Table, l.wanted.Index}] = v
		return t.export
	}
	panic(linkError.new(l.store.Realm, "%s: table import %d %s", l.caller, l.position, fault))
}

func (l link) toMemory(v goja.Value) export {
	m, ok := memoryClass.in(l.store.Realm).slot.Get(v)
	switch wanted := l.wanted.Memory; {
	case !ok:
		panic(l.refusal("memory import must be a WebAssembly.Memory object"))
	case m.pages() < wanted.Min:
		panic(l.refusal("memory import has %d pages which is smaller than the declared initial of %d", m.pages(), wanted.Min))
	case wanted.HasMax && !m.HasMax:
		panic(l.refusal("memory import has no maximum limit, expected at most %d", uint32(math.MaxUint32)))
	case wanted.HasMax && m.Max > wanted.Max:
		panic(l.refusal("memory import has a larger maximum size %d than the module's declared maximum %d", m.Max, wanted.Max))
	case wanted.Shared:
		panic(l.refusal("mismatch in shared state of memory, declared = 1, imported = 0"))
	}
	l.objects[address{binary.Memory, l.wanted.Index}] = v
	return m.export
}

func (l link) toGlobal(v goja.Value) export {
	wanted := l.wanted.Global
	g, ok := globalClass.in(l.store.Realm).slot.Get(v)
	switch {
	case ok && g.Mutable != wanted.Mutable:
		panic(l.refusal("imported global does not match the expected mutability"))
	case ok && g.Type != wanted.Type:
		panic(l.refusal("imported global does not match the expected type"))
	case ok:
		l.objects[address{binary.Global, l.wanted.Index}] = v
		return g.export
	case wanted.Mutable:
		panic(l.refusal("imported mutable global must be a WebAssembly.Global object"))
	case !l.store.fits(wanted.Type, v):
		panic(l.refusal(notFunction))
	case !crosses(wanted.Type), wanted.Type == binary.I64 && !goja.IsBigInt(v),
		wanted.Type != binary.I64 && !wanted.Type.IsReference() && !goja.IsNumber(v):
		panic(l.refusal("global import must be a number, valid Wasm reference, or WebAssembly.Global object"))
	}
	return l.store.newGlobal(wanted, v).export
}
