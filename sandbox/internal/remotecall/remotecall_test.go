package remotecall

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

var errSoldOut = errors.New("sold out")

type userKey struct{}

type order struct {
	Name  string `json:"name"`
	Total int    `json:"total"`
}

var shop = map[string]any{
	"add":     func(a, b int) int { return a + b },
	"sum":     func(terms ...int) int { return len(terms) },
	"total":   func(o order) int { return o.Total },
	"user":    func(ctx context.Context) any { return ctx.Value(userKey{}) },
	"buy":     func() error { return fmt.Errorf("buying: %w", errSoldOut) },
	"coded":   func() error { return &cjs.Error{Name: "RangeError", Code: "E_FAR", Message: "too far"} },
	"crash":   func() { panic("oops") },
	"each":    func(func()) {},
	"open":    func() io.Reader { return strings.NewReader("text") },
	"twice":   bind.Async(func(ctx context.Context, n int) []any { return []any{2 * n, ctx.Value(userKey{})} }),
	"later":   bind.Async(func() error { return errSoldOut }),
	"forever": bind.Async(func(ctx context.Context) { <-ctx.Done() }),
	"deep":    map[string]any{"er": map[string]any{"one": func() int { return 1 }}, "none": map[string]any{}, "z": nil},
	"version": order{"v", 2},
}

// A pair has the same module in a worker, behind an in-memory pipe, and in a pool.
type pair struct {
	host *Host
	conn *rpc.Conn
	pool *pool.Pool
}

func newPair(tb testing.TB, function string) pair {
	tb.Helper()
	return newPairWith(tb, shop, function)
}

func newPairWith(tb testing.TB, shop map[string]any, function string) pair {
	tb.Helper()
	check := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	fsys := afero.NewMemMapFs()
	check(afero.WriteFile(fsys, "/main.js", []byte("const shop = require('shop');\nmodule.exports = "+function), 0o644))
	registry := cjs.NewRegistry(fsys)
	host, err := NewHost(map[string]map[string]any{"shop": shop})
	check(err)
	loader, err := registry.Enable(goja.New())
	check(err)
	var parentMux, workerMux rpc.Mux
	host.Serve(&parentMux)
	Serve(&workerMux, loader)
	fromWorker, toParent := io.Pipe()
	fromParent, toWorker := io.Pipe()
	parent, worker := rpc.New(fromWorker, toWorker, &parentMux), rpc.New(fromParent, toParent, &workerMux)
	check(Define(worker, loader, host.Description()))
	go func() { _ = parent.Serve() }()
	go func() { _ = worker.Serve() }()
	go worker.Attend()
	p := pool.New(registry, pool.Config{Size: 1, Options: []cjs.LoaderOption{cjs.WithModule("shop", bind.Module(shop))}})
	tb.Cleanup(func() { p.Close(); _ = toParent.Close(); _ = toWorker.Close() })
	return pair{host, parent, p}
}

func same[T any](t *testing.T, function string, args ...any) {
	t.Helper()
	p, ctx := newPair(t, function), context.WithValue(t.Context(), userKey{}, "ann")
	got, gotErr := Call[T](ctx, p.host, p.conn, "/main.js", "", args)
	want, wantErr := pool.Call[T](ctx, p.pool, "/main.js", "", args...)
	if !reflect.DeepEqual(got, want) || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) || errors.Is(gotErr, errSoldOut) != errors.Is(wantErr, errSoldOut) {
		t.Errorf("%s\n got %#v, %v\nwant %#v, %v", function, got, gotErr, want, wantErr)
	}
}

