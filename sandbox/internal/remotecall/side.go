package remotecall

import (
	"context"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/seam"
)

// A side is a runtime at either end of the pipe. It is for one goroutine at a time.
type side struct {
	loader *cjs.Loader
	realm  *ecma.Realm
	errors seam.Errors
	blank  *goja.Object
	isHost bool
	kept   *keptErrors // nil in a worker
	given  int         // about the bytes of the decoded arguments, in the worker's call that is being answered
}

func newSide(loader *cjs.Loader, kept *keptErrors) *side {
	vm := loader.Runtime()
	return &side{loader: loader, realm: ecma.RealmOf(vm), errors: seam.Of(loader).Node(), blank: vm.NewObject(), isHost: kept != nil, kept: kept}
}

// invoke is bind.Call with arguments from the pipe.
func (s *side) invoke(ctx context.Context, target goja.Value, method string, data values) (goja.Value, error) {
	all, ok := s.decodePrimitives(data)
	if !ok {
		if err := s.loader.Do(ctx, func() (err error) {
			all, err = s.decodeAll(data)
			return err
		}); err != nil {
			return nil, err
		}
	}
	arguments := make([]any, len(all))
	for i, argument := range all {
		arguments[i] = argument
	}
	return bind.Call[goja.Value](ctx, s.loader, target, method, arguments...)
}

func (s *side) valueOrThrow(value goja.Value, err error) goja.Value {
	if err != nil {
		s.loader.Throw(err)
	}
	return value
}
