package gojafields

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

type baseJsFuncObject struct {
	baseFuncObject
	stash, privEnv unsafe.Pointer
	prg            *goja.Program
	src            string
	strict         bool
}

//nolint:unused // a copy of a layout needs all its fields
type errorObject struct {
	baseObject
	stack          []goja.StackFrame
	stackPropAdded bool
}

// scriptedTables are for the kinds of function that a script can write, and for errors.
type scriptedTables struct {
	known     bool
	functions []unsafe.Pointer // the plain function and the class come first
	error     unsafe.Pointer
	base      reflect.Type // goja's baseObject
}

var scripted = probeScripted()

func probeScripted() (found scriptedTables) {
	if known.native == nil {
		return found
	}
	vm := goja.New()
	samples, err := vm.RunString(`[function () {}, class {}, () => {}, async () => {}, function* () {}, async function () {},
		{ m() {} }.m, { *m() {} }.m, { async m() {} }.m]`)
	failure := vm.NewTypeError()
	if err != nil || !sameLayout[errorObject](typeAt(failure, "self")) {
		return found
	}
	for _, sample := range as[arrayObject](samples.(*goja.Object), known.array).values {
		function := sample.(*goja.Object)
		if !sameLayout[baseJsFuncObject](leading(typeAt(function, "self"), "baseJsFuncObject")) {
			return scriptedTables{}
		}
		found.functions = append(found.functions, selfOf(function).table)
	}
	found.known, found.error, found.base = true, selfOf(failure).table, typeAt(failure, "self", "baseObject")
	return found
}

// leading returns the struct of that name with which outer starts, or nil.
func leading(outer reflect.Type, name string) reflect.Type {
	for outer != nil && outer.Kind() == reflect.Struct && outer.NumField() > 0 {
		if outer.Name() == name {
			return outer
		}
		outer = outer.Field(0).Type
	}
	return nil
}

func (t *scriptedTables) inside(function *goja.Object) *baseJsFuncObject {
	if function == nil || !t.known || !slices.Contains(t.functions, selfOf(function).table) {
		return nil
	}
	return (*baseJsFuncObject)(selfOf(function).data)
}

func (t *scriptedTables) constructs(function *goja.Object) bool {
	return slices.Contains(t.functions[:2], selfOf(function).table)
}

// Function describes a function that a script wrote.
type Function struct {
	Source string
	Strict bool
	Plain  bool // not a class, a method, an arrow, a generator or async
}

// FunctionOf reports false for any other object, and for nil.
func FunctionOf(o *goja.Object) (Function, bool) {
	inside := scripted.inside(o)
	if inside == nil {
		return Function{}, false
	}
	return Function{inside.src, inside.strict, selfOf(o).table == scripted.functions[0]}, true
}

// traceKey is not the encoding of any string, so no script can name it.
const traceKey = "\xff"

// AttachTrace keeps a value out of sight in an error. It reports false for any other object.
func AttachTrace(o *goja.Object, trace goja.Value) bool {
	inside := as[errorObject](o, scripted.error)
	if inside != nil {
		inside.values[traceKey] = trace
	}
	return inside != nil
}

// TraceOf returns what AttachTrace kept, or nil.
func TraceOf(o *goja.Object) goja.Value {
	if inside := as[errorObject](o, scripted.error); inside != nil {
		return inside.values[traceKey]
	}
	return nil
}

// PreemptStack gives an error an accessor in place of the stack that goja has yet to write. It reports false if there is no such stack.
func PreemptStack(o, getter, setter *goja.Object) bool {
	inside := as[errorObject](o, scripted.error)
	if inside == nil || inside.stackPropAdded || !inside.extensible {
		return false
	}
	inside.stackPropAdded = true
	inside.values["stack"] = join[goja.Value](iface{known.property, unsafe.Pointer(&valueProperty{
		configurable: true, accessor: true, getterFunc: getter, setterFunc: setter,
	})})
	inside.propNames = append(append(make([]unistring.String, 0, len(inside.propNames)+1), "stack"), inside.propNames...)
	return true
}

// storedIn returns the properties that an object has made so far, or nil if it keeps them in another way.
func storedIn(o *goja.Object) map[unistring.String]goja.Value {
	switch {
	case !scripted.known:
		return nil
	case selfOf(o).table != known.native && leading(typeAt(o, "self"), "baseObject") != scripted.base:
		return nil
	}
	return (*baseObject)(selfOf(o).data).values
}

// OwnData returns the value of an own data property, or nil, and runs no script code. name must be ASCII.
func OwnData(o *goja.Object, name string) goja.Value {
	stored, made := storedIn(o)[unistring.String(name)]
	if !made && scripted.known && known.templated != nil {
		if table := selfOf(o).table; table == known.templated || table == known.templatedFunc || table == known.templatedArray {
			if (*(*objectTemplate)((*templatedObject)(selfOf(o).data).tmpl).factories())[unistring.String(name)] != nil {
				return o.Get(name)
			}
		}
	}
	if stored != nil && split(stored).table == known.property {
		return (*valueProperty)(split(stored).data).value
	}
	return stored
}

// AppendNamesOf appends the names of the own properties that have function as their value, getter or setter.
func AppendNamesOf(names []string, o, function *goja.Object) []string {
	for name, stored := range storedIn(o) {
		holds := stored == goja.Value(function)
		if split(stored).table == known.property {
			property := (*valueProperty)(split(stored).data)
			holds = property.value == goja.Value(function) || property.getterFunc == function || property.setterFunc == function
		}
		if holds {
			names = append(names, name.String())
		}
	}
	return names
}
