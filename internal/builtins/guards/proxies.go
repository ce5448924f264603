package guards

import (
	"reflect"
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

var revocablePatches = ecma.NewPatches(ecma.Method("revocable", 2, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	return ecma.Invoke(stock, call.This, withCopyingHandler(r, call.Arguments)...)
}))

// patchProxy does without ConvertArguments, whose substitute needs a prototype property, which Proxy lacks.
func patchProxy(r *ecma.Realm, value goja.Value) ecma.Descriptor {
	construct, ok := goja.AssertConstructor(value)
	if !ok {
		return ecma.Descriptor{}
	}
	class := value.(*goja.Object)
	revocablePatches.Apply(r, class)
	var stock ecma.Construct
	stock = gojafields.SwapConstruct(class, func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		return stock(withCopyingHandler(r, args), newTarget)
	})
	if stock != nil {
		return ecma.Descriptor{}
	}
	return ecma.Descriptor{Value: r.VM.ToValue(r.VM.NewProxy(class, &goja.ProxyTrapConfig{
		Construct: func(_ *goja.Object, args []goja.Value, newTarget *goja.Object) *goja.Object {
			proxy, err := construct(newTarget, withCopyingHandler(r, args)...)
			ecma.Must(err)
			return proxy
		},
	}))}
}

// withCopyingHandler converts the arguments of Proxy, if the target is a function.
func withCopyingHandler(r *ecma.Realm, args []goja.Value) []goja.Value {
	if len(args) < 2 {
		return args
	}
	handler, ok := args[1].(*goja.Object)
	if _, callable := goja.AssertFunction(args[0]); !ok || !callable {
		return args
	}
	return []goja.Value{args[0], r.VM.NewDynamicObject(&copyingHandler{realm: r, handler: handler})}
}

// HandlerOf returns the handler that a script gave a proxy, or nil if that is revoked.
func HandlerOf(proxy goja.Proxy) *goja.Object {
	handler := proxy.Handler()
	if handler != nil && handler.ExportType() == copyingHandlerType {
		return handler.Export().(*copyingHandler).handler
	}
	return handler
}

var copyingHandlerType = reflect.TypeFor[*copyingHandler]()

// A copyingHandler stands between goja and a script's handler. The array that goja gives the apply and construct traps
// is a window on its stack, which later calls overwrite.
type copyingHandler struct {
	realm   *ecma.Realm
	handler *goja.Object
	relays  map[string]relay
}

// A relay's function calls its trap, with the script's handler as this.
type relay struct{ trap, function goja.Value }

// Get reads the trap every time, since a script may change it.
func (h *copyingHandler) Get(name string) goja.Value {
	trap := ecma.Get(h.handler, name)
	if last, ok := h.relays[name]; ok && last.trap.SameAs(trap) {
		return last.function
	}
	body := ecma.Callable(trap)
	if body == nil {
		return trap
	}
	function := h.realm.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		switch name {
		case "apply":
			return ecma.Invoke(body, h.handler, call.Argument(0), call.Argument(1), h.copyOf(call.Argument(2)))
		case "construct":
			return ecma.Invoke(body, h.handler, call.Argument(0), h.copyOf(call.Argument(1)), call.Argument(2))
		}
		return ecma.Invoke(body, h.handler, call.Arguments...)
	})
	if h.relays == nil {
		h.relays = map[string]relay{}
	}
	h.relays[name] = relay{trap, function}
	return function
}

func (h *copyingHandler) copyOf(list goja.Value) goja.Value {
	array := list.ToObject(h.realm.VM)
	elements := make([]goja.Value, ecma.Get(array, "length").ToInteger())
	for i := range elements {
		elements[i] = ecma.Get(array, strconv.Itoa(i))
	}
	return h.realm.Array(elements)
}

// The rest is for a host that calls goja.Proxy.Handler.

func (h *copyingHandler) Set(name string, value goja.Value) bool {
	return h.handler.Set(name, value) == nil
}
func (h *copyingHandler) Has(name string) bool    { return h.handler.Get(name) != nil }
func (h *copyingHandler) Delete(name string) bool { return h.handler.Delete(name) == nil }
func (h *copyingHandler) Keys() []string          { return h.handler.Keys() }
