package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/jsvalue"
)

// runMain and preloadModules are how Node starts a program, and how "node -r" does what comes before.

func (a *API) runMain(call goja.FunctionCall) (goja.Value, error) {
	main := call.Argument(0)
	if platform := a.loader.Platform(); platform != nil && goja.IsUndefined(main) {
		main = jsvalue.Property(jsvalue.Property(platform.Core("process"), "argv"), "1")
	}
	_, err := a.loader.Require(a, nil, a.pathArgument(main, "main"), true)
	return goja.Undefined(), err
}

func (a *API) preloadModules(call goja.FunctionCall) (goja.Value, error) {
	if !jsvalue.IsArray(call.Argument(0)) {
		return goja.Undefined(), nil
	}
	a.preloading = true
	defer func() { a.preloading = false }()
	parent := a.NewFileless("internal/preload")
	for _, request := range jsvalue.Elements(call.Argument(0)) {
		if _, err := a.require(parent, request); err != nil {
			return nil, err
		}
	}
	return goja.Undefined(), nil
}
