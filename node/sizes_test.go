package node_test

import (
	"bytes"
	"context"
	"errors"
	"runtime"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/node"
)

// sizesRunner returns a function that runs a script in one runtime, with the core modules as globals.
func sizesRunner(t *testing.T, setup string) func(ctx context.Context, source string) error {
	t.Helper()
	loader, _ := newProcess(t, map[string]string{"/main.js": `
		const assert = require('assert'), crypto = require('crypto'), util = require('util'), buffer = require('buffer');
		const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
		` + setup + `;
		module.exports = (source) => { eval(source) }`}, node.Config{})
	run, err := loader.Require(t.Context(), "./main")
	if err != nil {
		t.Fatal(err)
	}
	return func(ctx context.Context, source string) error {
		_, err := loader.Call(ctx, run, "", source)
		return err
	}
}

// expiring ends when it has been asked often enough, and sends no interrupt: only code that asks can notice.
type expiring struct {
	context.Context //nolint:containedctx // it is one
	asked           int
}

func (c *expiring) Err() error {
	if c.asked++; c.asked > 8 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestLongBuiltinsHeedTheContext(t *testing.T) {
	run := sizesRunner(t, `const big = Buffer.alloc(1 << 23), key = Buffer.alloc(16), hash = crypto.createHash('md5');
		const cipher = crypto.createCipheriv('aes-128-ctr', key, key), decoder = new TextDecoder('utf-16le')`)
	for _, source := range []string{
		`crypto.pbkdf2Sync('a', 'b', 2e9, 64, 'sha512')`,
		`crypto.pbkdf2Sync('a', 'b', 1, 1 << 24, 'ripemd160')`,
		`crypto.generatePrimeSync(2048, { safe: true })`,
		`crypto.hkdfSync('sha256', big, '', '', 8)`,
		`crypto.createHmac('sha1', big)`,
		`crypto.hash('shake128', '', { outputLength: 1 << 23, outputEncoding: 'buffer' })`,
		`crypto.randomFillSync(big)`,
		`hash.update(big)`,
		`cipher.update(big)`,
		`big.fill(1)`, `big.fill('ab')`, `big.swap16()`, `big.copy(big, 1)`, `buffer.isAscii(big)`,
		`big.equals(big.subarray())`, `big.indexOf(7)`, `big.lastIndexOf('ab')`, `buffer.isUtf8(big)`, `crypto.timingSafeEqual(big, big)`,
		`decoder.decode(big)`, `Buffer.from(big)`, `Buffer.concat([big])`, `structuredClone(big)`,
	} {
		err := run(&expiring{Context: context.Background()}, "try {"+source+"} catch {}")
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v, want the deadline", source, err)
		}
		if err := run(t.Context(), `big.fill(0)`); err != nil {
			t.Fatal(err)
		}
	}
	wantErrorText(t, run(t.Context(), `hash.digest()`), "interrupted")
	wantErrorText(t, run(t.Context(), `cipher.update('a')`), "interrupted")
}

func TestCancelledScryptIsNotAwaited(t *testing.T) {
	loader, _ := newProcess(t, map[string]string{"/main.js": `module.exports = require('crypto').scryptSync`}, node.Config{})
	scrypt, err := loader.Require(t.Context(), "./main")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	running := func() bool {
		stacks := make([]byte, 1<<20)
		return bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("scrypt.Key"))
	}
	go func() {
		for ctx.Err() == nil && !running() {
			runtime.Gosched()
		}
		cancel()
	}()
	_, err = loader.Call(ctx, scrypt, "", "a", "b", 8, map[string]int{"p": 32})
	if stillRunning := running(); !errors.Is(err, context.Canceled) || !stillRunning {
		t.Errorf("got %v, and scrypt is running: %v", err, stillRunning)
	}
}

func TestHugeOutputsAreRefused(t *testing.T) {
	run := sizesRunner(t, "")
	for source, want := range map[string]string{
		`crypto.createHash('shake256', { outputLength: 2 ** 32 - 1 })`:  "options.outputLength",
		`crypto.pbkdf2Sync('', '', 1, 2 ** 31 - 1, 'sha1')`:             "keylen",
		`crypto.scryptSync('', '', 2 ** 31 - 1)`:                        "keylen",
		`crypto.scryptSync('', '', 8, { N: 2 ** 30, maxmem: 2 ** 50 })`: "2 GiB",
		`crypto.scryptSync('', '', 8, { p: 10000 })`:                    "N * r * p",
		`Buffer.alloc(3e8).toString('hex')`:                             "Cannot create a string",
	} {
		wantErrorText(t, run(t.Context(), source), want)
	}
}

