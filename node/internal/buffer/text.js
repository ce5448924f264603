'use strict';

const { coded, invalidArgType } = require('../errors');
const { checkString } = require('../errors/check');
const { isArrayBuffer, isBytes } = require('./bytes');
const native = require('./native');
const { dictionary, publish, showFields } = require('./webidl');

const custom = Symbol.for('nodejs.util.inspect.custom');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  /** @type {(input?: string) => Uint8Array} */
  encode(input = '') {
    return new Uint8Array(native.encode(`${input}`, 'utf8'));
  }

  /** @type {(source: string, target: Uint8Array) => { read: number, written: number }} */
  encodeInto(source, target) {
    checkString(source, 'src');
    if (!isBytes(target)) throw invalidArgType('dest', 'Uint8Array', target);
    const counts = native.encodeInto(source, target);
    return { read: counts[0], written: counts[1] };
  }

  [custom](depth, options) {
    return require('../util/inspect').inspect({ encoding: this.encoding }, { ...options, depth });
  }
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  #stream;
  #started = false;

  /**
   * @param {string} [label]
   * @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options]
   */
  constructor(label = 'utf-8', options = undefined) {
    const { fatal, ignoreBOM } = dictionary(options);
    this.#encoding = native.textName(`${label}`);
    if (!this.#encoding) throw coded(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`);
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
  }

  static #check(value) {
    if (Object(value) === value && #encoding in value) return value;
    throw coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type TextDecoder');
  }

  /** @type {(input?: ArrayBuffer | ArrayBufferView, options?: { stream?: boolean }) => string} */
  decode(input = new Uint8Array(0), options = undefined) {
    TextDecoder.#check(this);
    if (!ArrayBuffer.isView(input) && !isArrayBuffer(input)) {
      throw invalidArgType('input', ['SharedArrayBuffer', 'ArrayBuffer', 'ArrayBufferView'], input);
    }
    const last = options === undefined || !dictionary(options).stream;
    const encoding = this.#encoding;
    const first = !this.#started;
    let text;
    if (last && !this.#stream && encoding === 'utf-8') {
      if (!this.#fatal || native.isUtf8(input)) text = native.decode(input, 0, Infinity, 'utf8');
    } else {
      const stream = this.#stream ?? native.textDecoder(encoding, this.#fatal);
      // An interrupted call must leave no half character for the next.
      this.#stream = undefined;
      text = stream(input, last);
      const over = last || text === undefined;
      this.#started = !over && (!first || text !== '');
      if (!over) this.#stream = stream;
    }
    if (text === undefined) {
      throw coded(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', `The encoded data was not valid for encoding ${encoding}`);
    }
    return first && !this.#ignoreBOM && text[0] === '\ufeff' && encoding.startsWith('utf-') ? text.slice(1) : text;
  }

  get encoding() {
    return TextDecoder.#check(this).#encoding;
  }

  get fatal() {
    return TextDecoder.#check(this).#fatal;
  }

  get ignoreBOM() {
    return TextDecoder.#check(this).#ignoreBOM;
  }

  [custom](depth, options) {
    TextDecoder.#check(this);
    return showFields('TextDecoder', { encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM }, depth, options);
  }
}

publish(TextEncoder);
publish(TextDecoder);

module.exports = { TextDecoder, TextEncoder };
