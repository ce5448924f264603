package util

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/realm"
)

// namedKeys returns the own string keys of a list that are not indices.
func namedKeys(vm *goja.Runtime, list *goja.Object, hidden bool) goja.Value {
	if named, ok := gojafields.NamedKeys(list, hidden); ok {
		return gojafields.NewArray(vm, named)
	}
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
	return vm.NewArray(named...)
}

// endOfHole returns the index of an array's next element, or its length. It returns undefined if the array is not dense.
func endOfHole(vm *goja.Runtime, array *goja.Object, hole int) goja.Value {
	elements := gojafields.PlainElements(array)
	if elements == nil {
		return goja.Undefined()
	}
	for i := hole; i < len(elements); i++ {
		if elements[i] != nil {
			return vm.ToValue(i)
		}
	}
	return array.Get("length")
}

// commonPrefix returns how many bytes two views begin with alike.
func commonPrefix(r *realm.Realm, a, b []byte) int {
	size := min(len(a), len(b))
	for at, piece := range r.Pieces(a[:size]) {
		if !bytes.Equal(piece, b[at:at+len(piece)]) {
			for at < size && a[at] == b[at] {
				at++
			}
			return at
		}
	}
	return size
}

// preview returns whether a Map or Set iterator yields pairs, the first of what it has yet to yield, and how much that is in all.
// It returns undefined where goja's layout is unknown.
func preview(vm *goja.Runtime, iterator *goja.Object, limit int64) goja.Value {
	remaining, pairs, ok := gojafields.Remaining(iterator)
	if !ok {
		return goja.Undefined()
	}
	items := make([]any, min(int64(len(remaining)), limit))
	for i, item := range remaining[:len(items)] {
		if items[i] = item[0]; pairs {
			items[i] = vm.NewArray(item[0], item[1])
		}
	}
	return vm.NewArray(pairs, vm.NewArray(items...), len(remaining))
}
