package remotecall

import (
	"context"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/bind"
)

// Loader.Do costs more than the rest of a small value's way, and a few primitives need none of its guards.

const maxUnguarded = 16

// primitives converts args if each is sure to become a primitive, and otherwise returns nil.
func (s *side) primitives(args []any) []goja.Value {
	if len(args) > maxUnguarded {
		return nil
	}
	all := make([]goja.Value, len(args))
	for i, arg := range args {
		if n, ok := arg.(int); ok && n == int(int32(n)) { // bind has nothing to check
			all[i] = s.realm.VM.ToValue(n)
			continue
		}
		switch arg.(type) {
		case bool, string, int, int64, float64:
			all[i], _ = bind.Value(s.loader, arg) // a failure is met again, and worded, within the guard
		}
		if all[i] == nil {
			return nil
		}
	}
	return all
}

// decodePrimitives is decodeAll outside Loader.Do. It gives up at anything but a few primitives.
func (s *side) decodePrimitives(data values) (all []goja.Value, ok bool) {
	for d := (decoder{side: s, rest: data}); len(d.rest) > 0; {
		next, err := d.next()
		if err != nil || next.Kind >= kindDate || len(all) == maxUnguarded {
			return nil, false
		}
		value, err := d.value(next)
		if err != nil {
			return nil, false
		}
		all = append(all, value)
	}
	return all, true
}

// guardObject runs read, within Loader.Do if value is an object.
func (s *side) guardObject(ctx context.Context, value goja.Value, read func() error) error {
	if _, isObject := value.(*goja.Object); isObject {
		return s.loader.Do(ctx, read)
	}
	return read()
}
