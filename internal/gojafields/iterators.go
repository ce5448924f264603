package gojafields

import (
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// collectionIterator is a Map's or a Set's.
type collectionIterator struct {
	baseObject
	iter unsafe.Pointer // *orderedMapIter
	kind yields
}

type yields int

const (
	yieldsKeys yields = iota
	yieldsValues
	yieldsPairs
)

type orderedMapIter struct {
	m   unsafe.Pointer // *orderedMap
	cur unsafe.Pointer // *mapEntry
}

type orderedMap struct {
	hash, hashTable     unsafe.Pointer
	iterFirst, iterLast unsafe.Pointer // *mapEntry
	size                int
}

type mapEntry struct {
	key, value                goja.Value
	iterPrev, iterNext, hNext unsafe.Pointer // *mapEntry
}

type iteratorTables struct{ ofMap, ofSet unsafe.Pointer }

// iterators waits for its first use because it runs a script.
var iterators = sync.OnceValue(func() (found iteratorTables) {
	if known.property == nil {
		return found
	}
	vm := goja.New()
	var samples []*goja.Object // each kind of iterator, in the order of yields
	value, err := vm.RunString(`[new Map([[1, 2]]), new Set([1])].flatMap(c => [c.keys(), c.values(), c.entries()])`)
	if err != nil || vm.ExportTo(value, &samples) != nil {
		return found
	}
	for i, sample := range samples {
		if !sameIteratorLayout(sample) {
			return found
		}
		// A Set's keys are its values.
		if kind := (*collectionIterator)(selfOf(sample).data).kind; kind != yields(i%3) && i != 3 {
			return found
		}
	}
	return iteratorTables{ofMap: selfOf(samples[0]).table, ofSet: selfOf(samples[3]).table}
})

func sameIteratorLayout(sample *goja.Object) bool {
	return sameLayout[collectionIterator](typeAt(sample, "self")) &&
		sameLayout[orderedMapIter](typeAt(sample, "self", "iter")) &&
		sameLayout[orderedMap](typeAt(sample, "self", "iter", "m")) &&
		sameLayout[mapEntry](typeAt(sample, "self", "iter", "m", "iterFirst"))
}

// Remaining returns what a Map or Set iterator has yet to yield, and leaves it where it is. Each item is one value,
// or two if the iterator yields pairs. goja's API has no way to do this, so ok is false if the layout is unknown.
func Remaining(o *goja.Object) (items [][]goja.Value, pairs, ok bool) {
	iterator, isSet := as[collectionIterator](o, iterators().ofMap), false
	if iterator == nil {
		iterator, isSet = as[collectionIterator](o, iterators().ofSet), true
	}
	if iterator == nil {
		return nil, false, false
	}
	for entry := (*orderedMapIter)(iterator.iter).next(); entry != nil; entry = (*mapEntry)(entry.iterNext) {
		item := []goja.Value{entry.key, entry.value}
		if isSet {
			item[1] = entry.key
		}
		switch iterator.kind {
		case yieldsKeys:
			item = item[:1]
		case yieldsValues:
			item = item[1:]
		case yieldsPairs:
		}
		items = append(items, item)
	}
	return items, iterator.kind == yieldsPairs, true
}

// next returns the entry after the cursor's, or nil at the end.
func (cursor *orderedMapIter) next() *mapEntry {
	if cursor == nil || cursor.m == nil {
		return nil
	}
	for entry := (*mapEntry)(cursor.cur); entry != nil; entry = (*mapEntry)(entry.iterPrev) {
		if deleted := entry.key == nil; !deleted {
			return (*mapEntry)(entry.iterNext)
		}
	}
	return (*mapEntry)((*orderedMap)(cursor.m).iterFirst)
}
