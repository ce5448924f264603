'use strict';

const { isArrayBuffer } = require('../buffer/bytes');
const { encode } = require('../buffer/native');
const { invalidArgType } = require('../errors');
const { checkFunction, checkInteger } = require('../errors/check');
const { afterIO } = require('../timers/tasks');
const constants = require('./constants');
const native = require('./native');
const { settle } = require('./options');

const kinds = {
  Deflate: { compress: true, format: 'zlib' },
  Inflate: { compress: false, format: 'zlib' },
  Gzip: { compress: true, format: 'gzip' },
  Gunzip: { compress: false, format: 'gzip' },
  DeflateRaw: { compress: true, format: 'raw' },
  InflateRaw: { compress: false, format: 'raw' },
  Unzip: { compress: false, format: 'auto' },
  BrotliCompress: { compress: true, format: 'brotli' },
  BrotliDecompress: { compress: false, format: 'brotli' },
  ZstdCompress: { compress: true, format: 'zstd' },
  ZstdDecompress: { compress: false, format: 'zstd' },
};

function bytesOf(input) {
  if (typeof input === 'string') return encode(input, 'utf8');
  if (ArrayBuffer.isView(input) || isArrayBuffer(input)) return input;
  throw invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], input);
}

/** Takes the whole input, and returns a function that gives the result. */
function begin(name, input, options) {
  const { Codec } = require('./codec');
  const settings = settle(kinds[name], options);
  const bytes = bytesOf(input);
  const codec = new Codec(settings);
  codec.write(bytes, settings.finishFlush);
  return () => {
    const buffer = codec.readAll();
    if (!options?.info) return buffer;
    const engine = Object.assign(new exports[name](options), { bytesWritten: codec.consumed });
    return { buffer, engine: engine.destroy() };
  };
}

function publish(name, body) {
  exports[name] = Object.defineProperty(body, 'name', { value: name });
}

/** @type {(data: string | ArrayBufferView, value?: number) => number} */
exports.crc32 = function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  return native.crc32(bytesOf(data), checkInteger(value, 'value', 0, 2 ** 32 - 1));
};

for (const [name, kind] of Object.entries(kinds)) {
  // The classes wait until they are used, because they load stream.
  let Class;
  Object.defineProperty(exports, name, {
    enumerable: true,
    configurable: true,
    get() {
      if (!Class) Class = require('./streams').defineStream(name, kind);
      return Class;
    },
    set(replacement) {
      Class = replacement;
    },
  });
  const verb = name[0].toLowerCase() + name.slice(1);
  publish(`create${name}`, (options) => new exports[name](options));
  publish(`${verb}Sync`, (input, options) => begin(name, input, options)());
  publish(verb, (input, options, callback) => {
    const done = checkFunction(typeof options === 'function' ? options : callback, 'callback');
    const finish = begin(name, input, options === done ? undefined : options);
    afterIO(() => {
      let result;
      try {
        result = finish();
      } catch (error) {
        done(error);
        return;
      }
      done(null, result);
    });
  });
}

const codes = {};
for (const name of [
  'OK',
  'STREAM_END',
  'NEED_DICT',
  'ERRNO',
  'STREAM_ERROR',
  'DATA_ERROR',
  'MEM_ERROR',
  'BUF_ERROR',
  'VERSION_ERROR',
]) {
  codes[`Z_${name}`] = constants[`Z_${name}`];
}
for (const [name, value] of Object.entries(codes)) codes[value] = name;

Object.defineProperties(exports, {
  constants: { value: constants, enumerable: true },
  codes: { value: Object.freeze(codes), enumerable: true },
});

// Older packages read the constants from the module itself.
for (const name in constants) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(exports, name, { value: constants[name] });
}

require('../engine/factories').allowNew(module.exports);
