package pool

import (
	"context"
	"fmt"
	"reflect"

	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/exported"
)

// Call is one [Pool.Use] that loads a module and calls its function method with [bind.Call], which converts
// the arguments, awaits a promise and decodes the result. An empty method calls the module itself, or its default export.
//
// The module is required. One that only import() can load, for its top-level await or its package's exports, is imported.
// T must be data. One that holds a function or a goja.Value is an error, since the runtime is lent to others once Call returns.
func Call[T any](ctx context.Context, p *Pool, request, method string, args ...any) (T, error) {
	var result, none T
	if part := exported.LivePart(reflect.TypeFor[T]()); part != nil {
		return none, fmt.Errorf("pool: Call cannot return %s, because a %s would outlive the use of its runtime; ask for data, or call Use", reflect.TypeFor[T](), part)
	}
	err := p.lend(ctx, func(m *member) error {
		target, err := m.modules.Target(ctx, request, method)
		if err == nil {
			result, err = bind.Call[T](ctx, m.loader, target, method, args...)
		}
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}
