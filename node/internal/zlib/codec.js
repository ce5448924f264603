'use strict';

const { Buffer } = require('../buffer');
const { coded } = require('../errors');
const constants = require('./constants');
const native = require('./native');
const { isDeflate } = require('./options');

// tar replaces Buffer.concat while it calls zlib.
const { concat, from } = Buffer;
const { Z_NO_FLUSH, Z_SYNC_FLUSH, Z_FINISH, Z_HUFFMAN_ONLY } = constants;
// Brotli and Zstandard number their flushes alike.
const otherFlushes = [Z_NO_FLUSH, Z_SYNC_FLUSH, Z_FINISH, Z_SYNC_FLUSH];

/** One run of compression or decompression, with no stream around it. */
class Codec {
  #settings;
  #handle;
  #written = 0;

  /** @param {import('./options').Settings} settings */
  constructor(settings) {
    const { compress, format, level, window, strategy, dictionary, checksum, pledgedSize = -1 } = settings;
    this.#settings = settings;
    this.#handle = native.open(
      compress,
      format,
      level,
      window,
      strategy === Z_HUFFMAN_ONLY,
      dictionary,
      checksum,
      pledgedSize,
      settings.rejectGarbage,
    );
  }

  /** How many bytes follow the end of the compressed data. */
  get unread() {
    return native.unread(this.#handle);
  }

  get consumed() {
    return this.#written - this.unread;
  }

  /** @type {(input: ArrayBufferView | ArrayBuffer, flush: number) => void} */
  write(input, flush) {
    this.#written += input.byteLength;
    native.write(this.#handle, input, isDeflate(this.#settings) ? flush : otherFlushes[flush]);
  }

  /** @type {(limit?: number) => Buffer | undefined} */
  read(limit = this.#settings.chunkSize) {
    const result = native.read(this.#handle, limit);
    if (result === undefined) {
      if (!this.#settings.rejectGarbage || this.unread === 0) return undefined;
      throw coded(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', 'Trailing junk found after the end of the compressed stream');
    }
    if (!Array.isArray(result)) return from(result);
    const [name, message] = result;
    throw Object.assign(new Error(message), { errno: constants[name], code: name.replace('BROTLI_DECODER', 'ERR_') });
  }

  /** @type {() => Buffer} */
  readAll() {
    const { maxOutputLength } = this.#settings;
    const pieces = [];
    let size = 0;
    for (let piece = this.read(); piece; piece = this.read()) {
      size += piece.length;
      if (size > maxOutputLength) {
        throw coded(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${maxOutputLength} bytes`);
      }
      pieces.push(piece);
    }
    return pieces.length === 1 ? pieces[0] : concat(pieces, size);
  }

  /**
   * Undocumented, as is close, but pngjs inflates through them. Gives the input and the room that are left.
   * @type {(flush: number, input: Buffer, start: number, length: number, output: Buffer, offset: number, room: number) => number[]}
   */
  writeSync(flush, input, start, length, output, offset, room) {
    if (length > 0 || this.#written === 0) this.write(input.subarray(start, start + length), flush);
    let filled = 0;
    while (filled < room) {
      const piece = this.read(room - filled);
      if (!piece) break;
      filled += piece.copy(output, offset + filled);
    }
    return [0, room - filled];
  }

  close() {} // the collector frees it

  /** @type {(level: number, strategy: number) => void} */
  tune(level, strategy) {
    native.tune(this.#handle, level, strategy === Z_HUFFMAN_ONLY);
  }
}

module.exports = { Codec };