func TestPiecesJoinUp(t *testing.T) {
	if err := sizesRunner(t, "")(t.Context(), `
		const data = crypto.randomBytes(1.5e6), key = Buffer.alloc(16);
		for (const [to, from] of [[3, 0], [0, 3]]) {
			const copy = Buffer.from(data);
			copy.copy(copy, to, from);
			assert(copy.equals(new Uint8Array(data).copyWithin(to, from)));
		}
		for (const mode of ['cbc', 'ctr', 'gcm']) {
			const [whole, parts] = times(2, () => crypto.createCipheriv('aes-128-' + mode, key, key));
			assert(whole.update(data).equals(Buffer.concat(times(15, (i) => parts.update(data.subarray(i * 1e5, (i + 1) * 1e5))))));
		}
		const text = 'a€😀'.repeat(1e5) + 'b' + '😀'.repeat(1e5);
		for (const name of ['utf-8', 'utf-16le']) {
			assert(new TextDecoder(name, { fatal: true }).decode(Buffer.from(text, name), { stream: true }) === text);
		}
		assert.strictEqual(data.indexOf(data.subarray(262140, 262160)), 262140);
	`); err != nil {
		t.Fatal(err)
	}
}

func TestLongListsAreNotVisited(t *testing.T) {
	if _, ok := gojafields.NamedKeys(goja.New().NewArray(), false); !ok {
		t.Skip("goja's API lists every index")
	}
	run := sizesRunner(t, `const [a, same, other] = times(3, () => Buffer.alloc(1e6)), holey = Array(1e6).fill(0);
		other[5e5] = 7; delete holey[1];
		const named = Object.assign(Buffer.alloc(1e6), { é: 1 }), boxed = Object('x'.repeat(1e6))`)
	for _, source := range []string{
		`assert.match(util.inspect(new Uint8Array(1e6)), /999900 more items/)`,
		`assert.match(util.inspect(named), /é.?: 1>$/)`,
		`assert.match(util.inspect(holey), /0, +<1 empty item>, +0/)`,
		`assert.match(util.inspect(boxed), /990000 more characters/)`,
		`assert.deepStrictEqual(a, same); assert.deepEqual(a, same); assert(!util.isDeepStrictEqual(a, named))`,
		`assert.throws(() => assert.deepStrictEqual({ a }, { a: other }), /\n- +7,/)`,
		`assert.throws(() => assert.deepStrictEqual(a.buffer, other.buffer), / 00 07 00 /)`,
		`assert.throws(() => assert.notDeepStrictEqual(a, same), /not to be/)`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := run(t.Context(), source)
		runtime.ReadMemStats(&after)
		if count := after.Mallocs - before.Mallocs; err != nil || count > 3e5 {
			t.Errorf("%s: %d allocations, error %v", source, count, err)
		}
	}
}

func TestDeepEqualityOfLargeCollections(t *testing.T) {
	if err := sizesRunner(t, "")(t.Context(), `
		const n = 100;
		let reads = 0;
		const item = (i) => ({ get counted() { return ++reads > 0 }, inner: [{ i }] });
		for (const collect of [(items) => new Set(items), (items) => new Map(items.map((x) => [x, 1])), (items) => new Map(items.map((x) => [{}, x]))]) {
			for (const equal of [assert.deepStrictEqual, assert.deepEqual, assert.partialDeepStrictEqual]) {
				reads = 0;
				equal(collect(times(n, item)), collect(times(n, item).reverse()));
				assert(reads < 4 * n, reads + ' reads');
			}
			assert(!util.isDeepStrictEqual(collect(times(n, item)), collect(times(n, (i) => item(i || 1)).reverse())));
		}
		assert.deepEqual(new Set(times(20, (i) => [i])), new Set(times(20, (i) => [String(19 - i)])));

		const list = (change) => { const made = times(20000, (i) => i); change?.(made); return made };
		assert.deepStrictEqual(list((x) => delete x[9]), list((x) => delete x[9]));
		for (const change of [(x) => x[19999]++, (x) => delete x[9], (x) => x.extra = 1]) assert(!util.isDeepStrictEqual(list(), list(change)));
		assert.throws(() => assert.deepStrictEqual(list(), list((x) => x[15000] = 'odd')), /\+ +15000,\n- +'odd',/);
	`); err != nil {
		t.Fatal(err)
	}
}

func TestAnswersAcrossPieces(t *testing.T) {
	err := sizesRunner(t, `const piece = 1 << 18`)(t.Context(), `
		for (let at = piece - 5; at <= piece + 1; at++) {
			const zeros = Buffer.alloc(2 * piece), marked = Buffer.alloc(2 * piece);
			marked.write('😀', at);
			assert.deepStrictEqual([marked.indexOf('😀'), marked.lastIndexOf('😀'), marked.lastIndexOf(0), marked.indexOf('x')], [at, at, 2 * piece - 1, -1]);
			assert.deepStrictEqual([marked.compare(zeros), zeros.compare(marked), zeros.compare(zeros.subarray(1))], [1, -1, 1]);
			assert(buffer.isUtf8(marked) && !crypto.timingSafeEqual(marked, zeros) && crypto.timingSafeEqual(marked, Buffer.from(marked)));
			assert(!buffer.isUtf8(marked.fill(0, at, at + 1)));
		}`)
	if err != nil {
		t.Error(err)
	}
}
