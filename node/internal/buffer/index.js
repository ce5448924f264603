'use strict';

const { coded, invalidArgType, outOfRange } = require('../errors');
const { checkArray, checkInteger, checkNumber } = require('../errors/check');
const {
  Bytes,
  checkBytes,
  checkEncoding,
  findEncoding,
  isArrayBuffer,
  isBytes,
  isTypedArray,
  outOfBounds,
  inspection,
} = require('./bytes');
const native = require('./native');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;
const MAX_STRING_LENGTH = 0x1fffffe8;
// Go ends the process when an allocation fails, so absurd sizes are refused first.
const LARGEST_ALLOCATION = 2 ** 32;

/**
 * @param {number | string | ArrayBuffer | ArrayLike<number>} value
 * @param {string | number} [encodingOrOffset]
 * @param {number} [length]
 */
function Buffer(value, encodingOrOffset, length) {
  if (typeof value !== 'number') return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw invalidArgType('string', 'string', value);
  return allocate(value);
}

Buffer.prototype = Bytes.prototype;
Buffer.prototype.constructor = Buffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.assign(Buffer.prototype, require('./numbers'), require('./methods'));
for (const [name, source] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Buffer.prototype, name, {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this[source] : undefined;
    },
  });
}

function allocate(size) {
  if (typeof size !== 'number' || !(size >= 0 && size <= LARGEST_ALLOCATION)) {
    if (checkNumber(size, 'size') > 0 && size <= MAX_LENGTH) throw new RangeError('Array buffer allocation failed');
    throw outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
  }
  return new Bytes(size);
}

function viewOf(memory, offset, length) {
  const start = +offset || 0;
  const available = memory.byteLength - start;
  if (available < 0) throw outOfBounds('offset');
  const size = length === undefined ? available : Math.max(+length || 0, 0);
  if (size > available) throw outOfBounds('length');
  return new Bytes(memory, start, size);
}

function copyOf(list) {
  if (typeof list.length !== 'number' || !(list.length > 0)) return new Bytes(0);
  const copy = allocate(list.length);
  if (isBytes(list)) native.copy(copy, 0, Infinity, list, 0, Infinity);
  else copy.set(list);
  return copy;
}

function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    const encoding = typeof encodingOrOffset === 'string' && encodingOrOffset ? checkEncoding(encodingOrOffset) : 'utf8';
    return new Bytes(native.encode(value, encoding));
  }
  if (typeof value === 'object' && value !== null) {
    if (isArrayBuffer(value)) return viewOf(value, encodingOrOffset, length);
    const inner = value.valueOf?.();
    if (inner && inner !== value && (typeof inner === 'string' || typeof inner === 'object')) {
      return from(inner, encodingOrOffset, length);
    }
    if (value.length !== undefined || isArrayBuffer(value.buffer)) return copyOf(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return copyOf(value.data);
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, encodingOrOffset);
  }
  const wanted = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  const error = invalidArgType('first argument', 'string', value);
  throw coded(TypeError, error.code, error.message.replace('of type string', wanted));
}

// These are not methods, because packages call them with `new`.
function alloc(size, fill, encoding) {
  const buffer = allocate(size);
  return fill === undefined || fill === 0 || size === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
}

function allocUnsafe(size) {
  return allocate(size);
}

function allocUnsafeSlow(size) {
  return allocate(size);
}

Object.assign(Buffer, {
  poolSize: 65536,
  from,
  copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
    if (!isTypedArray(view)) throw invalidArgType('view', 'TypedArray', view);
    const part = view.subarray(checkInteger(offset, 'offset', 0), offset + checkInteger(length, 'length', 0));
    return copyOf(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  },
  of: (...bytes) => copyOf(bytes),
  alloc,
  allocUnsafe,
  allocUnsafeSlow,
  isBuffer: (value) => value instanceof Buffer,
  compare: (first, second) => native.compare(checkBytes(first, 'buf1'), checkBytes(second, 'buf2')),
  isEncoding: (name) => typeof name === 'string' && findEncoding(name) !== undefined,
  concat(list, length) {
    if (checkArray(list, 'list').length === 0) return new Bytes(0);
    if (length !== undefined) checkInteger(length, 'length', 0);
    let total = 0;
    for (let i = 0; i < list.length; i++) total += (isBytes(list[i]) ? list[i] : checkBytes(list[i], `list[${i}]`)).byteLength;
    const joined = allocate(length ?? total);
    for (let i = 0, at = 0, end = joined.length; i < list.length && at < end; i++) {
      at += native.copy(joined, at, end, list[i], 0, Infinity);
    }
    return joined;
  },
  byteLength(value, encoding) {
    if (typeof value !== 'string') {
      if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
      throw invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
    }
    switch (encoding && findEncoding(encoding)) {
      case 'ascii':
      case 'latin1':
        return value.length;
      case 'utf16le':
        return value.length * 2;
      case 'hex':
        return value.length >>> 1;
      case 'base64':
      case 'base64url':
        return ((value.length - (value.endsWith('==') ? 2 : value.endsWith('=') ? 1 : 0)) * 3) >>> 2;
      default:
        return native.byteLength(value);
    }
  },
});

function checkMemory(input) {
  if (isTypedArray(input) || isArrayBuffer(input)) return input;
  throw invalidArgType('input', ['ArrayBuffer', 'Buffer', 'TypedArray'], input);
}

const unrepresentable = { ascii: /[\x80-\u{10ffff}]/gu, latin1: /[\u0100-\u{10ffff}]/gu };

/** @type {(source: Uint8Array, fromEncoding: string, toEncoding: string) => Buffer} */
function transcode(source, fromEncoding, toEncoding) {
  checkBytes(source, 'source');
  if (source.length === 0) return new Bytes(0);
  const failure = (code, errno) => Object.assign(coded(Error, code, `Unable to transcode Buffer [${code}]`), { errno });
  const [origin, target] = [fromEncoding, toEncoding].map((name) => findEncoding(name || 'utf8'));
  if (![origin, target].every((name) => ['utf8', 'utf16le', 'latin1', 'ascii'].includes(name))) {
    throw failure('U_ILLEGAL_ARGUMENT_ERROR', 1);
  }
  if (origin === 'utf8' && target === 'utf16le' && !native.isUtf8(source)) throw failure('U_INVALID_CHAR_FOUND', 10);
  const text = native.decode(source, 0, source.length, origin === 'ascii' ? 'latin1' : origin);
  return from(unrepresentable[target] ? text.replace(unrepresentable[target], '?') : text, target);
}

module.exports = {
  Buffer,
  transcode,
  /** @type {(url: string) => Blob | undefined} */
  resolveObjectURL: (url) => require('./objecturls').resolveObjectURL(url),
  /** @type {(input: ArrayBuffer | ArrayBufferView) => boolean} */
  isUtf8: (input) => native.isUtf8(checkMemory(input)),
  /** @type {(input: ArrayBuffer | ArrayBufferView) => boolean} */
  isAscii: (input) => native.isAscii(checkMemory(input)),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return inspection.maxBytes;
  },
  set INSPECT_MAX_BYTES(limit) {
    if (!(checkNumber(limit, 'INSPECT_MAX_BYTES') >= 0)) throw outOfRange('INSPECT_MAX_BYTES', '>= 0', limit);
    inspection.maxBytes = limit;
  },
};

for (const [name, file] of Object.entries({ btoa: './base64', atob: './base64', Blob: './blob', File: './blob' })) {
  Object.defineProperty(module.exports, name, {
    enumerable: true,
    configurable: true,
    get: () => require(file)[name],
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}
