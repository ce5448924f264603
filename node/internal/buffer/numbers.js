'use strict';

// Buffer's methods that read and write numbers.

const { outOfRange } = require('../errors');
const { checkNumber } = require('../errors/check');
const { outOfBounds } = require('./bytes');

/** @type {Record<string, (this: Uint8Array, ...args: unknown[]) => number | bigint>} */
const methods = {};

function refuseOffset(buffer, offset, size) {
  if (Math.floor(checkNumber(offset, 'offset')) !== offset) throw outOfRange('offset', 'an integer', offset);
  if (buffer.length < size) throw outOfBounds();
  throw outOfRange('offset', `>= 0 and <= ${buffer.length - size}`, offset);
}

function checkSize(size) {
  if (Math.floor(checkNumber(size, 'byteLength')) !== size) throw outOfRange('byteLength', 'an integer', size);
  if (size < 1 || size > 6) throw outOfRange('byteLength', '>= 1 and <= 6', size);
  return size;
}

function refuseValue(value, size, signed) {
  const bits = size * 8 - (signed ? 1 : 0);
  const n = size === 8 ? 'n' : '';
  if (size <= 4) throw outOfRange('value', `>= ${signed ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`, value);
  const limit = `2${n} ** ${bits}${n}`;
  throw outOfRange('value', `>= ${signed ? `-(${limit})` : `0${n}`} and < ${limit}`, value);
}

// One DataView per runtime converts between bytes and numbers.
const scratch = new Uint8Array(8);
const view = new DataView(scratch.buffer);

function integerReader(size, signed, little) {
  const range = 2 ** (size * 8);
  const [first, step] = little ? [size - 1, -1] : [0, 1];
  return function (offset = 0) {
    if (typeof offset !== 'number' || this[offset] === undefined || this[offset + size - 1] === undefined)
      refuseOffset(this, offset, size);
    let at = offset + first;
    let value = this[at];
    for (let left = size; left > 1; left--) {
      at += step;
      value = value * 256 + this[at];
    }
    return signed && value * 2 >= range ? value - range : value;
  };
}

function integerWriter(size, signed, little) {
  const max = 2 ** (size * 8 - (signed ? 1 : 0)) - 1;
  const min = signed ? -max - 1 : 0;
  const [first, step] = little ? [0, 1] : [size - 1, -1];
  return function (value, offset = 0) {
    const number = +value;
    if (number < min || number > max) refuseValue(number, size, signed);
    if (typeof offset !== 'number' || this[offset] === undefined || this[offset + size - 1] === undefined)
      refuseOffset(this, offset, size);
    let rest = size > 4 ? Math.trunc(number) : number | 0;
    for (let left = size, at = offset + first; left > 0; left--, at += step) {
      this[at] = rest;
      rest = left > 4 ? Math.floor(rest / 256) : rest >> 8;
    }
    return offset + size;
  };
}

function viewReader(type, size, little) {
  const get = view[`get${type}`].bind(view);
  return function (offset = 0) {
    if (typeof offset !== 'number' || this[offset] === undefined || this[offset + size - 1] === undefined)
      refuseOffset(this, offset, size);
    for (let i = 0; i < size; i++) scratch[i] = this[offset + i];
    return get(0, little);
  };
}

function viewWriter(type, size, little, convert) {
  const set = view[`set${type}`].bind(view);
  return function (value, offset = 0) {
    const converted = convert(value);
    if (typeof offset !== 'number' || this[offset] === undefined || this[offset + size - 1] === undefined)
      refuseOffset(this, offset, size);
    set(0, converted, little);
    // Go's NaN has its lowest bit set, and Node's has not.
    if (size === 8 && Number.isNaN(converted)) scratch[little ? 0 : 7] = 0;
    for (let i = 0; i < size; i++) this[offset + i] = scratch[i];
    return offset + size;
  };
}

const toNumber = (value) => +value;
// Multiplying refuses a string or a boolean, which DataView would convert.
const toUnsigned = (value) => (value < 0n || value >= 2n ** 64n ? refuseValue(value, 8, false) : value * 1n);
const toSigned = (value) => (value < -(2n ** 63n) || value >= 2n ** 63n ? refuseValue(value, 8, true) : value * 1n);

function define(type, read, write) {
  methods[`read${type}`] = read;
  methods[`write${type}`] = write;
  if (type.includes('UInt')) define(type.replace('UInt', 'Uint'), read, write);
}

for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  for (const type of ['UInt', 'Int']) {
    const signed = type === 'Int';
    const readers = [1, 2, 3, 4, 5, 6].map((size) => integerReader(size, signed, little));
    const writers = [1, 2, 3, 4, 5, 6].map((size) => integerWriter(size, signed, little));
    if (little) define(`${type}8`, readers[0], writers[0]);
    define(`${type}16${order}`, readers[1], writers[1]);
    define(`${type}32${order}`, readers[3], writers[3]);
    define(
      `${type}${order}`,
      function (offset, size) {
        checkNumber(offset, 'offset');
        return readers[checkSize(size) - 1].call(this, offset);
      },
      function (value, offset, size) {
        return writers[checkSize(size) - 1].call(this, value, checkNumber(offset, 'offset'));
      },
    );
  }
  for (const [name, type, size, convert] of [
    ['Float', 'Float32', 4, toNumber],
    ['Double', 'Float64', 8, toNumber],
    ['BigUInt64', 'BigUint64', 8, toUnsigned],
    ['BigInt64', 'BigInt64', 8, toSigned],
  ]) {
    define(name + order, viewReader(type, size, little), viewWriter(type, size, little, convert));
  }
}

module.exports = methods;
