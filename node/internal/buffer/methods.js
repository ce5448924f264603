'use strict';

// Buffer's methods, other than those for numbers. All of them also work on a plain Uint8Array.

const { coded, invalidArgType, invalidArgValue, outOfRange } = require('../errors');
const { checkInteger, checkString } = require('../errors/check');
const { Bytes, checkBytes, checkEncoding, inspection, isBytes, outOfBounds } = require('./bytes');
const native = require('./native');

const { fill: fillWithByte } = Uint8Array.prototype;

function position(index, length) {
  const whole = Math.trunc(index) || 0;
  return whole < 0 ? Math.max(length + whole, 0) : Math.min(whole, length);
}

function part(buffer, start, end) {
  const { length } = buffer;
  const first = position(start, length);
  const last = end === undefined ? length : position(end, length);
  return new Bytes(buffer.buffer, buffer.byteOffset + first, last > first ? last - first : 0);
}

function copyIndex(value, name) {
  const index = Number.isFinite(+value) ? Math.floor(value) : 0;
  if (index < 0) throw outOfRange(name, '>= 0', index);
  return index;
}

function search(buffer, value, offset, end, encoding, backwards) {
  if (!ArrayBuffer.isView(buffer)) throw invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], buffer);
  if (typeof offset === 'string') return search(buffer, value, undefined, undefined, offset, backwards);
  if (typeof end === 'string') return search(buffer, value, offset, undefined, end, backwards);
  let needle = value;
  let size = 1;
  let width = 1;
  if (typeof value === 'number') {
    needle = value & 0xff;
  } else {
    if (typeof value === 'string') needle = native.encode(value, checkEncoding(encoding));
    else if (!isBytes(value)) throw invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
    size = needle.byteLength;
    if (encoding !== undefined && checkEncoding(encoding) === 'utf16le') width = 2;
  }
  const length = buffer.byteLength;
  const limit = end === undefined ? length : Math.min(Math.max(Math.trunc(end) || 0, 0), length);
  let from = Math.trunc(offset);
  if (Number.isNaN(from)) from = backwards ? length : 0;
  if (from < 0) from += length;
  if (size === 0) return Math.min(Math.max(from, 0), limit);
  if (size < width) return -1;
  if (backwards) return from < 0 ? -1 : native.search(buffer, 0, Math.min(from + size, limit), needle, true, width);
  const start = from > 0 ? from - (from % width) : 0;
  const found = start < limit ? native.search(buffer, start, limit, needle, false, width) : -1;
  return found < 0 ? -1 : start + found;
}

function indexOf(value, offset, end, encoding) {
  return search(this, value, offset, end, encoding, false);
}

function lastIndexOf(value, offset, end, encoding) {
  return search(this, value, offset, end, encoding, true);
}

function includes(value, offset, end, encoding) {
  return search(this, value, offset, end, encoding, false) !== -1;
}

