'use strict';

const { kMaxLength } = require('../buffer');
const { isArrayBuffer } = require('../buffer/bytes');
const { coded, invalidArgType, notSupported, outOfRange } = require('../errors');
const { checkBoolean, checkNumber } = require('../errors/check');
const constants = require('./constants');

/**
 * @typedef {{ compress: boolean, format: 'gzip' | 'zlib' | 'raw' | 'auto' | 'brotli' | 'zstd' }} Kind
 * @typedef {Kind & { level: number, window: number, strategy: number, dictionary?: ArrayBufferView | ArrayBuffer,
 *   flush: number, finishFlush: number, chunkSize: number, maxOutputLength: number, rejectGarbage: boolean,
 *   checksum?: boolean, pledgedSize?: number }} Settings
 */

// A larger chunkSize would let a little input force one huge allocation.
const LARGEST_CHUNK = 2 ** 24;
// No Buffer can be larger here, so gathering more would only exhaust the memory.
const LARGEST_OUTPUT = 2 ** 33;

/** @type {(kind: Kind) => boolean} */
const isDeflate = ({ format }) => format !== 'brotli' && format !== 'zstd';

/** @type {(kind: Kind) => { usual: number, finish: number, highest: number }} */
function flushesOf(kind) {
  if (isDeflate(kind)) return { usual: constants.Z_FULL_FLUSH, finish: constants.Z_FINISH, highest: constants.Z_BLOCK };
  if (kind.format === 'zstd')
    return { usual: constants.ZSTD_e_flush, finish: constants.ZSTD_e_end, highest: constants.ZSTD_e_end };
  return {
    usual: constants.BROTLI_OPERATION_FLUSH,
    finish: constants.BROTLI_OPERATION_FINISH,
    highest: constants.BROTLI_OPERATION_EMIT_METADATA,
  };
}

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
  return { window, level, strategy, dictionary: dictionaryOf(options) };
}

function dictionaryOf({ dictionary }) {
  if (dictionary !== undefined && !ArrayBuffer.isView(dictionary) && !isArrayBuffer(dictionary)) {
    throw invalidArgType('options.dictionary', ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], dictionary);
  }
  return dictionary;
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

/** The range of each parameter. 0 always asks for the default. */
function zstdRanges(compress) {
  const any = [-Infinity, Infinity];
  if (!compress) return { windowLogMax: [10, 31] };
  return {
    compressionLevel: any,
    windowLog: [10, 31],
    hashLog: [6, 30],
    chainLog: [6, 30],
    searchLog: [1, 30],
    minMatch: [3, 7],
    targetLength: [0, 2 ** 17],
    strategy: [1, 9],
    enableLongDistanceMatching: [0, 2],
    ldmHashLog: [6, 30],
    ldmMinMatch: [4, 4096],
    ldmBucketSizeLog: [1, 8],
    ldmHashRateLog: [0, 25],
    contentSizeFlag: any,
    checksumFlag: any,
    dictIDFlag: any,
    nbWorkers: any,
    jobSize: any,
    overlapLog: any,
  };
}

function zstdSettings({ compress }, options) {
  const ranges = zstdRanges(compress);
  const keyOf = (name) => constants[`ZSTD_${compress ? 'c' : 'd'}_${name}`];
  const names = Object.keys(ranges);
  const chosen = {};
  for (const [key, given] of Object.entries(options.params ?? {})) {
    if (!/^\d+$/.test(key) || key > keyOf(names.at(-1))) {
      throw coded(RangeError, 'ERR_ZSTD_INVALID_PARAM', `${key} is not a valid zstd parameter`);
    }
    if (typeof given !== 'number' && typeof given !== 'boolean') throw invalidArgType('options.params[key]', 'number', given);
    const name = names.find((candidate) => keyOf(candidate) === Number(key));
    const value = given | 0;
    if (!name || (value !== 0 && (value < ranges[name][0] || value > ranges[name][1]))) {
      throw coded(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', 'Setting parameter failed');
    }
    chosen[name] = value;
  }
  const dictionary = dictionaryOf(options);
  if (!compress) return { dictionary, window: chosen.windowLogMax || 27 };
  return {
    dictionary,
    level: chosen.compressionLevel || constants.ZSTD_CLEVEL_DEFAULT,
    window: chosen.windowLog,
    checksum: Boolean(chosen.checksumFlag),
    pledgedSize: ranged(options.pledgedSrcSize, 'options.pledgedSrcSize', 0, Number.MAX_SAFE_INTEGER),
  };
}

/** @type {(kind: Kind, options?: object) => Settings} */
function settle(kind, given) {
  const options = given || {};
  const { rejectGarbageAfterEnd = false } = options;
  const { finish, highest } = flushesOf(kind);
  const formatSettings = { brotli: brotliSettings, zstd: zstdSettings }[kind.format] ?? deflateSettings;
  const chunkSize = ranged(options.chunkSize, 'options.chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK);
  return {
    ...kind,
    ...formatSettings(kind, options),
    chunkSize: Math.min(Math.floor(chunkSize), LARGEST_CHUNK),
    flush: ranged(options.flush, 'options.flush', 0, highest, 0),
    finishFlush: ranged(options.finishFlush, 'options.finishFlush', 0, highest, finish),
    maxOutputLength: Math.min(
      ranged(options.maxOutputLength, 'options.maxOutputLength', 1, kMaxLength, kMaxLength),
      LARGEST_OUTPUT,
    ),
    rejectGarbage: checkBoolean(rejectGarbageAfterEnd, 'options.rejectGarbageAfterEnd'),
  };
}

module.exports = { flushesOf, isDeflate, ranged, settle };
