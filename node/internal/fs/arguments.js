'use strict';

// Checks what scripts pass, and turns it into what the bindings take.

const { AbortError, invalidArgType, invalidArgValue } = require('../errors');
const { checkInteger, checkSignal } = require('../errors/check');
const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = require('./constants');

const INT32_MAX = 2 ** 31 - 1;

/** @type {(...source: unknown[]) => Buffer} */
exports.toBuffer = (...source) => require('../buffer').Buffer.from(...source);

/** @type {(encoding: unknown) => boolean} */
exports.isUTF8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

/** @type {(value: unknown, name?: string) => string} */
exports.toPath = (value, name = 'path') => {
  let path = value;
  if (value instanceof Uint8Array) path = exports.toBuffer(value).toString();
  else if (value?.href && value.protocol && value.auth === undefined) path = require('../url/file').fileURLToPath(value);
  if (typeof path !== 'string') throw invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  if (path.includes('\0')) throw invalidArgValue(name, value, 'must be a string, Uint8Array, or URL without null bytes');
  return path;
};

/** @type {(value: unknown) => number} */
exports.toDescriptor = (value) => checkInteger(value, 'fd', 0, INT32_MAX);

/** @type {(value: unknown, fallback?: number) => number} */
exports.toMode = (value, fallback) => {
  if (typeof value !== 'string') return checkInteger(value ?? fallback ?? value, 'mode', 0, 2 ** 32 - 1);
  if (!/^[0-7]+$/.test(value)) throw invalidArgValue('mode', value, 'must be a 32-bit unsigned integer or an octal string');
  return Number.parseInt(value, 8);
};

/** What a script gave process.umask. The filesystem applies its own mask as well. @type {{ bits?: number }} */
exports.umask = {};

/** @type {(value: unknown, fallback: number) => number} */
exports.toCreationMode = (value, fallback) => exports.toMode(value, fallback) & ~exports.umask.bits;

const WRITE = O_CREAT | O_TRUNC;
const APPEND = O_CREAT | O_APPEND;
const PURPOSES = {
  __proto__: null,
  r: 0,
  rs: O_SYNC,
  sr: O_SYNC,
  w: WRITE,
  wx: WRITE | O_EXCL,
  xw: WRITE | O_EXCL,
  a: APPEND,
  ax: APPEND | O_EXCL,
  xa: APPEND | O_EXCL,
  as: APPEND | O_SYNC,
  sa: APPEND | O_SYNC,
};

/** @type {(value: unknown) => number} */
exports.toFlags = (value) => {
  if (value === undefined || value === null) return O_RDONLY;
  if (typeof value === 'number') return checkInteger(value, 'flags', -INT32_MAX - 1, INT32_MAX);
  const both = typeof value === 'string' && value.endsWith('+');
  const purpose = typeof value === 'string' ? PURPOSES[both ? value.slice(0, -1) : value] : undefined;
  if (purpose === undefined) throw invalidArgValue('flags', value);
  if (both) return purpose | O_RDWR;
  return purpose | (purpose & O_CREAT ? O_WRONLY : O_RDONLY);
};

/**
 * Reads options for which a string stands for the encoding.
 * @type {(value: unknown) => Record<string, unknown>}
 */
exports.toOptions = (value) => {
  if (value === undefined || value === null || typeof value === 'function') return {};
  if (typeof value !== 'string' && typeof value !== 'object') throw invalidArgType('options', ['string', 'Object'], value);
  const options = typeof value === 'string' ? { encoding: value } : value;
  const { encoding } = options;
  if (encoding && encoding !== 'buffer' && !exports.isUTF8(encoding) && !require('../buffer').Buffer.isEncoding(encoding)) {
    throw invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  checkSignal(options.signal, 'options.signal');
  return options;
};

/** @type {(value: unknown, name?: string) => number} */
exports.toSeconds = (value, name = 'time') => {
  if (value instanceof Date) return value.getTime() / 1000;
  if (typeof value === 'string' && !Number.isNaN(Number(value))) return Number(value);
  if (Number.isFinite(value)) return value < 0 ? Date.now() / 1000 : value;
  throw invalidArgType(name, ['Date', 'Time in seconds'], value);
};

/** @type {(value: unknown, name: string) => Uint8Array} */
exports.toBytes = (value, name) => {
  if (!ArrayBuffer.isView(value)) throw invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
};

/**
 * UTF-8 text stays a string, which spares loading Buffer.
 * @type {(value: unknown, encoding: string | undefined, name: string) => string | Uint8Array}
 */
exports.toData = (value, encoding, name) => {
  if (ArrayBuffer.isView(value)) return exports.toBytes(value, name);
  if (typeof value !== 'string') throw invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
  return !encoding || exports.isUTF8(encoding) ? value : exports.toBuffer(value, encoding);
};

/** @type {(name: string, encoding?: string) => string | Buffer} */
exports.encodeName = (name, encoding) => {
  if (!encoding || exports.isUTF8(encoding)) return name;
  return encoding === 'buffer' ? exports.toBuffer(name) : exports.toBuffer(name).toString(encoding);
};

/**
 * Joins without normalising, which would take ".." past a link.
 * @type {(dir: string, name: string) => string}
 */
exports.below = (dir, name) => (dir === '' || dir.endsWith('/') ? dir + name : `${dir}/${name}`);

/** @type {(signal?: AbortSignal) => void} */
exports.stopIfAborted = (signal) => {
  if (signal?.aborted) throw new AbortError(signal);
};
