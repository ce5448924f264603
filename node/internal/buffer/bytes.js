'use strict';

// What the files of this folder share, without the cost of loading Buffer.

const { coded, invalidArgType } = require('../errors');

const tagOf = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag).get;
const sizeOf = Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength').get;

const encodings = {
  __proto__: null,
  utf8: 'utf8',
  'utf-8': 'utf8',
  utf16le: 'utf16le',
  'utf-16le': 'utf16le',
  ucs2: 'utf16le',
  'ucs-2': 'utf16le',
  latin1: 'latin1',
  binary: 'latin1',
  ascii: 'ascii',
  base64: 'base64',
  base64url: 'base64url',
  hex: 'hex',
};

/** @type {(name: unknown) => string | undefined} */
exports.findEncoding = (name) => encodings[name] ?? encodings[`${name}`.toLowerCase()];

/**
 * Returns an encoding's usual name, or throws.
 * @type {(name: unknown) => string}
 */
exports.checkEncoding = (name) => {
  const encoding = name === undefined ? 'utf8' : (encodings[name] ?? exports.findEncoding(name));
  if (encoding === undefined) throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
  return encoding;
};

/** @type {(value: unknown) => string | undefined} */
exports.elementTypeOf = (value) => tagOf.call(value);

/** @type {(value: unknown) => boolean} */
exports.isTypedArray = (value) => tagOf.call(value) !== undefined;

/** @type {(value: unknown) => value is Uint8Array} */
exports.isBytes = (value) => tagOf.call(value) === 'Uint8Array';

/** @type {(value: unknown, name: string) => Uint8Array} */
exports.checkBytes = (value, name) => {
  if (tagOf.call(value) !== 'Uint8Array') throw invalidArgType(name, ['Buffer', 'Uint8Array'], value);
  return value;
};

const isShared = (value) =>
  value?.[Symbol.toStringTag] === 'SharedArrayBuffer' && require('../util/types').isSharedArrayBuffer(value);

/** @type {(value: unknown) => value is ArrayBuffer | SharedArrayBuffer} */
exports.isArrayBuffer = (value) => {
  if (!(value instanceof ArrayBuffer)) return isShared(value);
  try {
    return sizeOf.call(value) >= 0;
  } catch {
    return false;
  }
};

/** @type {(name?: string) => RangeError} */
exports.outOfBounds = (name) =>
  coded(
    RangeError,
    'ERR_BUFFER_OUT_OF_BOUNDS',
    name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds',
  );

/** Buffer's prototype belongs to this class, which constructs without Buffer's checks. */
exports.Bytes = class extends Uint8Array {};

/** How much of a Buffer util.inspect shows: buffer.INSPECT_MAX_BYTES. */
exports.inspection = { maxBytes: 50 };
