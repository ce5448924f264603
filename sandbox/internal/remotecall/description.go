package remotecall

import (
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/bind"
)

// A Description is the host's modules as a worker needs to know them. It can be sent by rpc.
type Description struct {
	Modules []string
	Members []member // a group comes just before its own
}

// A member that is neither a function nor a value is a group.
type member struct {
	Module   string
	Path     []string
	Function *signature
	Value    values
}

type signature struct {
	Length          int
	Variadic, Async bool
	Parameters      shape
}

// localName is a module's name in the parent's runtimes, where no name may be special.
func localName(name string) string { return "host-" + hex.EncodeToString([]byte(name)) }

func (s *side) describeModules(modules map[string]map[string]any) (Description, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	d := Description{Modules: slices.Sorted(maps.Keys(modules))}
	for _, name := range d.Modules {
		exports, err := s.loader.Require(ctx, localName(name))
		if err == nil {
			err = s.loader.Do(ctx, func() error { return s.describeGroup(&d, member{Module: name}, modules[name], exports.(*goja.Object)) })
		}
		if err != nil {
			return d, fmt.Errorf("sandbox: the module %q: %w", name, err)
		}
	}
	return d, nil
}

// describeGroup takes a group, and the object that bind has made of it.
func (s *side) describeGroup(d *Description, outer member, group map[string]any, object *goja.Object) (err error) {
	for _, key := range slices.Sorted(maps.Keys(group)) {
		m, value := member{Module: outer.Module, Path: append(slices.Clip(outer.Path), key)}, object.Get(key)
		inner, _ := group[key].(map[string]any)
		if _, isFunction := goja.AssertFunction(value); isFunction {
			m.Function = signatureOf(group[key], value.(*goja.Object))
		}
		if m.Function == nil && inner == nil {
			if m.Value, err = s.encode(value, everything); err != nil {
				return within(err, "ERR_INVALID_ARG_VALUE", "The member "+strings.Join(m.Path, "."))
			}
		}
		if d.Members = append(d.Members, m); inner != nil {
			if err := s.describeGroup(d, m, inner, value.(*goja.Object)); err != nil {
				return err
			}
		}
	}
	return nil
}

// signatureOf takes a member and the function that bind has made of it.
func signatureOf(fn any, bound *goja.Object) *signature {
	s, t := &signature{Length: int(bound.Get("length").ToInteger())}, reflect.TypeOf(fn)
	if s.Async = t == reflect.TypeOf(bind.Async(nil)); s.Async {
		t = reflect.ValueOf(fn).Field(0).Elem().Type()
	}
	if t.Kind() != reflect.Func {
		return nil
	}
	s.Variadic = t.IsVariadic() || t == reflect.TypeFor[func(goja.FunctionCall) goja.Value]()
	seen := map[reflect.Type]bool{reflect.TypeFor[context.Context](): true}
	for parameter := range t.Ins() {
		s.Parameters.add(parameter, seen)
	}
	return s
}
