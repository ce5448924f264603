'use strict';

// CompressionStream and DecompressionStream.

const { Buffer } = require('../buffer');
const { isArrayBuffer } = require('../buffer/bytes');
const { coded, invalidArgType } = require('../errors');
const { ReadableStream } = require('../stream/webreadable');
const { Deferred, core, isShared } = require('../stream/webshared');
const { WritableStream } = require('../stream/webwritable');
const { expose } = require('../web/idl');

const formats = { __proto__: null, deflate: 'zlib', 'deflate-raw': 'raw', gzip: 'gzip', brotli: 'brotli' };
const READ_AHEAD = 65536;

function bytesOf(chunk) {
  if (typeof chunk === 'string') return Buffer.from(chunk);
  if (chunk === null) throw coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  const buffer = ArrayBuffer.isView(chunk) ? chunk.buffer : chunk;
  if (isArrayBuffer(buffer) && !isShared(buffer)) return chunk;
  throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
}

function asTypeError(cause) {
  if (cause instanceof TypeError) return cause;
  return Object.assign(new TypeError('', { cause }), { code: cause.code });
}

/** A pair of streams around a codec. Output is made only as it is wanted, since a little input can hold a great deal. */
class Coding {
  #codec;
  #source;
  /** Present while the codec may hold output. @type {Deferred | undefined} */
  #draining;
  #isLast = false;

  constructor(compress, name) {
    const format = formats[`${name}`];
    if (!format) {
      const problem = `1st argument '${name}' is not a valid enum value of type CompressionFormat.`;
      throw coded(
        TypeError,
        'ERR_INVALID_ARG_VALUE',
        `Failed to construct '${compress ? 'C' : 'Dec'}ompressionStream': ${problem}`,
      );
    }
    // Merely reading the global loads no codec.
    const { Codec } = require('./codec');
    const { settle } = require('./options');
    const settings = settle({ compress, format }, { rejectGarbageAfterEnd: true });
    this.#codec = new Codec(settings);
    this.readable = new ReadableStream(
      { pull: () => this.#drain(), cancel: (reason) => this.#fail(reason) },
      { highWaterMark: READ_AHEAD, size: (chunk) => chunk.length },
    );
    this.writable = new WritableStream({
      write: (chunk) => this.#feed(chunk, settings.flush, false),
      close: () => this.#feed('', settings.finishFlush, true),
      abort: (reason) => this.#fail(reason),
    });
    this.#source = this.readable[core];
  }

  async #feed(chunk, flush, isLast) {
    if (this.#draining) await this.#draining.promise;
    try {
      this.#codec.write(bytesOf(chunk), flush);
    } catch (error) {
      this.#fail(error);
      throw error;
    }
    this.#isLast = isLast;
    this.#draining = new Deferred();
    this.#drain();
    if (isLast && this.#source.state === 'errored') throw this.#source.failure;
  }

  #drain() {
    try {
      while (this.#draining && this.#source.desiredSize > 0) {
        const piece = this.#codec.read();
        if (piece) {
          this.#source.enqueue(new Uint8Array(piece.buffer, piece.byteOffset, piece.length));
          continue;
        }
        this.#draining.resolve();
        this.#draining = undefined;
        if (this.#isLast) this.#source.close();
      }
    } catch (error) {
      this.#fail(asTypeError(error));
    }
  }

  #fail(reason) {
    this.#source.error(reason);
    this.writable[core].error(reason);
    this.#draining?.spoil(reason);
    this.#draining = undefined;
  }
}

class CompressionStream {
  #coding;

  /** @param {'deflate' | 'deflate-raw' | 'gzip' | 'brotli'} format */
  constructor(format) {
    this.#coding = new Coding(true, format);
  }

  get readable() {
    return this.#coding.readable;
  }

  get writable() {
    return this.#coding.writable;
  }
}

class DecompressionStream {
  #coding;

  /** @param {'deflate' | 'deflate-raw' | 'gzip' | 'brotli'} format */
  constructor(format) {
    this.#coding = new Coding(false, format);
  }

  get readable() {
    return this.#coding.readable;
  }

  get writable() {
    return this.#coding.writable;
  }
}

expose(CompressionStream, ['readable', 'writable']);
expose(DecompressionStream, ['readable', 'writable']);

module.exports = { CompressionStream, DecompressionStream };
