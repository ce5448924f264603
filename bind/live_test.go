package bind_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/node"
)

// A hosted is a runtime whose module "host" is bound. Tests run in synctest, which fails them if a goroutine is left.
type hosted struct {
	testing.TB
	loader  *cjs.Loader
	process *node.Process
	files   afero.Fs
	count   int
}

func newHosted(tb testing.TB, withNode bool, exports map[string]any) *hosted {
	tb.Helper()
	h := &hosted{TB: tb, files: afero.NewMemMapFs()}
	var err error
	if h.loader, err = cjs.NewRegistry(h.files, esm.Support()).Enable(goja.New(), cjs.WithModule("host", bind.Module(exports))); err == nil && withNode {
		h.process, err = node.Enable(h.loader, node.Config{})
		tb.Cleanup(h.process.Close)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

func (h *hosted) load(extension, source string) goja.Value {
	h.Helper()
	h.count++
	name := fmt.Sprintf("/%d.%s", h.count, extension)
	if err := afero.WriteFile(h.files, name, []byte(source), 0o644); err != nil {
		h.Fatal(err)
	}
	h.loader.Registry().Invalidate(name)
	exports, err := h.loader.Require(h.Context(), name)
	if err != nil {
		h.Fatal(err)
	}
	return exports
}

func (h *hosted) run(ctx context.Context, body string) (string, error) {
	h.Helper()
	function := h.load("cjs", "const host = require('host'); const run = async () => {"+body+"}; module.exports = async () => String(await run())")
	return bind.Call[string](ctx, h.loader, function, "")
}

// want takes a result, or "name: message" for what body throws.
func (h *hosted) want(body, want string) {
	h.Helper()
	got, err := h.run(h.Context(), "try {"+body+"} catch (e) { return e.name + ': ' + e.message }")
	if err != nil || got != want {
		h.Errorf("%s\ngot  %q, %v\nwant %q", body, got, err, want)
	}
}

func withAndWithoutNode(t *testing.T, test func(t *testing.T, withNode bool)) {
	t.Helper()
	for name, withNode := range map[string]bool{"node": true, "bare": false} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, withNode) }) })
	}
}

var errHost = errors.New("no database")

func TestModuleFunctions(t *testing.T) {
	type key struct{}
	quota := &cjs.Error{Name: "QuotaError", Code: "E_QUOTA", Message: "too many"}
	h := newHosted(t, false, map[string]any{
		"version": 3,
		"add":     func(a, b int) int { return a + b },
		"join":    func(separator string, parts ...string) string { return strings.Join(parts, separator) },
		"cut":     strings.Cut,
		"user":    func(ctx context.Context) any { return ctx.Value(key{}) },
		"fail":    func() error { return errHost },
		"quota":   func() (int, error) { return 0, quota },
		"slow":    func() error { return context.DeadlineExceeded },
		"adder":   func(a int) func(int) int { return func(b int) int { return a + b } },
		"sum":     func(first int, p struct{ X int }) int { return first + p.X },
		"db":      map[string]any{"get": func(id int) int { return id }},
	})
	for body, want := range map[string]string{
		"return [host.version, host.add(1, 2), host.add.name, host.add.length]":  "3,3,add,2",
		"return [host.join('-'), host.join('-', 'a', 'b'), host.join('+', 'c')]": ",a-b,c",
		"return JSON.stringify(host.cut('a=b', '='))":                            `["a","b",true]`,
		"return host.adder(1)(2)":                                                "3",
		"return host.sum(1, { get X() { return host.sum(10, { X: 20 }) } })":     "31",
		"host.fail()":                   "Error: no database",
		"host.quota()":                  "QuotaError: too many",
		"host.slow()":                   "Error: context deadline exceeded",
		"host.add(1, '2')":              "TypeError: Argument 2 of add: want number, got string",
		"host.add(1)":                   "TypeError: Argument 2 of add: want number, got undefined",
		"host.join('', 'a', 1)":         "TypeError: Argument 3 of join: want string, got number",
		"host.db.get(true)":             "TypeError: Argument 1 of db.get: want number, got boolean",
		"host.sum(1, { X: 'not one' })": "TypeError: Argument 2 of sum: X: want number, got string",
	} {
		h.want(body, want)
	}
	if got, err := h.run(context.WithValue(t.Context(), key{}, "ada"), "return host.user()"); got != "ada" {
		t.Errorf("got %q, %v; want the context's value", got, err)
	}
	for body, want := range map[string]error{"host.fail()": errHost, "host.quota()": quota} {
		if _, err := h.run(t.Context(), body); !errors.Is(err, want) {
			t.Errorf("%s: got %v", body, err)
		}
	}
	imported := h.load("mjs", "import { add, db } from 'host'; export const f = (n) => add(n, db.get(2))")
	if got, err := bind.Call[int](t.Context(), h.loader, imported, "f", 1); got != 3 {
		t.Errorf("got %d, %v through named imports", got, err)
	}
}

