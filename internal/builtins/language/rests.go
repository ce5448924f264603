package language

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// newRestHelper returns what puts a forwarder in place of a pattern's source, if reading that may run code.
func newRestHelper(r *ecma.Realm) ecma.Call {
	root := r.VM.NewObject().Prototype()
	return func(goja.FunctionCall) goja.Value {
		if slot := gojafields.RestSource(r.VM); slot != nil {
			if source, ok := (*slot).(*goja.Object); ok && !gojafields.HasOnlyData(source, root) {
				*slot = r.VM.ToValue(r.VM.NewProxy(source, forwarding))
			}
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
