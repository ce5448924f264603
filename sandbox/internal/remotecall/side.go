package remotecall

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs"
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
}

func newSide(loader *cjs.Loader, kept *keptErrors) *side {
	vm := loader.Runtime()
	return &side{loader: loader, realm: ecma.RealmOf(vm), errors: seam.Of(loader).Node(), blank: vm.NewObject(), isHost: kept != nil, kept: kept}
}

func (s *side) valueOrThrow(value goja.Value, err error) goja.Value {
	if err != nil {
		s.loader.Throw(err)
	}
	return value
}
