package bind

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
)

// Value returns a copy of value for scripts.
func Value(loader *cjs.Loader, value any) (result goja.Value, err error) {
	err = loader.Do(loader.Context(), func() (err error) {
		result, err = newConversion(loader, "").encode(value)
		return err
	})
	return result, err
}

// Decode returns a copy of a script's value as a T.
func Decode[T any](loader *cjs.Loader, value goja.Value) (T, error) {
	var result, zero T
	err := loader.Do(loader.Context(), func() error {
		return newConversion(loader, "").decode(value, reflect.ValueOf(&result).Elem())
	})
	if err != nil {
		return zero, err
	}
	return result, nil
}
