package ecma

import "github.com/dop251/goja"

// Slot is an internal slot: a Go value on an ordinary object, which no script can see. It is kept in a private field.
type Slot[T any] struct {
	realm    *Realm
	get, set Call
}

// NewSlot returns a slot that no object has yet.
func NewSlot[T any](r *Realm) *Slot[T] { return &Slot[T]{realm: r} }

var privateField = Program(`(() => {
	class Stamped extends function (object) { return object; } {
		#slot;
		static get(object) { return #slot in object ? object.#slot : undefined; }
		static set(object, value) { (#slot in object ? object : new Stamped(object)).#slot = value; }
	}
	return Stamped;
})()`)

// Set gives an object the slot.
func (s *Slot[T]) Set(o *goja.Object, value T) {
	if s.set == nil {
		class := s.realm.Evaluate(privateField()).(*goja.Object)
		s.get, s.set = Callable(class.Get("get")), Callable(class.Get("set"))
	}
	Invoke(s.set, nil, o, Wrap(s.realm.VM, value))
}

// Get reports false for a value that does not have the slot.
func (s *Slot[T]) Get(v goja.Value) (value T, ok bool) {
	if _, isObject := v.(*goja.Object); !isObject || s.get == nil {
		return value, false
	}
	return Unwrap[T](Invoke(s.get, nil, v))
}

// Wrap carries a Go value through JavaScript as an object with no properties.
func Wrap[T any](vm *goja.Runtime, value T) *goja.Object {
	return vm.NewDynamicObject(&opaque{value})
}

// Unwrap undoes Wrap. v must not be a script's own object.
func Unwrap[T any](v goja.Value) (value T, ok bool) {
	if v == nil {
		return value, false
	}
	if wrapped, isWrapped := v.Export().(*opaque); isWrapped {
		value, ok = wrapped.value.(T)
	}
	return value, ok
}

// opaque is not generic, so that a binary holds its methods once.
type opaque struct{ value any }

func (*opaque) Get(string) goja.Value       { return nil }
func (*opaque) Set(string, goja.Value) bool { return false }
func (*opaque) Has(string) bool             { return false }
func (*opaque) Delete(string) bool          { return false }
func (*opaque) Keys() []string              { return nil }