func TestModuleRefusesBadMembers(t *testing.T) {
	cycle := map[string]any{}
	cycle["self"] = cycle
	for want, member := range map[string]any{
		"The member bad: want a function that is not nil, got int": bind.Async(1),
		"The member bad.self is a cycle":                           cycle,
	} {
		_, err := newHosted(t, false, map[string]any{"bad": member}).loader.Require(t.Context(), "host")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCallAwaits(t *testing.T) {
	withAndWithoutNode(t, func(t *testing.T, withNode bool) {
		h := newHosted(t, withNode, nil)
		exports := h.load("cjs", `module.exports = {
			n: 1, plain(a) { return this.n + a }, async later(a) { await 0; return a + 1 }, thenable: (a) => ({ then: (f) => f(a + 1) }),
			rejects: async () => { throw new RangeError('no') }, never: () => new Promise(() => {}), wrong: async () => 'text' }`)
		for method, want := range map[string]string{
			"plain": "2 <nil>", "later": "2 <nil>", "thenable": "2 <nil>", "rejects": "0 RangeError: no",
			"never": "ERR_UNSETTLED_PROMISE", "wrong": "want number, got string", "n": "n is not a function",
		} {
			if got := fmt.Sprintln(bind.Call[int](t.Context(), h.loader, exports, method, 1)); !strings.Contains(got, want) {
				t.Errorf("%s: got %s, want %s", method, got, want)
			}
		}
	})
}

func TestAsyncSettles(t *testing.T) {
	withAndWithoutNode(t, func(t *testing.T, withNode bool) {
		h := newHosted(t, withNode, map[string]any{
			"sleep": bind.Async(func(seconds int) int { time.Sleep(time.Duration(seconds) * time.Second); return seconds }),
			"fail":  bind.Async(func() error { return errHost }),
			"panic": bind.Async(func() { panic("oops") }),
			"exit":  bind.Async(runtime.Goexit),
		})
		h.want("const order = []; await Promise.all([2, 1].map(async (n) => order.push(await host.sleep(n)))); return order", "1,2")
		h.want("return host.sleep('1').catch((e) => e.code)", "ERR_INVALID_ARG_TYPE")
		h.want("await host.panic()", "Error: Go panic: oops")
		h.want("await host.exit()", "Error: The Go function's goroutine exited before it returned")
		if _, err := h.run(t.Context(), "await host.fail()"); !errors.Is(err, errHost) {
			t.Errorf("got %v", err)
		}
		if !withNode {
			return
		}
		h.want(`const store = new (require('async_hooks').AsyncLocalStorage)();
			return Promise.all([2, 1].map((n) => store.run(n, async () => { await host.sleep(n); return store.getStore() })))`, "2,1")
		h.want("host.sleep(5).then((n) => { globalThis.slept = n })", "undefined")
		if err := h.process.Wait(t.Context()); err != nil {
			t.Error(err)
		}
		h.want("return slept", "5")
	})
}

func TestAsyncIsCancelled(t *testing.T) {
	withAndWithoutNode(t, func(t *testing.T, withNode bool) {
		ended := make(chan error, 1)
		h := newHosted(t, withNode, map[string]any{
			"block": bind.Async(func(ctx context.Context) error { <-ctx.Done(); ended <- ctx.Err(); return ctx.Err() }),
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := h.run(ctx, "host.block(); await (globalThis.left = host.block())"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		if first, second := <-ended, <-ended; first == nil || second == nil {
			t.Errorf("the functions ended with %v and %v", first, second)
		}
		synctest.Wait()
		h.want("return left.catch((e) => e.name)", "AbortError")
		if withNode {
			h.want("host.block()", "undefined")
			if h.process.Close(); !errors.Is(<-ended, context.Canceled) {
				t.Error("Close did not cancel the function")
			}
		}
	})
}

func TestScriptFunctionsAsGoFuncs(t *testing.T) {
	withAndWithoutNode(t, func(t *testing.T, withNode bool) {
		var kept func() error
		h := newHosted(t, withNode, map[string]any{
			"apply": func(f func(int) int) int { return f(1) },
			"pair":  func(f func(...int) (int, string, error)) (int, string, error) { return f(1, 2) },
			"parallel": bind.Async(func(f func(int) (int, error)) (int64, error) {
				var group sync.WaitGroup
				var sum atomic.Int64
				failures := make([]error, 10)
				for i := range failures {
					group.Go(func() {
						var n int
						n, failures[i] = f(i)
						sum.Add(int64(n))
					})
				}
				group.Wait()
				return sum.Load(), failures[0]
			}),
			"each": bind.Async(func(f func()) { f() }),
			"keep": bind.Async(func(f func() error) { kept = f }),
		})
		h.want("return [host.apply((n) => n + 1), host.pair((a, b) => [a + b, 'x'])]", "2,3,x")
		h.want("host.apply()", "TypeError: Argument 1 of apply: want function, got undefined")
		h.want("host.apply(() => 'a')", "TypeError: The result of the script's function: want number, got string")
		h.want("host.apply(async () => 1)", "Error: The function returned a promise, which cannot be awaited inside a script or Loader.Do")
		h.want("return host.parallel(async (n) => { await host.each(() => {}); return n * 2 })", "90")
		for _, name := range []string{"apply", "pair", "parallel", "each"} {
			h.want("const mine = {}; try { await host."+name+"(() => { throw mine }) } catch (e) { return e === mine }", "true")
		}
		h.want("await Promise.resolve(() => { throw new RangeError('no') }).then(host.apply)", "RangeError: no")
		h.want("await host.keep(() => {})", "undefined")
		if err := kept(); err == nil || !strings.Contains(err.Error(), "had returned") {
			t.Errorf("a late call gave %v", err)
		}
		double, err := bind.Decode[func(context.Context, int) (int, error)](h.loader, h.load("cjs", "module.exports = async (n) => n * 2"))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := double(t.Context(), 4); got != 8 {
			t.Errorf("got %d, %v", got, err)
		}
	})
}

func TestSequencesAndChannels(t *testing.T) {
	withAndWithoutNode(t, func(t *testing.T, withNode bool) {
		var running atomic.Int32
		h := newHosted(t, withNode, map[string]any{
			"letters": slices.Values([]string{"a", "b"}),
			"pairs":   maps.All(map[string]int{"k": 1}),
			"failing": iter.Seq2[int, error](func(yield func(int, error) bool) { _ = yield(1, nil) && yield(0, errHost) }),
			"endless": func(yield func(int) bool) {
				running.Add(1)
				defer running.Add(-1)
				for i := 0; yield(i); i++ {
					continue
				}
			},
			"running": running.Load,
			"count": bind.Async(func(ctx context.Context, n int) <-chan int {
				numbers := make(chan int)
				go func() {
					defer close(numbers)
					for i := 0; i < n && ctx.Err() == nil; i++ {
						select {
						case numbers <- i:
						case <-ctx.Done():
						}
					}
				}()
				return numbers
			}),
			"silent": make(chan int),
		})
		h.want("return [...host.letters, ...host.letters, new Map(host.pairs).get('k')]", "a,b,a,b,1")
		h.want("[...host.failing]", "Error: no database")
		h.want("for (const n of host.endless) if (n === 2) break; return host.running()", "0")
		h.want("const all = []; for await (const n of await host.count(3)) all.push(n); return all", "0,1,2")
		h.want("for await (const n of await host.count(1e9)) if (n === 2) return n", "2")
		h.want(`const it = (await host.count(2))[Symbol.asyncIterator]();
			return (await Promise.all([it.next(), it.next(), it.next()])).map((r) => r.done || r.value)`, "0,1,true")
		h.want("const it = host.silent[Symbol.asyncIterator](), next = it.next(); await it.return(); return (await next).done", "true")

		ctx, cancel := context.WithCancel(t.Context())
		if _, err := h.run(ctx, "(globalThis.left = host.endless[Symbol.iterator]()).next()"); err != nil {
			t.Error(err)
		}
		cancel()
		synctest.Wait()
		h.want("try { left.next() } catch (e) { return [e.name, host.running()] }", "AbortError,0")
	})
}

type watchedReader struct {
	io.Reader
	reads, closes atomic.Int32
}

func (r *watchedReader) Read(p []byte) (int, error) { r.reads.Add(1); return r.Reader.Read(p) }
func (r *watchedReader) Close() error               { r.closes.Add(1); return nil }

func TestReadersAsStreams(t *testing.T) {
	withAndWithoutNode(t, func(t *testing.T, withNode bool) {
		var reader *watchedReader
		h := newHosted(t, withNode, map[string]any{
			"open": func(size int) io.ReadCloser {
				reader = &watchedReader{Reader: iotest.DataErrReader(strings.NewReader(strings.Repeat("x", size)))}
				return reader
			},
			"broken": func() io.Reader { return iotest.ErrReader(errHost) },
			"sleep":  bind.Async(func() { time.Sleep(time.Second) }),
		})
		wantClosed := func(maxReads int32) {
			t.Helper()
			if synctest.Wait(); reader.closes.Load() != 1 || reader.reads.Load() > maxReads {
				t.Errorf("%d closes and %d reads", reader.closes.Load(), reader.reads.Load())
			}
		}
		h.want("let n = 0; for await (const chunk of host.open(5000)) n += chunk.length; return n", "5000")
		wantClosed(5)
		h.want("for await (const chunk of host.open(1e6)) { await host.sleep(); break } await host.sleep()", "undefined")
		wantClosed(100) // of 1 kB each
		h.want("for await (const chunk of host.broken());", "Error: no database")
		if withNode {
			h.want("return require('stream/consumers').text(host.open(3))", "xxx")
		}
		ctx, cancel := context.WithCancel(t.Context())
		if _, err := h.run(ctx, "host.open(1)"); err != nil {
			t.Error(err)
		}
		cancel()
		wantClosed(0)
	})
}

// BenchmarkBoundCall compares a loop of bound calls with one of hand-written calls, which check nothing, each at its best of many batches.
func BenchmarkBoundCall(b *testing.B) {
	type point struct{ X, Y int64 }
	h := newHosted(b, false, nil)
	vm := h.loader.Runtime()
	for _, c := range []struct {
		name, arguments string
		fn              any
		byHand          func(goja.FunctionCall) goja.Value
	}{
		{"numbers", "i, 2", func(a, b int) int { return a + b }, func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(call.Argument(0).ToInteger() + call.Argument(1).ToInteger())
		}},
		{"text", "'ab', 2", strings.Repeat, func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(strings.Repeat(call.Argument(0).String(), int(call.Argument(1).ToInteger())))
		}},
		{"int64", "i, 2", func(a, b int64) int64 { return a + b }, func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(call.Argument(0).ToInteger() + call.Argument(1).ToInteger())
		}},
		{"context", "'ab'", func(_ context.Context, key string) (int, error) { return len(key), nil }, func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(len(call.Argument(0).String()))
		}},
		{"no result", "'ab'", func(string) {}, func(call goja.FunctionCall) goja.Value {
			_ = call.Argument(0).String()
			return goja.Undefined()
		}},
		{"three", "i, 2, true", func(a, b int32, _ bool) int32 { return a + b }, func(call goja.FunctionCall) goja.Value {
			_ = call.Argument(2).ToBoolean()
			return vm.ToValue(call.Argument(0).ToInteger() + call.Argument(1).ToInteger())
		}},
		{"objects", "{ X: i, Y: 2 }", func(p point) point { return point{p.Y, p.X} }, func(call goja.FunctionCall) goja.Value {
			from, to := call.Argument(0).ToObject(vm), vm.NewObject()
			_, _ = to.Set("X", from.Get("Y").ToInteger()), to.Set("Y", from.Get("X").ToInteger())
			return to
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			bound, err := bind.Value(h.loader, c.fn)
			if err != nil {
				b.Fatal(err)
			}
			loop := h.load("cjs", "module.exports = (f) => { for (let i = 0; i < 1000; i++) f("+c.arguments+") }")
			best := [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, function := range [...]any{bound, c.byHand} {
					start := time.Now()
					if _, err := h.loader.Call(b.Context(), loop, "", function); err != nil {
						b.Fatal(err)
					}
					best[i] = min(best[i], time.Since(start))
				}
			}
			b.ReportMetric(float64(best[0].Nanoseconds())/1000, "ns/op")
			b.ReportMetric(float64(best[0])/float64(best[1]), "bound/byHand")
		})
	}
}
