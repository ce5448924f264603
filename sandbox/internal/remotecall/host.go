package remotecall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"golang.org/x/sync/semaphore"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/exported"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

const maxIdleRuntimes = 4

// everything is the shape of what the host sends.
var everything = shape{Open: true}

// A Host is the parent's end of one worker's calls.
type Host struct {
	registry    *cjs.Registry
	description Description
	// Each conversion borrows a runtime, and each call of a Go function keeps one until it returns.
	idle  chan *side
	parts *semaphore.Weighted // of the arguments that are decoded at once, each far larger than on the pipe
	kept  keptErrors
	call  atomic.Pointer[context.Context] // that of the Call in progress, or nil
	unfit atomic.Bool
}

// NewHost takes modules as bind.Module does, by name. It fails for a member that cannot enter a sandbox.
func NewHost(modules map[string]map[string]any) (*Host, error) {
	options := []cjs.Option{cjs.WithStockBuiltins(), cjs.WithoutPrefetch()}
	for name, members := range modules {
		options = append(options, cjs.WithModule(localName(name), bind.Module(members)))
	}
	h := &Host{
		registry: cjs.NewRegistry(afero.NewMemMapFs(), options...),
		idle:     make(chan *side, maxIdleRuntimes), parts: semaphore.NewWeighted(maxItems),
	}
	s, err := h.borrow()
	if err != nil {
		return nil, err
	}
	defer h.giveBack(s)
	if h.description, err = s.describeModules(modules); err != nil {
		return nil, err
	}
	return h, nil
}

// Description returns what the worker passes to Define.
func (h *Host) Description() Description { return h.description }

// Fit reports whether the worker can take another call: none was cut short or left work behind.
func (h *Host) Fit() bool { return !h.unfit.Load() }

// Context returns that of the Call in progress, or an empty one.
func (h *Host) Context() context.Context {
	if call := h.call.Load(); call != nil {
		return *call
	}
	return context.Background()
}

// Serve answers the worker's calls of Go functions.
func (h *Host) Serve(mux *rpc.Mux) { rpc.Handle(mux, hostMethod, h.answer) }

func (h *Host) borrow() (*side, error) {
	select {
	case s := <-h.idle:
		return s, nil
	default:
	}
	loader, err := h.registry.Enable(goja.New())
	if err != nil {
		return nil, err
	}
	return newSide(loader, &h.kept), nil
}

func (h *Host) giveBack(s *side) {
	if s.loader.Interrupted() {
		return
	}
	select {
	case h.idle <- s:
	default:
	}
}

func (h *Host) answer(asked context.Context, request hostRequest) (reply, error) {
	members := h.description.Members
	if request.Member < 0 || request.Member >= len(members) || members[request.Member].Function == nil {
		return reply{}, errors.New("sandbox: the host has no such function")
	}
	count := request.Arguments.count()
	if count > smallArguments {
		if err := h.parts.Acquire(asked, count); err != nil {
			return reply{}, err
		}
		defer h.parts.Release(count)
	}
	ctx, cancel := context.WithCancel(h.Context())
	defer cancel() // which also ends a stream that could not cross
	defer context.AfterFunc(asked, cancel)()
	s, err := h.borrow()
	if err != nil {
		return reply{}, err
	}
	s.given = len(request.Arguments) + partBytes*int(count)
	var answer reply
	if answer.Result, err = s.callMember(ctx, members[request.Member], request.Arguments); err != nil {
		answer = reply{Failure: s.describe(err)}
		answer.Failure.Fatal = answer.Failure.Fatal || ctx.Err() != nil
	}
	if s.given = 0; ctx.Err() == nil { // or else an Async function may still be running
		h.giveBack(s)
	}
	return answer, nil
}