function swap(buffer, width) {
  if (buffer.length % width === 0) return native.swap(buffer, width);
  throw coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${width * 8}-bits`);
}

function describeProperties(buffer, options) {
  const keys = require('../util/native')
    .namedKeys(buffer, true)
    .concat(Object.getOwnPropertySymbols(buffer))
    .filter((key) => options.showHidden || Object.prototype.propertyIsEnumerable.call(buffer, key));
  if (keys.length === 0) return '';
  const properties = Object.fromEntries(keys.map((key) => [key, buffer[key]]));
  return require('../util/inspect')
    .inspect(properties, { ...options, breakLength: Infinity, compact: true })
    .slice(2, -2);
}

/** @type {Record<string | symbol, (this: Uint8Array, ...args: unknown[]) => unknown>} */
const methods = {
  copy(target, targetStart, sourceStart, sourceEnd) {
    if (!ArrayBuffer.isView(this)) checkBytes(this, 'source');
    if (!ArrayBuffer.isView(target)) checkBytes(target, 'target');
    const at = copyIndex(targetStart, 'targetStart');
    const start = Number.isFinite(+sourceStart) ? Math.floor(sourceStart) : 0;
    const size = this.byteLength;
    if (start < 0 || start > size) throw outOfRange('sourceStart', `>= 0 && <= ${size}`, start);
    return native.copy(target, at, Infinity, this, start, sourceEnd === undefined ? size : copyIndex(sourceEnd, 'sourceEnd'));
  },
  toString(encoding, start, end) {
    const { length } = this;
    const first = start > 0 ? Math.trunc(start) : 0;
    const last = end === undefined || end > length ? length : Math.trunc(end) || 0;
    return last <= first ? '' : native.decode(this, first, last, checkEncoding(encoding));
  },
  equals(other) {
    return native.compare(this, checkBytes(other, 'otherBuffer')) === 0;
  },
  inspect(_depth, options) {
    const limit = inspection.maxBytes;
    const hidden = this.length - limit;
    let text = native.decode(this, 0, limit, 'hex').replace(/..(?=.)/g, '$& ');
    if (hidden > 0) text += ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}`;
    const properties = options ? describeProperties(this, options) : '';
    return `<${this.constructor?.name || 'Buffer'} ${text}${text && properties ? ', ' : ''}${properties}>`;
  },
  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd = this.length) {
    checkBytes(target, 'target');
    const theirs = part(
      target,
      checkInteger(targetStart, 'targetStart', 0),
      checkInteger(targetEnd, 'targetEnd', 0, target.length),
    );
    const ours = part(this, checkInteger(sourceStart, 'sourceStart', 0), checkInteger(sourceEnd, 'sourceEnd', 0, this.length));
    return native.compare(ours, theirs);
  },
  indexOf,
  lastIndexOf,
  includes,
  fill(value, offset, end, encoding) {
    let pattern = ArrayBuffer.isView(value) ? value : undefined;
    if (typeof value === 'string') {
      if (typeof offset === 'string') return methods.fill.call(this, value, 0, undefined, offset);
      if (typeof end === 'string') return methods.fill.call(this, value, offset, undefined, end);
      const name = checkEncoding(checkString(encoding ?? '', 'encoding') || undefined);
      if (value !== '') pattern = native.encode(value, name);
    }
    const start = offset === undefined ? 0 : checkInteger(offset, 'offset', 0);
    const stop = offset === undefined || end === undefined ? this.length : checkInteger(end, 'end', 0, this.length);
    if (start >= stop) return this;
    if (pattern === undefined) {
      if (stop - start < 256 || !isBytes(this)) return fillWithByte.call(this, value, start, stop);
      pattern = Uint8Array.of(value);
    }
    if (pattern.byteLength === 0) throw invalidArgValue('value', value);
    native.fill(this, start, stop, pattern);
    return this;
  },
  write(text, offset, length, encoding) {
    if (typeof offset === 'string' && length === undefined) return methods.write.call(this, text, 0, undefined, offset);
    if (typeof length === 'string') return methods.write.call(this, text, offset, undefined, length);
    if (offset === undefined) return native.write(this, 0, Infinity, text, 'utf8');
    const size = this.length;
    checkInteger(offset, 'offset', 0, size);
    const end = length === undefined ? size : offset + checkInteger(length, 'length', 0, size);
    return native.write(this, offset, end, text, encoding ? checkEncoding(encoding) : 'utf8');
  },
  toJSON() {
    return { type: 'Buffer', data: Array.prototype.slice.call(this) };
  },
  subarray(start, end) {
    return part(this, start, end);
  },
  slice(start, end) {
    return part(this, start, end);
  },
  swap16() {
    return swap(this, 2);
  },
  swap32() {
    return swap(this, 4);
  },
  swap64() {
    return swap(this, 8);
  },
};

methods.toLocaleString = methods.toString;
methods[Symbol.for('nodejs.util.inspect.custom')] = methods.inspect;

// Undocumented, but parsers and database drivers call them.
for (const name of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  const encoding = checkEncoding(name);
  methods[`${name}Slice`] = function (start = 0, end = this.length) {
    if (start > this.length) throw outOfBounds();
    if (start < 0 || end < 0 || end > this.length) throw coded(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
    return native.decode(this, start, end, encoding);
  };
  const cutsLength = !['ascii', 'latin1', 'utf8'].includes(name);
  methods[`${name}Write`] = function (text, offset = 0, length = this.length - offset) {
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0 || (!cutsLength && length > this.length - offset)) throw outOfBounds('length');
    return native.write(this, offset, offset + length, text, encoding);
  };
}

module.exports = methods;
