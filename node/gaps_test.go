package node_test

import (
	"errors"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/node"
)

// TestKnownGaps pins where we differ from Node 26. When one closes, move it to testdata and take it out of the docs.
// Each body is an async function's. What it throws counts as its code, or else its name. See also TestEngineGaps.
func TestKnownGaps(t *testing.T) {
	for _, gap := range []struct{ cause, body, inNode, here string }{
		{
			"process.umask cannot lift the filesystem's own mask",
			`const fs = require('fs'); process.umask(0); fs.writeFileSync('new', ''); return (fs.statSync('new').mode & 0o777).toString(8)`,
			"666", "644",
		},
		{
			"the forms of an fs function are made from one operation, and take its arguments as a list",
			`return require('fs').readFile.length`,
			"3", "0",
		},
		{
			"Go's heap is not divided as V8's is",
			`return require('v8').getHeapSpaceStatistics().length > 1`,
			"true", "false",
		},
		{
			"scripts have no resolver",
			`return require('dns').promises.lookup('name.invalid').catch((error) => error.code)`,
			"ENOTFOUND", "ERR_NOT_SUPPORTED",
		},
		{
			"goja has no Temporal for Stats to give",
			`return 'mtimeInstant' in require('fs').statSync('.')`,
			"true", "false",
		},
		{
			"a histogram has only the basic statistics",
			`return typeof require('perf_hooks').createHistogram().cdf`,
			"function", "undefined",
		},
		{
			"v8.deserialize stops short of a stack overflow, which could not be caught",
			`return require('v8').deserialize(Buffer.from('ff0f' + '4101'.repeat(900) + '30' + '240001'.repeat(900), 'hex')).length`,
			"1", "RangeError",
		},
		{
			"every Buffer has its own memory, with no pool",
			`return Buffer.from('a').buffer.byteLength > 1`,
			"true", "false",
		},
		{
			"Go's compressor makes other choices than zlib",
			`return require('zlib').deflateRawSync('hello hello hello').toString('hex') === 'cb48cdc9c957c8409000'`,
			"true", "false",
		},
		{
			"Go takes a PSS salt length of 0 for the longest",
			`const crypto = require('crypto'), key = crypto.generateKeyPairSync('rsa-pss', { modulusLength: 1024 }).privateKey;
			return String(crypto.sign('sha256', Buffer.of(1), { key, saltLength: 0 }).length)`,
			"128", "ERR_NOT_SUPPORTED",
		},
		{
			"Go's signatures take only digests that have a crypto.Hash, which Keccak lacks",
			`const crypto = require('crypto'), key = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
			return String(crypto.verify('keccak-256', Buffer.of(1), key, crypto.sign('sha256', Buffer.of(1), key)))`,
			"false", "ERR_NOT_SUPPORTED",
		},
		{
			"Go's OAEP lacks Keccak too",
			`const crypto = require('crypto'), key = crypto.generateKeyPairSync('rsa', { modulusLength: 1024 }).publicKey;
			return String(crypto.publicEncrypt({ key, oaepHash: 'keccak-256' }, Buffer.of(1)).length)`,
			"128", "ERR_NOT_SUPPORTED",
		},
		{
			"Go has no Ed448",
			`return require('crypto').generateKeyPairSync('ed448').publicKey.type`,
			"public", "ERR_NOT_SUPPORTED",
		},
		{
			"goja has one realm per runtime, so contexts share most built-ins",
			`return require('vm').runInNewContext('Array') === Array`,
			"false", "true",
		},
		{
			"a compiled function's body starts on its first line, to keep line numbers",
			`return JSON.stringify(String(require('vm').compileFunction('a')))`,
			`"function () {\na\n}"`, `"function () {a\n}"`,
		},
		{
			"a context that may not compile WebAssembly has none",
			`globalThis.WebAssembly ??= {};
			return require('vm').runInNewContext('typeof WebAssembly', {}, { contextCodeGeneration: { wasm: false } })`,
			"object", "undefined",
		},
		{
			"a context's var is a configurable property of the sandbox",
			`return require('vm').runInNewContext('var a = 1; [delete globalThis.a, typeof a].join()')`,
			"false,number", "true,undefined",
		},
		{
			"without esm.Support, nothing lowers import()",
			`const vm = require('vm'); const options = { importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER };
			return (await vm.runInThisContext('import("node:path")', options)).posix.sep`,
			"/", "SyntaxError",
		},
		{
			"goja tells only of reactions, so hooks miss a promise that has none",
			`let seen = 0; const hook = require('async_hooks').createHook({ init: () => seen++ }).enable();
			Promise.resolve(); hook.disable(); return seen`,
			"1", "0",
		},
		{
			"the resource of a PROMISE is a plain object",
			`let last; const hook = require('async_hooks').createHook({ init(id, type, trigger, resource) { last = resource } }).enable();
			const promise = Promise.resolve().then(() => {}); hook.disable(); return last === promise`,
			"true", "false",
		},
		{
			"there are no libuv handles to name",
			`let last; const hook = require('async_hooks').createHook({ init(id, type) { last = type } }).enable();
			require('fs').stat('.', () => {}); hook.disable(); return last`,
			"FSREQCALLBACK", "IOREQUEST",
		},
		{
			"goja does not track the job that calls a thenable",
			`const storage = new (require('async_hooks').AsyncLocalStorage)();
			return String(await storage.run(1, () => Promise.resolve({ then: (resolve) => resolve(storage.getStore()) })))`,
			"1", "undefined",
		},
		{
			"goja rejects after the job has ended, outside its async context",
			`const storage = new (require('async_hooks').AsyncLocalStorage)();
			return new Promise((resolve) => {
				process.on('unhandledRejection', () => resolve(String(storage.getStore())));
				storage.run(1, () => { Promise.resolve().then(() => { throw 0 }) });
			})`,
			"1", "undefined",
		},
		{
			"goja rejects after the job has ended, outside the domain",
			`return new Promise((resolve) => {
				process.on('unhandledRejection', () => resolve('process'));
				require('domain').create().on('error', () => resolve('domain')).run(() => Promise.resolve().then(() => { throw new Error() }));
			})`,
			"domain", "process",
		},
		{
			"stream operators are written without async generators, and take other numbers of jobs",
			`let jobs = 0, done = false; require('stream').Readable.from([1, 2]).map((n) => n).toArray().then(() => { done = true });
			while (!done && jobs < 1000) { await new Promise(process.nextTick); jobs++ } return jobs`,
			"7", "6",
		},
		{
			"a strict comparison sees neither a target's listeners nor a web stream's state",
			`const target = new EventTarget(); target.addEventListener('a', () => {});
			return require('util').isDeepStrictEqual(target, new EventTarget())`,
			"false", "true",
		},
		{
			"Node's matcher lets any name through a negation that holds a group which can be empty",
			`return require('path').matchesGlob('a', '!(a|*(b))')`,
			"true", "false",
		},
		{
			"goja has no Intl",
			`return new Intl.NumberFormat('en-US').format(1234.5)`,
			"1,234.5", "ReferenceError",
		},
		{
			"goja cannot list a WeakMap's entries",
			`const key = {}; return require('util').inspect(new WeakMap([[key, 1]]), { showHidden: true })`,
			"WeakMap { {} => 1 }", "WeakMap { <items unknown> }",
		},
		{
			"goja's stack overflow is not an exception",
			`const recurse = () => 1 + recurse(); try { recurse() } catch (error) { return error.name }`,
			"RangeError", "uncatchable",
		},
	} {
		t.Run(gap.cause, func(t *testing.T) {
			switch got := gapOutcome(t, gap.body); got {
			case gap.inNode:
				t.Errorf("got %s, as in Node: the gap has closed", got)
			case gap.here:
			default:
				t.Errorf("got %s, want %s (Node gives %s)", got, gap.here, gap.inNode)
			}
		})
	}
}

func gapOutcome(t *testing.T, body string) string {
	t.Helper()
	source := "module.exports = (async () => {" + body + "})().catch((error) => error.code ?? error.name)"
	loader, process := newProcess(t, map[string]string{"/main.js": source}, node.Config{Writable: true})
	result, err := loader.Require(t.Context(), "./main")
	if err == nil {
		result, err = process.Await(t.Context(), result)
	}
	if _, overflowed := errors.AsType[*goja.StackOverflowError](err); overflowed {
		return "uncatchable"
	}
	if err != nil {
		t.Fatal(err)
	}
	return result.String()
}
