package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// In ECMA-402's first edition, Intl.NumberFormat.call(object) made a formatter of object. Packages still inherit that way,
// so such an object keeps its formatter under a symbol.

type legacyState struct{ symbol *goja.Symbol }

func legacySymbol(r *ecma.Realm) *goja.Symbol {
	state := ecma.State[legacyState](r)
	if state.symbol == nil {
		state.symbol = goja.NewSymbol("IntlLegacyConstructedSymbol")
	}
	return state.symbol
}

func (c *class[T]) isLegacy() bool { return c.name == "NumberFormat" || c.name == "DateTimeFormat" }

// heir returns this if it inherits from the class's prototype, or else nil.
func (c *class[T]) heir(this goja.Value) *goja.Object {
	object, _ := this.(*goja.Object)
	for ancestor := object; ancestor != nil; {
		c.realm.Poll() // a proxy's chain may have no end
		if ancestor = ancestor.Prototype(); ancestor == c.prototype {
			return object
		}
	}
	return nil
}

// chain is ChainNumberFormat and ChainDateTimeFormat.
func (c *class[T]) chain(this goja.Value, instance *goja.Object) *goja.Object {
	if !c.isLegacy() {
		return instance
	}
	heir := c.heir(this)
	if heir == nil {
		return instance
	}
	ecma.Must(heir.DefineDataPropertySymbol(legacySymbol(c.realm), instance, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	return heir
}

// unwrap is UnwrapNumberFormat and UnwrapDateTimeFormat, which only two members use.
func (c *class[T]) unwrap(this goja.Value, member string) goja.Value {
	if !c.isLegacy() || member != "format" && member != "resolvedOptions" {
		return this
	}
	if _, ok := c.slot.Get(this); !ok {
		if heir := c.heir(this); heir != nil {
			return ecma.GetSymbol(heir, legacySymbol(c.realm))
		}
	}
	return this
}
