package bind

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

// Module returns a module of Go functions and values, for [cjs.WithModule]. Each runtime converts the members as [Value] does
// when it first asks for the module, and an ES module can import them by name. A map[string]any groups further members.
//
// A function's arguments are read as by [Decode], and a wrong one is a TypeError that names it. A leading [context.Context]
// gets the call's. Several results make an array. A last error is thrown, and [errors.Is] finds it if it reaches Go again;
// a [*cjs.Error] keeps its Name, Code and Message.
func Module(exports map[string]any) func(*cjs.Module) error {
	exports = maps.Clone(exports)
	return func(module *cjs.Module) error {
		b := bridgeOf(module.Loader())
		// A member outlives the call that loads the module.
		w := b.begin(context.Background())
		defer w.leave()
		defer b.convertFor(b.convertFor(w))
		object, err := b.members(exports, "", nil)
		if err == nil {
			module.SetExports(object)
		}
		return err
	}
}

// members gives each function the name of its key. outer has the maps that hold this one.
func (b *bridge) members(group map[string]any, prefix string, outer []uintptr) (goja.Value, error) {
	identity := reflect.ValueOf(group).Pointer()
	if slices.Contains(outer, identity) {
		return nil, fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The member %s is a cycle", prefix[:len(prefix)-1])
	}
	object := b.vm.NewObject()
	for _, key := range slices.Sorted(maps.Keys(group)) {
		member, name := group[key], prefix+key
		var value goja.Value
		var err error
		if inner, ok := member.(map[string]any); ok && inner != nil {
			if value, err = b.members(inner, name+".", append(outer, identity)); err != nil {
				return nil, err
			}
		} else if value, err = b.member(name, member); err != nil {
			return nil, wrongValue(err, "ERR_INVALID_ARG_VALUE", "The member %s", name)
		}
		ecma.DefineData(object, key, value)
	}
	return object, nil
}

func (b *bridge) member(name string, member any) (goja.Value, error) {
	_, async := member.(asyncFunc)
	if value := reflect.ValueOf(member); async || value.Kind() == reflect.Func && !isSequence(value.Type()) {
		return b.newFunction(name, member)
	}
	return b.encodeAny(member)
}
