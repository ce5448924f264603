package language

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// newRestHelper returns what puts a forwarder in place of a pattern's source, if reading that may run code.
func newRestHelper(r *ecma.Realm) ecma.Call {
	root := r.VM.NewObject().Prototype()
	var forwardToProxy ecma.Call
	return func(goja.FunctionCall) goja.Value {
		slot := gojafields.RestSource(r.VM)
		if slot == nil {
			return nil
		}
		switch source, ok := (*slot).(*goja.Object); {
		case !ok || gojafields.HasOnlyData(source, root):
		case source.ExportType() != reflect.TypeFor[goja.Proxy]():
			*slot = r.VM.ToValue(r.VM.NewProxy(source, forwarding))
		default:
			if forwardToProxy == nil {
				forwardToProxy = ecma.Callable(r.Evaluate(proxyForwarder()))
			}
			*slot = ecma.Invoke(forwardToProxy, goja.Undefined(), source)
		}
		return nil
	}
}

// forwarding reads with the source as the receiver, whatever goja passes.
var forwarding = &goja.ProxyTrapConfig{
	Get: func(source *goja.Object, key string, _ goja.Value) goja.Value { return ecma.Get(source, key) },
	GetSym: func(source *goja.Object, key *goja.Symbol, _ goja.Value) goja.Value {
		return ecma.GetSymbol(source, key)
	},
}

// proxyForwarder has an empty target, since checking each read against a Proxy would set off its traps.
var proxyForwarder = ecma.Program(`((Proxy, { ownKeys, getOwnPropertyDescriptor }) => (source) => new Proxy({}, {
  __proto__: null,
  get: (_, key) => source[key],
  ownKeys: () => ownKeys(source),
  getOwnPropertyDescriptor(_, key) {
    const found = getOwnPropertyDescriptor(source, key);
    return found && { __proto__: null, enumerable: found.enumerable, configurable: true };
  },
}))(Proxy, Reflect)`)
