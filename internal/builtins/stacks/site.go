package stacks

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

const (
	anonymous = "<anonymous>"
	evalFile  = "<eval>"
)

// site answers V8's questions about a frame, and runs no script code.
type site struct {
	gojafields.Frame
	tracer    *Tracer
	evaluator *site // the frame that called eval, if it is still on the stack
}

func (t *Tracer) sitesOf(frames []gojafields.Frame) []*site {
	sites := make([]*site, len(frames))
	for i := len(frames) - 1; i >= 0; i-- {
		s := &site{Frame: frames[i], tracer: t}
		if sites[i] = s; s.isEval() && i+1 < len(frames) {
			if next := sites[i+1]; s.Callee == nil && !next.Native {
				s.evaluator = next
			} else if next.isEval() && next.text() == s.text() {
				s.evaluator = next.evaluator
			}
		}
	}
	return sites
}

func (s *site) text() string {
	text, _ := s.Source()
	return text
}

func (s *site) isEval() bool { return s.SrcName() == evalFile }

func (s *site) isToplevel() bool {
	return s.This == nil || goja.IsUndefined(s.This) || goja.IsNull(s.This) || s.This == goja.Value(s.tracer.realm.VM.GlobalObject())
}

func (s *site) isMethodCall() bool { return !s.isToplevel() && s.NewTarget == nil }

func (s *site) isSloppy() bool {
	function, scripted := gojafields.FunctionOf(s.Callee)
	return scripted && !function.Strict
}

func (s *site) fileName() string {
	switch files := s.tracer.Files; {
	case s.Native || s.isEval():
		return ""
	case files == nil:
		return s.SrcName()
	default:
		return files.ScriptName(s.SrcName())
	}
}

func (s *site) scriptName() string {
	if name := s.fileName(); strings.HasPrefix(name, "node:") {
		return name
	}
	return cmp.Or(sourceURL(s.text()), s.fileName())
}

// offset is where V8 places the frame in its file.
func (s *site) offset() int {
	text, offset := s.Source()
	if s.Awaiting && strings.HasPrefix(text[offset:], "(") {
		if _, before := chainBefore(text[:offset]); strings.HasSuffix(before, "await") {
			return len(before) - len("await")
		}
	}
	return callStart(text, offset)
}

// position counts the column in UTF-16 units, and again in bytes.
func (s *site) position() (line, column, byteColumn int) {
	at := s.Position()
	text, offset := s.Source()
	lineStart := offset - at.Column + 1
	if text == "" || lineStart < 0 || lineStart > offset {
		return at.Line, at.Column, at.Column
	}
	start := s.offset()
	if start < lineStart {
		line, before := lineAt(text, start)
		return line, units(before) + 1, len(before) + 1
	}
	return at.Line, units(text[lineStart:start]) + 1, start - lineStart + 1
}

// functionStart is the offset of the frame's function, or 0 if that is the whole file.
func (s *site) functionStart() int {
	function, _ := gojafields.FunctionOf(s.Callee)
	text, offset := s.Source()
	from := max(0, offset-len(function.Source))
	if i := strings.Index(text[from:min(len(text), offset+len(function.Source))], function.Source); i >= 0 && function.Source != "" {
		return from + i
	}
	return 0
}

func (s *site) functionName() string {
	name := ""
	if s.Callee != nil {
		name = ownName(s.Callee)
	}
	if name == "" && !s.Native && s.FuncName() != anonymous {
		name = s.FuncName()
	}
	if name == "" {
		name = assignedName(s.text()[:s.functionStart()])
	}
	if s.isEval() && (name == "" || name == "anonymous") {
		return "eval"
	}
	return name
}

func isProxy(o *goja.Object) bool { return o.ExportType() == reflect.TypeFor[goja.Proxy]() }

