'use strict';

// The built-ins that a new context starts with.

const sharedNames = `Object Array Number parseFloat parseInt Infinity NaN undefined Boolean String Date Promise RegExp Error
  AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError SuppressedError ArrayBuffer SharedArrayBuffer
  Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array Float16Array Float32Array Float64Array Uint8ClampedArray
  BigUint64Array BigInt64Array DataView Map BigInt Set WeakMap WeakSet WeakRef FinalizationRegistry Iterator DisposableStack
  AsyncDisposableStack decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape isFinite isNaN`.split(/\s+/);
const consoleMethods = `debug error info log warn dir dirxml table trace group groupCollapsed groupEnd clear count countReset
  assert profile profileEnd time timeLog timeEnd timeStamp`.split(/\s+/);

const { Function: MainFunction, Proxy: MainProxy, Symbol: MainSymbol } = globalThis;
const shared = sharedNames.filter((name) => name in globalThis).map((name) => [name, globalThis[name]]);
const constantNames = ['Infinity', 'NaN', 'undefined'];

const define = (object, name, value) => Object.defineProperty(object, name, { value, writable: true, configurable: true });
const copyOf = (original, copy = {}) => Object.defineProperties(copy, Object.getOwnPropertyDescriptors(original));

// These cost too much to load for a script that does not use them.
function defineOnFirstUse(global, name) {
  if (!(name in globalThis)) return;
  Object.defineProperty(global, name, {
    configurable: true,
    get: () => define(global, name, globalThis[name] && copyOf(globalThis[name]))[name],
    set: (value) => void define(global, name, value),
  });
}

function functionConstructor(evaluate) {
  function ContextFunction(...parts) {
    const texts = parts.map((part) => `${part}`);
    // The main constructor checks that each part stands alone.
    const made = evaluate(`(${MainFunction(...texts)})`);
    return new.target ? Object.setPrototypeOf(made, new.target.prototype) : made;
  }
  return copyOf(MainFunction, ContextFunction);
}

/**
 * Returns a global object. Constructors that literals and other built-ins lead back to are the main context's.
 * @type {(evaluate: (text: string) => unknown, wasm: boolean) => object}
 */
function createBuiltins(evaluate, wasm) {
  const global = Object.create({});
  for (const [name, value] of shared) {
    if (constantNames.includes(name)) Object.defineProperty(global, name, { value });
    else define(global, name, value);
  }
  for (const name of ['JSON', 'Math', 'Reflect', 'Atomics']) {
    if (name in globalThis) define(global, name, copyOf(globalThis[name]));
  }
  for (const name of ['Intl', 'Temporal', ...(wasm ? ['WebAssembly'] : [])]) defineOnFirstUse(global, name);
  define(global, 'Proxy', copyOf(MainProxy, MainProxy.bind()));
  define(global, 'Symbol', copyOf(MainSymbol, MainSymbol.bind()));
  define(global, 'Function', functionConstructor(evaluate));
  define(global, 'eval', { eval: (text) => (typeof text === 'string' ? evaluate(text) : text) }.eval);
  // As in Node, where it writes only to an inspector.
  define(global, 'console', Object.fromEntries(consoleMethods.map((name) => [name, () => {}])));
  return define(global, 'globalThis', global);
}

module.exports = { constantNames, createBuiltins };
