'use strict';

const { isArrayBuffer } = require('../buffer/bytes');
const { coded, invalidArgType, notSupported, outOfRange } = require('../errors');
const { checkNumber } = require('../errors/check');
const constants = require('./constants');

/**
 * @typedef {{ compress: boolean, format: 'gzip' | 'zlib' | 'raw' | 'auto' | 'brotli' }} Kind
 * @typedef {Kind & { level: number, window: number, strategy: number, dictionary?: ArrayBufferView | ArrayBuffer,
 *   flush: number, finishFlush: number, chunkSize: number, maxOutputLength: number, rejectGarbage: boolean }} Settings
 */

/** @type {(value: unknown, name: string, min: number, max: number, fallback?: number) => number} */
function ranged(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (!Number.isFinite(checkNumber(value, name))) throw outOfRange(name, 'a finite number', value);
  if (value < min || value > max) throw outOfRange(name, max === Infinity ? `>= ${min}` : `>= ${min} and <= ${max}`, value);
  return value;
}

function deflateSettings({ compress, format }, options) {
  const fromHeader = !compress && format !== 'raw' && (options.windowBits === 0 || options.windowBits === null);
  const window = fromHeader
    ? 15
    : ranged(options.windowBits, 'options.windowBits', compress && format === 'gzip' ? 9 : 8, 15, 15);
  const level = ranged(options.level, 'options.level', -1, 9, -1);
  ranged(options.memLevel, 'options.memLevel', 1, 9);
  const strategy = ranged(options.strategy, 'options.strategy', 0, 4, 0);
  const { dictionary } = options;
  if (dictionary !== undefined && !ArrayBuffer.isView(dictionary) && !isArrayBuffer(dictionary)) {
    throw invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], dictionary);
  }
  return { window, level, strategy, dictionary };
}

function brotliSettings({ compress }, { params, dictionary }) {
  if (dictionary !== undefined) throw notSupported('The dictionary option of Brotli');
  for (const [key, value] of Object.entries(params ?? {})) {
    if (!/^[0-8]$/.test(key)) throw coded(RangeError, 'ERR_BROTLI_INVALID_PARAM', `${key} is not a valid Brotli parameter`);
    if (typeof value !== 'number' && typeof value !== 'boolean') throw invalidArgType('options.params[key]', 'number', value);
  }
  if (params?.[compress ? constants.BROTLI_PARAM_LARGE_WINDOW : constants.BROTLI_DECODER_PARAM_LARGE_WINDOW]) {
    throw notSupported("Brotli's large window");
  }
  const clamped = (key, min, max, fallback) => Math.min(Math.max(params?.[key] ?? fallback, min), max);
  return { level: clamped(constants.BROTLI_PARAM_QUALITY, 0, 11, 11), window: clamped(constants.BROTLI_PARAM_LGWIN, 10, 24, 22) };
}

/** @type {(kind: Kind, options?: object) => Settings} */
function settle(kind, given) {
  const options = given || {};
  const brotli = kind.format === 'brotli';
  const lastFlush = brotli ? constants.BROTLI_OPERATION_EMIT_METADATA : constants.Z_BLOCK;
  const finish = brotli ? constants.BROTLI_OPERATION_FINISH : constants.Z_FINISH;
  return {
    ...kind,
    ...(brotli ? brotliSettings : deflateSettings)(kind, options),
    chunkSize: ranged(options.chunkSize, 'options.chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK),
    flush: ranged(options.flush, 'options.flush', 0, lastFlush, 0),
    finishFlush: ranged(options.finishFlush, 'options.finishFlush', 0, lastFlush, finish),
    maxOutputLength: ranged(options.maxOutputLength, 'options.maxOutputLength', 1, Number.MAX_SAFE_INTEGER, Infinity),
    rejectGarbage: options.rejectGarbageAfterEnd === true,
  };
}

module.exports = { ranged, settle };
