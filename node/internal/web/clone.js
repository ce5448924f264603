'use strict';

const { coded } = require('../errors');
const { cloneShared } = require('../util/native');
const types = require('../util/types');
const { elementTypeOf } = require('../buffer/bytes');
const { DOMException, isDOMException } = require('./exception');
const { checkGiven, transferable } = require('./idl');

const ERRORS = new Map(
  [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError].map((Class) => [Class.name, Class]),
);
const BOXES = { isNumberObject: Number, isStringObject: String, isBooleanObject: Boolean, isBigIntObject: BigInt };
const OPAQUE = 'isPromise isWeakMap isWeakSet isSymbolObject isGeneratorObject isMapIterator isSetIterator'.split(' ');
const OPAQUE_TAG = /^(WeakRef|FinalizationRegistry|(Intl|WebAssembly)\.\w+)$/;
const PLATFORM = /^(URL|URLSearchParams|MessagePort|(Readable|Writable|Transform)Stream|Headers|Request|Response|FormData)$/;

const uncloneables = new WeakSet();
const untransferables = new WeakSet();

const refusal = (message) => new DOMException(message, 'DataCloneError');
const unsupported = () => refusal('Cannot clone object of unsupported type.');

/** @type {(value: unknown) => string} */
function refusalOf(value) {
  const shown = typeof value === 'object' ? `#<${value.constructor?.name ?? 'Object'}>` : String(value);
  return `${shown} could not be cloned.`;
}

const uncloneable = (value) => refusal(refusalOf(value));

/** @type {(value: object) => boolean} */
const isOpaque = (value) => OPAQUE.some((test) => types[test](value)) || OPAQUE_TAG.test(String(value[Symbol.toStringTag]));

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

/** One copying of a value, which keeps cycles and shared references. */
class Cloning {
  #copies = new Map();

  keep(original, copy) {
    this.#copies.set(original, copy);
    return copy;
  }

  copy(value) {
    if (typeof value === 'function' || typeof value === 'symbol') throw uncloneable(value);
    if (typeof value !== 'object' || value === null) return value;
    const known = this.#copies.get(value);
    if (known) return known;
    if (types.isProxy(value)) throw uncloneable(value);
    if (Array.isArray(value)) return this.#properties(value, new Array(value.length));
    if (Object.getPrototypeOf(value) === Object.prototype) return this.#properties(value, {});
    if (types.isMap(value)) return this.#map(value);
    if (types.isSet(value)) return this.#set(value);
    if (types.isNativeError(value) || isDOMException(value)) return this.#error(value);
    const leaf = this.#leaf(value);
    if (leaf) return this.keep(value, leaf);
    if (isOpaque(value)) throw uncloneable(value);
    if (PLATFORM.test(String(value[Symbol.toStringTag]))) throw unsupported();
    return this.#properties(value, {});
  }

