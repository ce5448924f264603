'use strict';

const { coded, invalidArgValue } = require('../errors');
const { isArrayBuffer } = require('./bytes');
const native = require('./native');
const { dictionary, publish, showFields } = require('./webidl');

const custom = Symbol.for('nodejs.util.inspect.custom');

const mediaType = (type) => (/[^ -~]/.test(type) ? '' : `${type}`.toLowerCase());

/** Returns a Blob's own memory, which must not be changed. @type {(blob: Blob) => Uint8Array} */
let bytesOf;

class Blob {
  #bytes;
  #type;

  static {
    bytesOf = (blob) => blob.#bytes;
  }

  /**
   * @param {Iterable<string | ArrayBuffer | ArrayBufferView | Blob>} [sources]
   * @param {{ type?: string, endings?: 'transparent' | 'native' }} [options]
   */
  constructor(sources = [], options = undefined) {
    if (Object(sources) !== sources || typeof sources[Symbol.iterator] !== 'function') {
      throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "sources" argument must be a sequence');
    }
    const { type = '', endings = 'transparent' } = dictionary(options);
    if (endings !== 'transparent' && endings !== 'native') throw invalidArgValue('options.endings', endings);
    const parts = Array.from(sources, (source) => {
      if (Object(source) === source && #bytes in source) return source.#bytes;
      if (ArrayBuffer.isView(source) || isArrayBuffer(source)) return source;
      return native.encode(endings === 'native' ? `${source}`.replace(/\r\n?/g, '\n') : `${source}`, 'utf8');
    });
    this.#type = mediaType(type);
    this.#bytes = new Uint8Array(parts.reduce((size, part) => size + part.byteLength, 0));
    let at = 0;
    for (const part of parts) at += native.copy(this.#bytes, at, Infinity, part, 0, Infinity);
  }

  get size() {
    return this.#bytes.length;
  }

  get type() {
    return this.#type;
  }

  /** @type {(start?: number, end?: number, type?: string) => Blob} */
  slice(start, end, type = '') {
    const part = new Blob([], { type });
    part.#bytes = this.#bytes.subarray(start, end);
    return part;
  }

  async arrayBuffer() {
    return this.#bytes.slice().buffer;
  }

  async bytes() {
    return this.#bytes.slice();
  }

  async text() {
    const { TextDecoder } = require('./text');
    return new TextDecoder().decode(this.#bytes);
  }

  stream() {
    const { ReadableStream } = require('../stream/webreadable');
    const bytes = this.#bytes;
    return new ReadableStream({
      type: 'bytes',
      pull(controller) {
        if (bytes.length > 0) controller.enqueue(bytes.slice());
        controller.close();
        controller.byobRequest?.respond(0);
      },
    });
  }

  textStream() {
    return this.stream().pipeThrough(new (require('../stream/webtext').TextDecoderStream)());
  }

  [custom](depth, options) {
    return showFields('Blob', { size: this.size, type: this.type }, depth, options);
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /** @param {[parts: Iterable<string | ArrayBuffer | ArrayBufferView | Blob>, name: string, options?: { type?: string, lastModified?: number }]} args */
  constructor(...args) {
    if (args.length < 2) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "fileBits" and "fileName" arguments must be specified');
    const [parts, name, options] = args;
    super(parts, options);
    const { lastModified = Date.now() } = dictionary(options);
    this.#name = native.decode(native.encode(`${name}`, 'utf8'), 0, Infinity, 'utf8');
    this.#lastModified = +lastModified || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }

  [custom](depth, options) {
    return showFields(
      'File',
      { size: this.size, type: this.type, name: this.name, lastModified: this.lastModified },
      depth,
      options,
    );
  }
}

publish(Blob);
publish(File);

/** The Blobs that fs.openAsBlob made. */
const fileBacked = new WeakSet();

module.exports = { Blob, File, bytesOf, fileBacked };