func TestValuesAreThoseOfAPool(t *testing.T) {
	for _, argument := range []any{
		nil, true, 1.5, math.Inf(-1), int64(math.MinInt64), big.NewInt(0), "é😀\uFFFD", "\xff", time.UnixMilli(-5), []byte{1}, []byte{},
		[]order{{"a", 1}}, map[string]any{"__proto__": map[string]int{"a": 1}, "toJSON": 1}, make(chan<- int),
	} {
		same[any](t, "x => [x, typeof x, Object.keys(x ?? {})]", argument)
	}
	same[string](t, "e => e instanceof Error && e.message", errSoldOut)
	same[any](t, "e => { throw e }", errSoldOut)
	for _, result := range []string{
		"undefined", "[, undefined]", "new Map([['a', new Set([1n])]])", "new Float32Array([1.5])", "new ArrayBuffer(2)", "new Date(NaN)",
		"'\\ud800'", "new Error('e')", "({a: undefined, toJSON: () => 'text'})", "new Proxy({a: 1}, {})", "Promise.resolve(3)", "new Promise(() => {})",
		"new (class { a = 1; toJSON() { return this } })", "new (class { get unread() { throw 1 } })",
		"({a: new (class { get [Symbol.toStringTag]() { return 'Headers' } })})", "new (class { *[Symbol.iterator]() {} })",
		"({__proto__: null, [Symbol.toStringTag]: 'Module'})",
	} {
		same[any](t, "() => "+result)
	}
	same[json.RawMessage](t, "() => ({b: 1, 10: 2, '01': 3, 4294967295: 4, a: 5, 0: 6, '2x': 7, 4294967294: 8})")
	same[json.RawMessage](t, "() => new (class { get [Symbol.toStringTag]() { return 'URL' } toJSON() { return 1 } })")
	same[[]byte](t, "() => new Uint8Array(1 << 17).fill(1)")
	same[order](t, "() => new (class { name = 'a'; get total() { return 3 } toJSON() { return 1 } })")
	same[order](t, "() => ({name: 'a', total: '3'})")
	same[struct{ A any }](t, "() => { const o = {A: 1, f() {}, get g() { throw 1 }}; return o.self = o }")
	same[map[string]any](t, "() => ({a: 1, toJSON: () => 2})")
	same[map[int]bool](t, "() => new Map([[1, true]])")
}

func TestFailuresAreThoseOfAPool(t *testing.T) {
	for _, function := range []string{
		"() => { throw Object.assign(new RangeError('far'), {code: 'E'}) }", "async () => { throw 7 }", "() => require('absent')", "( => 1", "3",
	} {
		same[any](t, function)
		p := newPair(t, function)
		var got, want *cjs.Error
		_, gotErr := Call[any](t.Context(), p.host, p.conn, "/main.js", "", nil)
		_, wantErr := pool.Call[any](t.Context(), p.pool, "/main.js", "")
		if !errors.As(gotErr, &got) || !errors.As(wantErr, &want) || got.Detail() != want.Detail() || !p.host.Fit() {
			t.Errorf("%s: got %#v, want %#v, fit %t", function, gotErr, wantErr, p.host.Fit())
		}
	}
}

func TestModulesAreThoseOfAPool(t *testing.T) {
	for _, expression := range []string{
		"shop.add(1, 2, () => {})", "shop.sum(1, 2, 3)", "shop.user()", "shop.buy()", "shop.coded()", "shop.add('1')", "shop.total({name: 'a', total: 2, f() {}})",
		"[shop.deep.er.one(), shop.deep.er.one.name, shop.add.length, shop.deep.none, shop.deep.z, shop.version, Object.keys(shop)]",
		"await Promise.all([1, 2, 3].map(n => shop.twice(n)))", "await shop.twice('x')", "await shop.later()",
	} {
		same[any](t, "async () => { try { return "+expression+" } catch (e) { return [e.name, e.code, e.message] } }")
	}
	same[any](t, "() => shop.buy()")
	same[any](t, "() => { try { shop.buy() } catch (cause) { throw new Error('outer', {cause}) } }")
	for _, function := range []string{"() => shop.later()", "() => { try { shop.crash() } catch {} }"} {
		p := newPair(t, function)
		if _, err := Call[any](t.Context(), p.host, p.conn, "/main.js", "", nil); !errors.Is(err, errSoldOut) && !strings.Contains(fmt.Sprint(err), "ERR_GO_PANIC") {
			t.Errorf("%s: %v", function, err)
		}
	}
}