  #properties(original, copy) {
    // As in Node, the mark means nothing on an array or another built-in kind.
    if (uncloneables.has(original) && !Array.isArray(original)) throw unsupported();
    this.keep(original, copy);
    for (const key of Object.keys(original)) {
      if (!Object.hasOwn(original, key)) continue;
      // Assigning would reach an inherited setter, such as that of __proto__.
      if (key in copy) define(copy, key, this.copy(original[key]), true);
      else copy[key] = this.copy(original[key]);
    }
    return copy;
  }

  #map(original) {
    const copy = this.keep(original, new Map());
    for (const [key, value] of [...Map.prototype.entries.call(original)]) copy.set(this.copy(key), this.copy(value));
    return copy;
  }

  #set(original) {
    const copy = this.keep(original, new Set());
    for (const value of [...Set.prototype.values.call(original)]) copy.add(this.copy(value));
    return copy;
  }

  #error(original) {
    const { name, message, stack } = original;
    const Class = ERRORS.get(name) ?? Error;
    const copy = this.keep(original, isDOMException(original) ? new DOMException(message, name) : new Class());
    define(copy, 'stack', stack, false);
    if (Object.hasOwn(original, 'message')) define(copy, 'message', String(message), false);
    if (Object.hasOwn(original, 'cause')) define(copy, 'cause', this.copy(original.cause), false);
    return copy;
  }

  #leaf(value) {
    if (types.isDate(value)) return new Date(Date.prototype.getTime.call(value));
    if (types.isRegExp(value)) return new RegExp(value.source, value.flags);
    if (types.isArrayBuffer(value)) {
      if (value.detached) throw refusal('An ArrayBuffer is detached and could not be cloned.');
      const copy = new ArrayBuffer(value.byteLength);
      require('../buffer/native').copy(copy, 0, Infinity, value, 0, Infinity);
      return copy;
    }
    if (types.isSharedArrayBuffer(value)) return cloneShared(value);
    if (types.isDataView(value)) return new DataView(this.copy(value.buffer), value.byteOffset, value.byteLength);
    const tag = value[Symbol.toStringTag];
    if (ArrayBuffer.isView(value))
      return new globalThis[elementTypeOf(value)](this.copy(value.buffer), value.byteOffset, value.length);
    const key = require('../util/keys').knownKeys.get(value);
    if (key) return key.copy();
    if (tag === 'Blob' || tag === 'File') {
      const { Blob, File, fileBacked } = require('../buffer/blob');
      if (fileBacked.has(value)) {
        throw require('../errors').coded(TypeError, 'ERR_INVALID_STATE', 'Invalid state: File-backed Blobs are not cloneable');
      }
      if (value instanceof File) return new File([value], value.name, value);
      if (value instanceof Blob) return value.slice(0, value.size, value.type);
    }
    const box = Object.keys(BOXES).find((test) => types[test](value));
    return box && Object(BOXES[box].prototype.valueOf.call(value));
  }
}

/**
 * Copies a value, and then detaches the buffers to transfer. A port is handed over as it is.
 * @type {<T>(value: T, transfer: Iterable<object>) => T}
 */
function clone(value, transfer) {
  const cloning = new Cloning();
  const items = [...transfer];
  const streams = [];
  const buffers = items.filter(types.isArrayBuffer);
  if (new Set(items).size < items.length) throw refusal('Transfer list contains duplicate ArrayBuffer');
  for (const item of items) {
    const isBuffer = buffers.includes(item);
    if (untransferables.has(item) || (isBuffer && item.detached)) throw refusal('Cannot transfer object of unsupported type.');
    if (isBuffer) continue;
    if (item?.[transferable]) {
      cloning.keep(item, item[transferable] === true ? item : item[transferable](item));
      continue;
    }
    const stream = require('../stream/webtransfer').prepareTransfer(item, (chunk) => clone(chunk, []));
    if (!stream) throw refusal('Found invalid object in transferList.');
    if (stream.isLocked) throw refusal('Cannot transfer a locked stream.');
    cloning.keep(item, stream.heir);
    streams.push(stream);
  }
  const copy = cloning.copy(value);
  for (const buffer of buffers) buffer.transfer(0);
  for (const stream of streams) stream.start();
  return copy;
}

/** @type {<T>(value: T, options?: { transfer?: Iterable<object> }) => T} */
function structuredClone(value, options = undefined) {
  checkGiven(arguments.length, 'value');
  const wrong = (problem) => coded(TypeError, 'ERR_INVALID_ARG_TYPE', `Failed to execute 'structuredClone': ${problem}`);
  const settings = options ?? {};
  if (Object(settings) !== settings) throw wrong('Options cannot be converted to a dictionary');
  const { transfer = [] } = settings;
  if (typeof transfer !== 'object' || !transfer?.[Symbol.iterator])
    throw wrong('transfer in Options cannot be converted to sequence.');
  return clone(value, transfer);
}

/** @type {(value: unknown) => void} */
function markAsUncloneable(value) {
  if (Object(value) === value) uncloneables.add(value);
}

/** @type {(value: unknown) => void} */
function markAsUntransferable(value) {
  if (Object(value) === value) untransferables.add(value);
}

/** @type {(value: unknown) => boolean} */
const isMarkedAsUntransferable = (value) => untransferables.has(value);

module.exports = {
  clone,
  isMarkedAsUntransferable,
  isOpaque,
  markAsUncloneable,
  markAsUntransferable,
  refusalOf,
  structuredClone,
};
