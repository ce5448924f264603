'use strict';

const { coded, invalidArgType, invalidArgValue, outOfRange } = require('../errors');
const native = require('./native');

/** @typedef {string | ArrayBuffer | ArrayBufferView} Bytes A string stands for its UTF-8. */

const LONGEST_DIGEST = 64;
// A failed allocation ends a Go process.
const LONGEST_OUTPUT = 2 ** 30;
const BINARY_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'];

/** @type {(value: unknown) => boolean} */
const isBinary = (value) =>
  ArrayBuffer.isView(value) ||
  value instanceof ArrayBuffer ||
  (typeof value === 'object' && require('../util/types').isAnyArrayBuffer(value));

/**
 * Shares the memory of what is not a string.
 * @type {(bytes: Bytes, encoding?: string) => Buffer}
 */
function toBuffer(bytes, encoding) {
  const { Buffer } = require('../buffer');
  if (typeof bytes === 'string') return Buffer.from(bytes, encoding);
  return ArrayBuffer.isView(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength) : Buffer.from(bytes);
}

const isEncoding = (name) => Boolean(name) && require('../buffer').Buffer.isEncoding(name);

/** @type {(value: unknown, name: string, encoding?: string) => Bytes} */
function checkBytes(value, name, encoding) {
  if (typeof value === 'string')
    return encoding && encoding !== 'utf8' && encoding !== 'buffer' ? toBuffer(value, encoding) : value;
  if (!isBinary(value)) throw invalidArgType(name, ['string', ...BINARY_TYPES], value);
  return value;
}

/**
 * Checks a piece of a message, which cannot be a bare ArrayBuffer. As in Node, an unknown encoding is UTF-8.
 * @type {(data: unknown, encoding?: string) => Bytes}
 */
function checkData(data, encoding) {
  if (ArrayBuffer.isView(data)) return data;
  if (typeof data !== 'string') throw invalidArgType('data', ['string', ...BINARY_TYPES.slice(1)], data);
  if (encoding === 'hex' && data.length % 2)
    throw invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
  return encoding !== 'utf8' && isEncoding(encoding) ? toBuffer(data, encoding) : data;
}

/** @type {(size: number, name: string) => number} */
function checkOutputSize(size, name) {
  if (size > LONGEST_OUTPUT) throw outOfRange(name, `<= ${LONGEST_OUTPUT}`, size);
  return size;
}

/** @type {(memory: ArrayBuffer, encoding?: string) => Buffer | string} */
function encode(memory, encoding) {
  if (encoding === 'hex' && memory.byteLength <= LONGEST_DIGEST) return native.hex(memory);
  return encoding && encoding !== 'buffer' ? toBuffer(memory).toString(encoding) : toBuffer(memory);
}

/**
 * For work that is done later, when the caller may have reused the memory.
 * @type {(bytes: Bytes) => Bytes}
 */
function snapshot(bytes) {
  if (typeof bytes === 'string') return bytes;
  const copy = new ArrayBuffer(bytes.byteLength);
  require('../buffer/native').copy(copy, 0, Infinity, bytes, 0, Infinity);
  return copy;
}

/** @type {(a: ArrayBuffer | ArrayBufferView, b: ArrayBuffer | ArrayBufferView) => boolean} */
function timingSafeEqual(a, b) {
  if (!isBinary(a)) throw invalidArgType('buf1', BINARY_TYPES, a);
  if (!isBinary(b)) throw invalidArgType('buf2', BINARY_TYPES, b);
  if (a.byteLength !== b.byteLength) {
    throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  }
  return native.equal(a, b);
}

module.exports = {
  BINARY_TYPES,
  checkBytes,
  checkData,
  checkOutputSize,
  encode,
  isBinary,
  isEncoding,
  snapshot,
  timingSafeEqual,
  toBuffer,
};
