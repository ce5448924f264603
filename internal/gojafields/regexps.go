package gojafields

import (
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

type regexpObject struct {
	baseObject
	pattern  unsafe.Pointer
	source   goja.String
	standard bool
}

type regexpPattern struct {
	src                                                    string
	global, ignoreCase, multiline, dotAll, sticky, unicode bool
	regexp2Wrapper                                         unsafe.Pointer
}

//nolint:unused // a copy of a layout needs all its fields
type guardedObject struct {
	baseObject
	guardedProps unsafe.Pointer
}

type regExpTables struct{ regExp, regExpPrototype unsafe.Pointer }

func probeRegExps(vm *goja.Runtime) (found regExpTables) {
	sample, err := vm.New(vm.Get("RegExp"))
	if err != nil || !sameLayout[regexpObject](typeAt(sample, "self")) || !sameLayout[regexpPattern](typeAt(sample, "self", "pattern")) ||
		!sameLayout[guardedObject](typeAt(sample.Prototype(), "self")) {
		return found
	}
	return regExpTables{selfOf(sample).table, selfOf(sample.Prototype()).table}
}

// Pattern takes the place of goja's compiled pattern in a RegExp object. It is not for goja's own methods to see.
type Pattern[T any] struct {
	stock regexpPattern
	Value T
}

// foreign marks a Pattern, where goja's own have their matcher.
var foreign [4]unsafe.Pointer

// RegExp is the inside of a RegExp object.
type RegExp regexpObject

// RegExpsKnown reports whether RegExpOf works.
func RegExpsKnown() bool { return known.regExp != nil }

// RegExpOf returns nil if o is not a RegExp.
func RegExpOf(o *goja.Object) *RegExp { return as[RegExp](o, known.regExp) }

// PatternOf returns what SetPattern put in r, or nil if r still has goja's own. T must always be the same type.
func PatternOf[T any](r *RegExp) *Pattern[T] {
	if (*regexpPattern)(r.pattern).regexp2Wrapper != unsafe.Pointer(&foreign) {
		return nil
	}
	return (*Pattern[T])(r.pattern)
}

// SetPattern puts pattern in r.
func SetPattern[T any](r *RegExp, pattern *Pattern[T]) {
	pattern.stock.regexp2Wrapper = unsafe.Pointer(&foreign)
	r.pattern = unsafe.Pointer(pattern)
}

// Source returns the text that goja compiled for r.
func (r *RegExp) Source() goja.String { return r.source }

// Plain reports whether r has this prototype, and no property but a writable lastIndex.
func (r *RegExp) Plain(prototype *goja.Object) bool {
	return r.prototype == prototype && len(r.propNames) == 1 && r.symValues == nil && r.described("lastIndex").writable
}

// SetLastIndex reports false if lastIndex is read-only.
func (r *RegExp) SetLastIndex(value goja.Value) bool {
	property := r.described("lastIndex")
	if property.writable {
		property.value = value
	}
	return property.writable
}

// Snapshot remembers some properties of RegExp.prototype.
type Snapshot struct {
	owner      *baseObject
	properties []remembered
}

type remembered struct {
	name   unistring.String
	value  unsafe.Pointer
	getter *goja.Object
}

// Remember takes a Snapshot of methods and accessors.
func Remember(prototype *goja.Object, names ...string) Snapshot {
	owner := as[baseObject](prototype, known.regExpPrototype)
	if owner == nil {
		return Snapshot{}
	}
	properties := make([]remembered, len(names))
	for i, name := range names {
		property := owner.described(unistring.String(name))
		if property == nil {
			return Snapshot{}
		}
		properties[i] = remembered{unistring.String(name), split(property.value).data, property.getterFunc}
	}
	return Snapshot{owner, properties}
}

// Holds reports whether the properties are surely as they were. It runs no getter.
func (s *Snapshot) Holds() bool {
	for _, was := range s.properties {
		if now := s.owner.described(was.name); now == nil || split(now.value).data != was.value || now.getterFunc != was.getter {
			return false
		}
	}
	return s.owner != nil
}

// Getter returns the function behind an accessor of RegExp.prototype, or nil.
func Getter(prototype *goja.Object, name string) *goja.Object {
	if owner := as[baseObject](prototype, known.regExpPrototype); owner != nil {
		if property := owner.described(unistring.String(name)); property != nil {
			return property.getterFunc
		}
	}
	return nil
}