func (s *site) typeName() string {
	if !s.isMethodCall() {
		return ""
	}
	receiver := s.This.ToObject(s.tracer.realm.VM)
	if isProxy(receiver) {
		// A module's namespace is a proxy too.
		target := receiver.Export().(goja.Proxy).Target()
		if target != nil && !isProxy(target) && target.Prototype() == nil && ecma.GetSymbol(target, goja.SymToStringTag).StrictEquals(s.tracer.realm.ASCII("Module")) {
			return "Module"
		}
		return "Proxy"
	}
	if _, ok := goja.AssertFunction(receiver); ok && ownName(receiver) != "" {
		return ownName(receiver)
	}
	for _, namespace := range [...]string{"JSON", "Math", "Reflect"} {
		if s.Native && gojafields.OwnData(s.tracer.realm.VM.GlobalObject(), namespace) == goja.Value(receiver) {
			return namespace
		}
	}
	for object := receiver; object != nil && !isProxy(object); object = object.Prototype() {
		if class, ok := gojafields.OwnData(object, "constructor").(*goja.Object); ok && object != receiver && ownName(class) != "" {
			return ownName(class)
		}
	}
	return "Object"
}

// methodName is the property through which the receiver has the function, unless several could be meant.
func (s *site) methodName() string {
	if s.isToplevel() || s.Callee == nil {
		return ""
	}
	own := strings.TrimPrefix(strings.TrimPrefix(ownName(s.Callee), "get "), "set ")
	var names []string
	for object := s.This.ToObject(s.tracer.realm.VM); object != nil && !isProxy(object); object = object.Prototype() {
		if names = gojafields.AppendNamesOf(names, object, s.Callee); slices.Contains(names, own) {
			return own
		}
	}
	if names = slices.Compact(names); len(names) == 1 && names[0] != "constructor" {
		return names[0]
	}
	return ""
}

func (s *site) evalOrigin() string {
	if !s.isEval() {
		return ""
	}
	if url := sourceURL(s.text()); url != "" {
		return url
	}
	if s.evaluator == nil {
		return "eval at <anonymous> (unknown source)"
	}
	place := s.evaluator.evalOrigin()
	if place == "" {
		place = s.evaluator.location()
	}
	return "eval at " + cmp.Or(s.evaluator.functionName(), anonymous) + " (" + place + ")"
}

func (s *site) location() string {
	if s.Native {
		return anonymous
	}
	name := s.scriptName()
	if name == "" && s.isEval() {
		name = s.evalOrigin() + ", " + anonymous
	}
	line, column, _ := s.position()
	return placeText(cmp.Or(name, anonymous), line, column)
}

func placeText(name string, line, column int) string {
	return name + ":" + strconv.Itoa(line) + ":" + strconv.Itoa(column)
}

// original follows the file's source map.
func (s *site) original() (name string, line, column int, ok bool) {
	t := s.tracer
	if s.Native || t.Files == nil {
		return "", 0, 0, false
	}
	line, _, column = s.position()
	place, ok := t.Files.Original(s.SrcName(), line, column)
	return place.File, place.Line, place.Column, ok
}

func (s *site) mappedLocation() string {
	if maps := s.tracer.SourceMaps; maps.Enabled && (maps.NodeModules || !strings.Contains(s.SrcName(), "/node_modules/")) {
		if name, line, column, ok := s.original(); ok {
			return placeText(name, line, column)
		}
	}
	return s.location()
}

// describe writes a line of a stack, without the "at".
func (s *site) describe(mapped bool) string {
	location, name := s.location, s.functionName()
	if mapped {
		location = s.mappedLocation
	}
	switch {
	case s.isMethodCall():
		name = qualified(s.typeName(), name, s.methodName())
	case s.NewTarget != nil:
		name = "new " + cmp.Or(name, anonymous)
	}
	text := location()
	if name != "" {
		text = name + " (" + text + ")"
	}
	if s.Awaiting {
		return "async " + text
	}
	return text
}

func qualified(typeName, function, method string) string {
	if function == "" {
		return typeName + "." + cmp.Or(method, anonymous)
	}
	text := function
	if wordStart(function, len(function)) == 0 && function[0] != '#' && function != typeName {
		text = typeName + "." + function
	}
	if method != "" && function != method && !strings.HasSuffix(function, "."+method) && !strings.HasSuffix(function, " "+method) {
		text += " [as " + method + "]"
	}
	return text
}
