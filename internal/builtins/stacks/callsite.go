package stacks

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// callSites returns the array that Error.prepareStackTrace is given.
func (t *Tracer) callSites(sites []*site) *goja.Object {
	if t.sitePrototype == nil {
		t.sites, t.sitePrototype = ecma.NewSlot[*site](t.realm), t.newSitePrototype()
	}
	objects := make([]goja.Value, len(sites))
	for i, s := range sites {
		object := t.realm.VM.CreateObject(t.sitePrototype)
		t.sites.Set(object, s)
		objects[i] = object
	}
	return t.realm.Array(objects)
}

func (t *Tracer) siteOf(v goja.Value) (*site, bool) {
	if t.sites == nil {
		return nil, false
	}
	return t.sites.Get(v)
}

func (t *Tracer) newSitePrototype() *goja.Object {
	r := t.realm
	prototype := r.VM.NewObject()
	refuse := func(goja.FunctionCall) goja.Value { panic(r.TypeError("Constructor CallSite is not supported")) }
	r.NewConstructor("CallSite", 0, prototype, refuse, func([]goja.Value, *goja.Object) *goja.Object {
		return refuse(goja.FunctionCall{}).(*goja.Object)
	})
	for _, name := range [...]string{
		"getColumnNumber", "getEnclosingColumnNumber", "getEnclosingLineNumber", "getEvalOrigin", "getFileName", "getFunction",
		"getFunctionName", "getLineNumber", "getMethodName", "getPosition", "getPromiseIndex", "getScriptNameOrSourceURL",
		"getScriptHash", "getThis", "getTypeName", "isAsync", "isConstructor", "isEval", "isNative", "isPromiseAll", "isToplevel", "toString",
	} {
		ecma.Define(prototype, name, r.NewFunction(name, 0, func(call goja.FunctionCall) goja.Value {
			s, ok := t.siteOf(call.This)
			if !ok {
				panic(r.TypeError("CallSite method %s expects CallSite as receiver", name))
			}
			return s.answer(name)
		}))
	}
	return prototype
}

// answer is the result of one of a CallSite's methods.
func (s *site) answer(method string) goja.Value {
	r := s.tracer.realm
	textOr := func(text string, otherwise goja.Value) goja.Value {
		if text == "" {
			return otherwise
		}
		return r.String(text)
	}
	switch method {
	case "getEvalOrigin":
		return textOr(s.evalOrigin(), goja.Undefined())
	case "getFileName", "getScriptNameOrSourceURL":
		name := s.fileName()
		if method != "getFileName" {
			name = s.scriptName()
		}
		if s.Native {
			return goja.Null()
		}
		return textOr(name, goja.Undefined())
	case "getFunction":
		if s.isSloppy() {
			return s.Callee
		}
		return goja.Undefined()
	case "getThis":
		return s.receiver()
	case "getFunctionName":
		return textOr(s.functionName(), goja.Null())
	case "getMethodName":
		return textOr(s.methodName(), goja.Null())
	case "getTypeName":
		return textOr(s.typeName(), goja.Null())
	case "getPosition":
		return r.Int(units(s.text()[:s.offset()]))
	case "getScriptHash":
		if s.Native {
			return r.String("")
		}
		sum := sha256.Sum256([]byte(s.text()))
		return r.String(hex.EncodeToString(sum[:]))
	case "isAsync":
		return r.Bool(s.Awaiting)
	case "isConstructor":
		return r.Bool(s.NewTarget != nil)
	case "isEval":
		return r.Bool(s.isEval())
	case "isToplevel":
		return r.Bool(s.isToplevel() && s.NewTarget == nil)
	case "isNative", "isPromiseAll":
		return r.Bool(false)
	case "toString":
		return r.String(s.describe(false))
	}
	return s.coordinate(method)
}

func (s *site) receiver() goja.Value {
	switch vm := s.tracer.realm.VM; {
	case !s.isSloppy():
		return goja.Undefined()
	case s.isToplevel():
		return vm.GlobalObject()
	default:
		return s.This.ToObject(vm)
	}
}

func (s *site) coordinate(method string) goja.Value {
	if s.Native || method == "getPromiseIndex" {
		return goja.Null()
	}
	line, column, _ := s.position()
	if method == "getEnclosingLineNumber" || method == "getEnclosingColumnNumber" {
		var before string
		line, before = lineAt(s.text(), s.functionStart())
		column = units(before) + 1
	}
	if method == "getLineNumber" || method == "getEnclosingLineNumber" {
		return s.tracer.realm.Int(line)
	}
	return s.tracer.realm.Int(column)
}

// Caller is a frame as util.getCallSites describes it.
type Caller struct {
	Function, Script string
	Line, Column     int
}

// Callers returns up to limit frames of scripts, from within a function in Go. With mapped, it follows source maps.
func (t *Tracer) Callers(limit int64, mapped bool) []Caller {
	var callers []Caller
	for _, s := range t.sitesOf(t.visibleFrames(2*limit, nil, nil, true)) {
		if s.Native || int64(len(callers)) == limit {
			continue
		}
		caller := Caller{Function: s.functionName(), Script: s.scriptName()}
		caller.Line, caller.Column, _ = s.position()
		if mapped {
			if name, line, column, ok := s.original(); ok {
				caller.Script, caller.Line, caller.Column = name, line, column
			}
		}
		callers = append(callers, caller)
	}
	return callers
}
