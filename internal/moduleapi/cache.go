package moduleapi

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/jsvalue"
)

// Cached returns the module in require.cache under filename, or nil.
func (a *API) Cached(filename string) *Module {
	if a.ownCache == nil {
		return a.modules[filename]
	}
	return a.view(a.cache().Get(filename))
}

// PlainExports returns what Host's require gives for a file that has loaded, or nil if a script could have a say in that.
func (a *API) PlainExports(filename string) goja.Value {
	m := a.modules[filename]
	switch {
	case a.constructor != nil, a.ownCache != nil, a.Host.whole, m == nil, !m.loaded:
		return nil
	case m.object == nil:
		return m.Exports()
	}
	return gojafields.OwnData(m.object, "exports")
}

// Cache puts m in require.cache.
func (a *API) Cache(filename string, m *Module) {
	if a.ownCache == nil {
		a.cachedEver++
		a.modules[filename], m.order = m, a.cachedEver
		return
	}
	jsvalue.Must(a.cache().Set(filename, m.Object()))
}

// Uncache takes a file out of require.cache.
func (a *API) Uncache(filename string) {
	if a.ownCache == nil {
		delete(a.modules, filename)
		return
	}
	jsvalue.Must(a.cache().Delete(filename))
}

// cache returns Module._cache, which a script may have replaced.
func (a *API) cache() *goja.Object { return jsvalue.Property(a.Constructor(), "_cache").ToObject(a.vm) }

// showCache returns the object that Module._cache starts as.
func (a *API) showCache() goja.Value {
	if a.ownCache == nil {
		a.ownCache = a.vm.CreateObject(nil)
		byOrder := func(x, y string) int { return cmp.Compare(a.modules[x].order, a.modules[y].order) }
		for _, filename := range slices.SortedFunc(maps.Keys(a.modules), byOrder) {
			jsvalue.Must(a.ownCache.Set(filename, a.modules[filename].Object()))
		}
		a.modules = nil
	}
	return a.ownCache
}
