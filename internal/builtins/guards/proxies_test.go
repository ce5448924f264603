package guards_test

import (
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest/bare"
)

var trapUses = []string{
	`new Proxy(target, handler)(1, 2)`,
	`new (new Proxy(target, handler))(1, 2)`,
	`Proxy.revocable(target, handler).proxy(1, 2)`,
	`new (Proxy.revocable(target, handler).proxy)(1, 2)`,
	`new Proxy(new Proxy(target, handler), {})(1, 2)`,
	`new (Proxy.bind())(target, handler)(1, 2)`,
}

func keptArguments(use string) string {
	return `let kept;
		const target = function () {}, handler = { apply(t, self, args) { kept = args }, construct(t, args) { kept = args; return {} } };
		const fillStack = () => Math.max(...Array(200).fill(0));
		fillStack(); // so that it does not move later
		(function () { ` + use + ` })();
		fillStack();
		kept[0] === 1 && kept[1] === 2 && kept.length === 2`
}

func TestTrapsKeepTheirArguments(t *testing.T) {
	for _, use := range trapUses {
		if got, err := bare.NewRuntime(t).RunString(keptArguments(use)); err != nil || !got.ToBoolean() {
			t.Errorf("%s: got %v, %v", use, got, err)
		}
	}
}

func TestStockOverwritesATrapsArguments(t *testing.T) {
	for _, use := range trapUses {
		got, err := bare.NewRuntime(t, cjs.WithStockBuiltins()).RunString(keptArguments(use))
		if err != nil || got.ToBoolean() {
			t.Errorf("%s: got %v, %v; goja may no longer have this fault", use, got, err)
		}
	}
}

func TestProxiesOfFunctions(t *testing.T) {
	const prelude = `const h = {}, p = new Proxy(function () { return 'target' }, h);
		const thrown = (f) => { try { f() } catch (e) { return e.name ?? e } };`
	for source, want := range map[string]string{
		`const seen = [p()]; for (const n of [1, 2]) { h.apply = () => n; seen.push(p()) } h.apply = null; [...seen, p()]`: "target,1,2,target",

		`h.get = h.apply = function () { return this === h }; [p.x, p()]`:            "true,true",
		`h.construct = (t, args, newTarget) => [newTarget === p, ...args]; new p(1)`: "true,1",
		`Object.setPrototypeOf(h, { apply: () => 'inherited' }); p()`:                "inherited",
		`h.apply = 1; thrown(p)`:                     "TypeError",
		`h.apply = () => { throw 'own' }; thrown(p)`: "own",
		`const reads = []; new Proxy(p, new Proxy({}, { get(_, key) { reads.push(key) } }))(); reads`: "apply",
		`const { proxy, revoke } = Proxy.revocable(p, {}); revoke(); thrown(proxy)`:                   "TypeError",
		`[thrown(() => Proxy(p, {})), thrown(() => new Proxy(p)), thrown(() => new Proxy(p, 1))]`:     "TypeError,TypeError,TypeError",
		`[Proxy.name, Proxy.length, 'prototype' in Proxy, Proxy.revocable.length]`:                    "Proxy,2,false,2",
	} {
		if got, err := bare.NewRuntime(t).RunString(prelude + source); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v; want %s", source, got, err, want)
		}
	}
}
