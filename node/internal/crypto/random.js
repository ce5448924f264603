'use strict';

const { invalidArgType, outOfRange } = require('../errors');
const { checkBoolean, checkFunction, checkNumber, checkObject } = require('../errors/check');
const { afterIO, nextTick } = require('../timers/tasks');
const { BINARY_TYPES, isBinary, toBuffer } = require('./bytes');
const native = require('./native');

const MAX_SIZE = 2 ** 31 - 1;
const MAX_RANGE = 2 ** 48 - 1;

function checkCount(value, name, unit, max) {
  const bytes = checkNumber(value, name) * unit;
  if (!(bytes >= 0 && bytes <= max)) throw outOfRange(name, `>= 0 && <= ${max}`, bytes);
  return Math.trunc(bytes);
}

/** @type {<T extends ArrayBuffer | ArrayBufferView>(target: T, offset?: number, size?: number) => T} */
function randomFillSync(target, offset = 0, size = undefined) {
  if (!isBinary(target)) throw invalidArgType('buf', BINARY_TYPES, target);
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  const start = checkCount(offset, 'offset', unit, target.byteLength);
  const length = size === undefined ? target.byteLength - start : checkCount(size, 'size', unit, MAX_SIZE);
  if (start + length > target.byteLength) throw outOfRange('size + offset', `<= ${target.byteLength}`, start + length);
  native.fill(new Uint8Array(target.buffer ?? target, (target.byteOffset ?? 0) + start, length));
  return target;
}

/** @type {(target: ArrayBuffer | ArrayBufferView, ...rangeAndCallback: (number | Function)[]) => void} */
function randomFill(target, ...range) {
  const callback = checkFunction(range.pop(), 'callback');
  randomFillSync(target, ...range);
  afterIO(() => callback(null, target), 'RANDOMBYTESREQUEST');
}

/** @type {(size: number, callback?: Function) => Buffer | undefined} */
function randomBytes(size, callback) {
  const bytes = toBuffer(new ArrayBuffer(checkCount(size, 'size', 1, MAX_SIZE)));
  return callback === undefined ? randomFillSync(bytes) : randomFill(bytes, callback);
}

/** @type {(min: number, max?: number | Function, callback?: Function) => number | undefined} */
function randomInt(min, max, callback) {
  if (max === undefined || typeof max === 'function') [min, max, callback] = [0, min, max];
  if (callback !== undefined) checkFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) throw invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > MAX_RANGE) throw outOfRange('max - min', `<= ${MAX_RANGE}`, max - min);
  const value = min + native.below(max - min);
  return callback ? nextTick(callback, undefined, value) : value;
}

/** @type {(options?: { disableEntropyCache?: boolean }) => string} */
function randomUUID(options) {
  if (options !== undefined)
    checkBoolean(checkObject(options, 'options').disableEntropyCache ?? false, 'options.disableEntropyCache');
  return native.uuid();
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt, randomUUID };
