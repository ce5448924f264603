package gojafields

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"
)

// ReserveTries makes room for count nested try blocks and calls from Go. It does nothing if it cannot.
func ReserveTries(runtime *goja.Runtime, count int) {
	if !machine.known {
		return
	}
	if tries := follow(reflect.ValueOf(runtime), "vm", "tryStack"); tries.Kind() == reflect.Slice {
		reflect.NewAt(tries.Type(), unsafe.Pointer(tries.UnsafeAddr())).Elem().Grow(count)
	}
}
