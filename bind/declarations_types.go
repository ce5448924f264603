package bind

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// typeOf writes t in TypeScript, with null if it may be nil.
func (d *declarer) typeOf(t reflect.Type, way direction) string {
	text := d.present(t, way)
	switch {
	case !nullable(t) || text == "unknown" || way == fromScript && !optional(t):
		return text
	case strings.HasPrefix(text, "(arg") || strings.HasPrefix(text, "(...") || strings.HasPrefix(text, "()"):
		return "(" + text + ") | null"
	}
	return text + " | null"
}

func nullable(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan:
		return true
	}
	return false
}

// optional reports whether a script may leave a t out.
func optional(t reflect.Type) bool {
	return (t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface) && !t.Implements(reflect.TypeFor[io.Reader]())
}

// present writes a t that is not nil.
func (d *declarer) present(t reflect.Type, way direction) string {
	var pointers []reflect.Type
	for ; wellKnown(t, way) == "" && t.Kind() == reflect.Pointer; t = t.Elem() {
		if slices.Contains(pointers, t) {
			return undeclarable(t)
		}
		pointers = append(pointers, t)
	}
	if text := wellKnown(t, way); text != "" {
		return text
	}
	if d.entered[t] || d.named[t] != nil || t.Kind() == reflect.Struct && t.Name() != "" {
		return d.declare(t, way)
	}
	d.entered[t] = true
	defer delete(d.entered, t)
	text := d.structure(t, way)
	if d.named[t] != nil { // it holds itself
		return d.declare(t, way)
	}
	return text
}

// wellKnown writes a type that is converted whatever its structure, and returns "" for any other.
func wellKnown(t reflect.Type, way direction) string {
	if way == toScript {
		return knownOf(t).gives
	}
	return knownOf(t).takes
}

const anyInteger = "number | bigint"

func (d *declarer) structure(t reflect.Type, way direction) string {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.String:
		return "string"
	case kind == reflect.Int64 || kind == reflect.Uint64:
		return anyInteger
	case reflect.Int <= kind && kind <= reflect.Float64:
		return "number"
	case kind == reflect.Interface && (way == toScript || t.NumMethod() == 0):
		return "unknown"
	case isBytes(t):
		return "Uint8Array"
	case kind == reflect.Slice || kind == reflect.Array:
		return d.arrayOf(t.Elem(), way)
	case kind == reflect.Map && isKey(t.Key(), way):
		return "{ [key: string]: " + d.typeOf(t.Elem(), way) + " }"
	case kind == reflect.Struct:
		return d.object(t, way)
	case kind == reflect.Chan && way == toScript && t.ChanDir() != reflect.SendDir:
		return "AsyncIterable<" + d.typeOf(t.Elem(), way) + ">"
	case isSequence(t) && way == toScript:
		return "Iterable<" + d.yielded(t.In(0)) + ">"
	case kind == reflect.Func && !isSequence(t):
		return d.signature(t, way, plainly)
	}
	return undeclarable(t)
}

func isKey(t reflect.Type, way direction) bool {
	if kind := t.Kind(); kind == reflect.String || reflect.Int <= kind && kind <= reflect.Uintptr {
		return true
	}
	return way == toScript && t.Implements(textMarshaler) || way == fromScript && reflect.PointerTo(t).Implements(textUnmarshaler)
}

func (d *declarer) arrayOf(element reflect.Type, way direction) string {
	text := d.typeOf(element, way)
	if !identifierPattern.MatchString(strings.TrimRight(text, "[]")) {
		text = "(" + text + ")"
	}
	return text + "[]"
}

func (d *declarer) object(t reflect.Type, way direction) string {
	var lines []string
	for _, f := range fieldsOf(t) {
		key, t, write := propertyKey(f.name), f.typ, d.typeOf
		if f.omitted() || way == fromScript && optional(t) {
			key += "?"
		}
		if f.quoted && !marshals(t) {
			if t = reflect.TypeFor[string](); nullable(f.typ) {
				t = reflect.PointerTo(t)
			}
		}
		// Its nil is left out, and so never null.
		if way == toScript && (f.omitEmpty || f.omitZero) && t.Kind() == reflect.Pointer && !nullable(t.Elem()) {
			write = d.present
		}
		lines = append(lines, key+": "+write(t, way)+";")
	}
	return braces(lines...)
}

func (d *declarer) yielded(yield reflect.Type) string {
	switch {
	case yield.NumIn() == 0:
		return "[]"
	case yield.NumIn() == 1 || yield.In(1) == reflect.TypeFor[error]():
		return d.typeOf(yield.In(0), toScript)
	}
	return d.tuple([]reflect.Type{yield.In(0), yield.In(1)}, toScript)
}

func (d *declarer) tuple(types []reflect.Type, way direction) string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = d.typeOf(t, way)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// A delivery is how a function's result comes, as a format for its type.
type delivery string

const (
	plainly  delivery = "%s"
	promised delivery = "Promise<%s>"
	awaited  delivery = "%[1]s | PromiseLike<%[1]s>"
)

// signature writes a function that goes one way, and whose arguments so go the other.
func (d *declarer) signature(t reflect.Type, way direction, comes delivery) string {
	if t == reflect.TypeFor[func(goja.FunctionCall) goja.Value]() && way == toScript && comes == plainly {
		return "(...args: unknown[]) => unknown"
	}
	s := signatureOf(t)
	required := s.fixed()
	for way == toScript && required > 0 && optional(s.parameters[required-1]) {
		required--
	}
	parameters := make([]string, len(s.parameters))
	for i, parameter := range s.parameters {
		switch {
		case i == s.fixed():
			parameters[i] = "...args: " + d.arrayOf(parameter.Elem(), !way)
		case way == toScript && parameter.Kind() == reflect.Func && !isSequence(parameter):
			parameters[i] = fmt.Sprintf("arg%d: %s", i+1, d.callback(parameter, comes))
		case i >= required:
			parameters[i] = fmt.Sprintf("arg%d?: %s", i+1, d.typeOf(parameter, !way))
		default:
			parameters[i] = fmt.Sprintf("arg%d: %s", i+1, d.typeOf(parameter, !way))
		}
	}
	result := "void"
	if len(s.results) == 1 {
		result = d.typeOf(s.results[0], way)
	} else if len(s.results) > 1 {
		result = d.tuple(s.results, way)
	}
	return "(" + strings.Join(parameters, ", ") + ") => " + fmt.Sprintf(string(comes), result)
}

// callback writes a function that a script passes. Only an Async function waits for its promise.
func (d *declarer) callback(t reflect.Type, taker delivery) string {
	if taker == promised && len(signatureOf(t).results) > 0 {
		return d.signature(t, fromScript, awaited)
	}
	return d.present(t, fromScript)
}
