package process

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
)

// environment is process.env: a copy of Config.Env that turns what it is given into strings.
// It is in Go because packages read NODE_ENV in their hot paths, and a Proxy is slow.
type environment struct {
	vm     *goja.Runtime
	names  []string
	values map[string]goja.Value
}

func newEnvironment(r *realm.Realm) *environment {
	env := &environment{vm: r.VM, values: map[string]goja.Value{}}
	for _, entry := range r.Config.Env {
		name, value, _ := strings.Cut(entry, "=")
		env.Set(name, r.VM.ToValue(value))
	}
	return env
}

func (e *environment) Get(name string) goja.Value { return e.values[name] }
func (e *environment) Has(name string) bool       { return e.values[name] != nil }
func (e *environment) Keys() []string             { return slices.Clone(e.names) }

func (e *environment) Set(name string, value goja.Value) bool {
	if _, isSymbol := value.(*goja.Symbol); isSymbol {
		panic(e.vm.NewTypeError("Cannot convert a Symbol value to a string"))
	}
	if name == "" {
		return true
	}
	if !goja.IsString(value) {
		var text goja.StringBuilder
		text.WriteUTF8String(value.String())
		value = text.String()
	}
	if !e.Has(name) {
		e.names = append(e.names, name)
	}
	e.values[name] = value
	return true
}

func (e *environment) Delete(name string) bool {
	e.names = slices.DeleteFunc(e.names, func(other string) bool { return other == name })
	delete(e.values, name)
	return true
}