func (s *side) callMember(ctx context.Context, m member, data values) (result values, err error) {
	target, err := s.loader.Require(ctx, localName(m.Module))
	if err != nil {
		return nil, err
	}
	for _, key := range m.Path {
		target = target.(*goja.Object).Get(key)
	}
	value, err := s.invoke(ctx, target, "", data)
	if err != nil {
		return nil, err
	}
	err = s.guardObject(ctx, value, func() (err error) {
		result, err = s.encode(value, everything)
		return within(err, "ERR_INVALID_RETURN_VALUE", "The result of "+strings.Join(m.Path, "."))
	})
	return result, err
}

// Call is pool.Call in the worker, which must have no other call in progress. Ask host.Fit afterwards.
// An error of the connection's is returned as it is, and a script's is a *cjs.Error.
func Call[T any](ctx context.Context, host *Host, conn *rpc.Conn, request, method string, args []any) (T, error) {
	var none T
	t := reflect.TypeFor[T]()
	if part := exported.LivePart(t); part != nil {
		return none, fmt.Errorf("sandbox: Call cannot return %s, because a %s cannot leave a sandbox; ask for data", t, part)
	}
	if max(len(request), len(method)) > maxText {
		return none, fmt.Errorf("sandbox: the name of a module or a method is over %d MiB", maxText>>20)
	}
	arguments, err := host.encodeArguments(ctx, method, args)
	if err != nil {
		return none, err
	}
	answer, err := host.ask(ctx, conn, &callRequest{Request: request, Method: method, Arguments: arguments, Result: shapeOf(t)})
	if err != nil || !answer.Fit {
		host.unfit.Store(true)
	}
	if err != nil {
		return none, err
	}
	if len(answer.Result) > smallResultBytes || answer.Result.count() > smallResult {
		return readInTime[T](ctx, host, answer)
	}
	return read[T](ctx, host, answer)
}

func (h *Host) ask(ctx context.Context, conn *rpc.Conn, request *callRequest) (reply, error) {
	h.call.Store(&ctx)
	defer h.call.Store(nil)
	flat, err := rpc.CallDirect[rpc.Bytes](ctx, conn, callMethod, rpc.Bytes(request.flatten()))
	if err != nil {
		return reply{}, err
	}
	return parseReply(values(flat))
}

// readInTime gives up when ctx ends, since the conversion of a large value can be slow to notice.
func readInTime[T any](ctx context.Context, host *Host, answer reply) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read[T](ctx, host, answer)
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func (h *Host) encodeArguments(ctx context.Context, method string, args []any) (arguments values, err error) {
	if len(args) == 0 {
		return nil, nil
	}
	s, err := h.borrow()
	if err != nil {
		return nil, err
	}
	defer h.giveBack(s)
	name := cmp.Or(method, "the function")
	if primitives := s.primitives(args); primitives != nil {
		if arguments, err = s.encodeArguments(name, primitives, everything); err == nil {
			return arguments, nil
		}
	}
	// bind.Call converts them, so that its errors are the same.
	target := s.realm.NewFunction("", 0, func(call goja.FunctionCall) goja.Value {
		arguments, err = s.encodeArguments(name, call.Arguments, everything)
		return goja.Undefined()
	})
	if function := target; method != "" {
		target = s.realm.VM.NewObject()
		ecma.DefineData(target, method, function)
	}
	if _, callErr := bind.Call[goja.Value](ctx, s.loader, target, method, args...); callErr != nil {
		return nil, callErr
	}
	if err != nil {
		return nil, s.errors.Error(err)
	}
	return arguments, nil
}

// read takes a reply that may hold anything.
func read[T any](ctx context.Context, host *Host, answer reply) (T, error) {
	var none T
	s, err := host.borrow()
	if err != nil {
		return none, err
	}
	defer host.giveBack(s)
	if answer.Failure != nil {
		return none, s.revive(answer.Failure)
	}
	if all, ok := s.decodePrimitives(answer.Result); ok && len(all) == 1 {
		return bind.Decode[T](s.loader, all[0])
	}
	var result T
	err = s.loader.Do(ctx, func() error {
		value, err := s.decode(answer.Result)
		if err != nil {
			return err
		}
		result, err = bind.Decode[T](s.loader, value)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}