func TestWhatCannotCross(t *testing.T) {
	for _, c := range []struct {
		function, want string
		args           []any
	}{
		{"() => ({a: {f() {}}})", "a.f: want data, got function", nil},
		{"() => { const a = []; a.push(a); return a }", "the value holds itself", nil},
		{"() => { let a = []; for (let i = 0; i < 6000; i++) a = [a]; return a }", "levels deep", nil},
		{"() => new Array(2 ** 31)", "too large", nil},
		{"() => 1n << 1048576n", "the BigInt is too large", nil},
		{"() => shop.add(1n << 1048576n, 1)", "Argument 1 of add: the BigInt is too large", nil},
		{"() => shop.each(() => {})", "Argument 1 of each: want data, got function", nil},
		{"() => shop.open()", "The result of open: want data, got a stream", nil},
		{"f => 1", "Argument 1 of the function: want data, got function", []any{func() {}}},
	} {
		p := newPair(t, c.function)
		if _, err := Call[any](t.Context(), p.host, p.conn, "/main.js", "", c.args); !strings.Contains(fmt.Sprint(err), c.want) || !p.host.Fit() {
			t.Errorf("%s: got %v, fit %t; want %q", c.function, err, p.host.Fit(), c.want)
		}
	}
	if _, err := Call[func()](t.Context(), nil, nil, "/main.js", "", nil); !strings.Contains(fmt.Sprint(err), "ask for data") {
		t.Errorf("a live result: %v", err)
	}
	if _, err := NewHost(map[string]map[string]any{"m": {"in": strings.NewReader("")}}); !strings.Contains(fmt.Sprint(err), "The member in") {
		t.Errorf("a live member: %v", err)
	}
}

func TestUnfitWorkers(t *testing.T) {
	p := newPair(t, "() => { shop.forever() }")
	if _, err := Call[any](t.Context(), p.host, p.conn, "/main.js", "", nil); err != nil || p.host.Fit() {
		t.Errorf("work left over: %v, fit %t", err, p.host.Fit())
	}
	p = newPair(t, "() => { for (;;); }")
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Call[any](ctx, p.host, p.conn, "/main.js", "", nil); !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) || p.host.Fit() {
		t.Errorf("an endless loop: %v, fit %t", err, p.host.Fit())
	}
}

func FuzzParent(f *testing.F) {
	host, err := NewHost(map[string]map[string]any{"shop": {"echo": func(x ...any) any { return x }}})
	if err != nil {
		f.Fatal(err)
	}
	for _, source := range []string{"[1, -2n, 'a', '\\ud800', new Date(0), new Uint8Array(2)]", "({m: new Map([[1, new Set([2])]]), e: new Error('e'), f() {}, toJSON: () => 1})"} {
		loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New())
		if err != nil {
			f.Fatal(err)
		}
		var seed values
		if err := loader.Do(f.Context(), func() error {
			value, err := loader.Runtime().RunString(source)
			if err == nil {
				seed, err = newSide(loader, nil).encode(value, everything)
			}
			return err
		}); err != nil {
			f.Fatal(err)
		}
		for length, number := len(seed), -2; length >= 0; length, number = length-17, number+1 {
			f.Add([]byte(seed[:length]), number)
		}
		for _, answer := range []reply{{Result: seed, Fit: true}, {Failure: &failure{Message: seed, Line: 1}}} {
			flat, _ := answer.flatten()
			f.Add([]byte(flat), 0)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, number int) {
		if answer, err := parseReply(data); err == nil {
			if _, err := read[any](t.Context(), host, answer); strings.Contains(fmt.Sprint(err), "[ERR_GO_PANIC]") {
				t.Error(err)
			}
		}
		_, valueErr := read[any](t.Context(), host, reply{Result: data})
		_, failureErr := read[any](t.Context(), host, reply{Failure: &failure{Excerpt: data, File: data, InText: true, Caret: number, Sentinel: number, HostError: uint64(number)}})
		answer, _ := host.answer(t.Context(), hostRequest{Member: number % 2, Arguments: data})
		if failureErr == nil || strings.Contains(fmt.Sprint(valueErr, failureErr), "[ERR_GO_PANIC]") || answer.Failure != nil && string(answer.Failure.Code) == "ERR_GO_PANIC" {
			t.Errorf("got %v, %v and %+v", valueErr, failureErr, answer.Failure)
		}
	})
}

func BenchmarkCall(b *testing.B) {
	p := newPair(b, "(a, b) => a + b")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Call[int](b.Context(), p.host, p.conn, "/main.js", "", []any{1, 2}); err != nil {
			b.Fatal(err)
		}
	}
}
