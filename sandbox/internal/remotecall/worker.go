package remotecall

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"golang.org/x/sync/semaphore"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/exported"
	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

// Serve answers the parent's calls, one at a time, in the runtime of loader.
func Serve(mux *rpc.Mux, loader *cjs.Loader) {
	var mu sync.Mutex
	w := &worker{newSide(loader, nil), exported.Modules{Loader: loader}}
	rpc.Handle(mux, callMethod, func(ctx context.Context, request rpc.Bytes) (rpc.Bytes, error) {
		mu.Lock()
		defer mu.Unlock()
		flat, err := w.answer(ctx, parseCall(values(request))).flatten()
		return rpc.Bytes(flat), err
	})
}

type worker struct {
	*side
	modules exported.Modules
}

func (w *worker) answer(ctx context.Context, request *callRequest) reply {
	result, err := w.call(ctx, request)
	platform := seam.Of(w.loader).Pool().Platform()
	if platform != nil && !w.loader.Interrupted() {
		err = cmp.Or(err, platform.FinishWrites(ctx))
	}
	fit := !w.loader.Interrupted() && ctx.Err() == nil
	if platform == nil {
		bare := *ecma.State[*loop.Loop](w.realm)
		fit = fit && (bare == nil || !bare.Busy())
	} else if fit = fit && !platform.Busy(); !fit {
		err = cmp.Or(err, platform.Retire())
	}
	if err != nil {
		return reply{Failure: w.describe(err), Fit: fit}
	}
	return reply{Result: result, Fit: fit}
}

func (w *worker) call(ctx context.Context, request *callRequest) (result values, err error) {
	target, err := w.modules.Target(ctx, request.Request, request.Method)
	if err != nil {
		return nil, err
	}
	value, err := w.invoke(ctx, target, request.Method, request.Arguments)
	if err != nil {
		return nil, err
	}
	err = w.guardObject(ctx, value, func() (err error) {
		result, err = w.encode(value, request.Result)
		return err
	})
	return result, err
}

// Define gives the worker's runtime the host's modules.
func Define(conn *rpc.Conn, loader *cjs.Loader, description Description) error {
	s := &caller{newSide(loader, nil), conn, semaphore.NewWeighted(maxAsyncCalls)}
	for _, name := range description.Modules {
		if err := loader.Define(name, func(module *cjs.Module) error {
			exports, err := s.buildModule(name, description.Members)
			if err == nil {
				module.SetExports(exports)
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// A caller is the worker's end of the host's modules.
type caller struct {
	*side
	conn       *rpc.Conn
	asyncCalls *semaphore.Weighted
}

func (s *caller) buildModule(name string, members []member) (goja.Value, error) {
	groups := []*goja.Object{s.realm.VM.NewObject()} // those that hold the next member
	for index, m := range members {
		if m.Module != name {
			continue
		}
		var value goja.Value
		switch groups = groups[:len(m.Path)]; {
		case m.Function != nil:
			value = (&hostFunction{s, m.Function, index, strings.Join(m.Path, ".")}).object()
		case m.Value == nil:
			groups = append(groups, s.realm.VM.NewObject())
			value = groups[len(m.Path)]
		default:
			var err error
			if value, err = s.decode(m.Value); err != nil {
				return nil, err
			}
		}
		ecma.DefineData(groups[len(m.Path)-1], m.Path[len(m.Path)-1], value)
	}
	return groups[0], nil
}

// A hostFunction stands in the worker for a Go function of the parent's.
type hostFunction struct {
	*caller
	*signature
	index int
	name  string
}

// It uses await, as scripts may replace Promise and its then.
var asyncProgram = ecma.Program(`async (start, finish) => finish(await start())`)

func (f *hostFunction) object() goja.Value {
	if !f.Async {
		return f.realm.NewFunction(f.name, f.Length, f.call)
	}
	chain := ecma.Callable(f.realm.Evaluate(asyncProgram()))
	return f.realm.NewFunction(f.name, f.Length, func(call goja.FunctionCall) goja.Value {
		var answer reply
		start := func(goja.FunctionCall) goja.Value {
			request := f.request(call)
			send := f.valueOrThrow(bind.Value(f.loader, bind.Async(func(ctx context.Context) (err error) {
				if err := f.asyncCalls.Acquire(ctx, 1); err != nil {
					return err
				}
				defer f.asyncCalls.Release(1)
				answer, err = rpc.Call[reply](ctx, f.conn, hostMethod, request)
				return err
			})))
			return ecma.Invoke(ecma.Callable(send), goja.Undefined())
		}
		finish := func(goja.FunctionCall) goja.Value { return f.result(answer) }
		return ecma.Invoke(chain, goja.Undefined(), f.realm.NewFunction("", 0, start), f.realm.NewFunction("", 0, finish))
	})
}

func (f *hostFunction) call(call goja.FunctionCall) goja.Value {
	answer, err := rpc.CallDirect[reply](f.loader.Context(), f.conn, hostMethod, f.request(call))
	if err != nil {
		f.loader.Throw(err)
	}
	return f.result(answer)
}

func (f *hostFunction) request(call goja.FunctionCall) hostRequest {
	if !f.Variadic {
		call.Arguments = call.Arguments[:min(len(call.Arguments), f.Length)]
	}
	arguments, err := f.encodeArguments(f.name, call.Arguments, f.Parameters)
	if err != nil {
		f.loader.Throw(err)
	}
	return hostRequest{Member: f.index, Arguments: arguments}
}

func (f *hostFunction) result(answer reply) goja.Value {
	if answer.Failure != nil {
		f.loader.Throw(f.revive(answer.Failure))
	}
	return f.valueOrThrow(f.decode(answer.Result))
}
