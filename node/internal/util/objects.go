package util

import (
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
)

// namedKeys returns the own string keys of a list that are not indices.
func namedKeys(list *goja.Object, hidden bool) []any {
	keys := list.Keys
	if hidden {
		keys = list.GetOwnPropertyNames
	}
	var named []any
	for _, key := range slices.Backward(keys()) {
		if index, err := strconv.ParseUint(key, 10, 32); err == nil && index < math.MaxUint32 && (key == "0" || key[0] != '0') {
			break
		}
		named = append(named, key)
	}
	slices.Reverse(named)
	return named
}

// preview returns whether a Map or Set iterator yields pairs, and what it has yet to yield.
// It returns undefined where goja's layout is unknown.
func preview(vm *goja.Runtime, iterator *goja.Object) goja.Value {
	remaining, pairs, ok := gojafields.Remaining(iterator)
	if !ok {
		return goja.Undefined()
	}
	items := make([]any, len(remaining))
	for i, item := range remaining {
		if items[i] = item[0]; pairs {
			items[i] = vm.NewArray(item[0], item[1])
		}
	}
	return vm.NewArray(pairs, vm.NewArray(items...))
}
