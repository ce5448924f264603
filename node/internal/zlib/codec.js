'use strict';

const { Buffer } = require('../buffer');
const { coded } = require('../errors');
const constants = require('./constants');
const native = require('./native');

// tar replaces Buffer.concat while it calls zlib.
const { concat, from } = Buffer;
const { Z_NO_FLUSH, Z_SYNC_FLUSH, Z_FINISH, Z_HUFFMAN_ONLY } = constants;
const brotliFlushes = [Z_NO_FLUSH, Z_SYNC_FLUSH, Z_FINISH, Z_SYNC_FLUSH];

/** One run of compression or decompression, with no stream around it. */
class Codec {
  #settings;
  #handle;
  #written = 0;
  #mayBeCutShort = false;

  /** @param {import('./options').Settings} settings */
  constructor(settings) {
    const { compress, format, level, window, strategy, dictionary } = settings;
    this.#settings = settings;
    this.#handle = native.open(compress, format, level, window, strategy === Z_HUFFMAN_ONLY, dictionary);
  }

  /** How many bytes follow the end of the compressed data. */
  get unread() {
    return native.unread(this.#handle);
  }

  get consumed() {
    return this.#written - this.unread;
  }

  /** @type {(input: ArrayBufferView | ArrayBuffer, flush: number, last?: boolean) => void} */
  write(input, flush, last) {
    let mode = this.#settings.format === 'brotli' ? brotliFlushes[flush] : flush;
    // Go's readers give up the last of their output only when the input ends.
    if (last && !this.#settings.compress && mode !== Z_FINISH) {
      this.#mayBeCutShort = true;
      mode = Z_FINISH;
    }
    this.#written += input.byteLength;
    native.write(this.#handle, input, mode);
  }

  /** @type {() => Buffer | undefined} */
  read() {
    const result = native.read(this.#handle, this.#settings.chunkSize);
    if (result === undefined) {
      if (!this.#settings.rejectGarbage || this.unread === 0) return undefined;
      throw coded(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', 'Trailing junk found after the end of the compressed stream');
    }
    if (!Array.isArray(result)) return from(result);
    const [name, message] = result;
    if (name === 'Z_BUF_ERROR' && this.#mayBeCutShort) return undefined;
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

  /** @type {(level: number, strategy: number) => void} */
  tune(level, strategy) {
    native.tune(this.#handle, level, strategy === Z_HUFFMAN_ONLY);
  }

  close() {
    native.close(this.#handle);
  }
}

module.exports = { Codec };
