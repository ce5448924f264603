'use strict';

const { TextDecoder, TextEncoder } = require('../buffer/text');
const { invalidArgType } = require('../errors');
const { expose } = require('../web/idl');
const { ownInherited } = require('./webshared');
const { TransformStream } = require('./webtransform');

/** A pair of streams around a conversion, which yields nothing for an empty result. */
class Conversion {
  #streams;

  constructor(convert, finish) {
    const emit = (output, controller) => {
      if (output.length > 0) controller.enqueue(output);
    };
    this.#streams = new TransformStream({
      transform: (chunk, controller) => emit(convert(chunk), controller),
      flush: (controller) => emit(finish(), controller),
    });
  }

  get readable() {
    return this.#streams.readable;
  }

  get writable() {
    return this.#streams.writable;
  }
}

class TextEncoderStream extends Conversion {
  constructor() {
    const encoder = new TextEncoder();
    // The first half of a surrogate pair waits for the next chunk.
    let held = '';
    const convert = (chunk) => {
      const text = `${held}${chunk}`;
      held = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.slice(-1) : '';
      return encoder.encode(held ? text.slice(0, -1) : text);
    };
    super(convert, () => encoder.encode(held));
  }

  get encoding() {
    return 'utf-8';
  }
}

class TextDecoderStream extends Conversion {
  #decoder;

  /**
   * @param {string} [encoding]
   * @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options]
   */
  constructor(encoding = 'utf-8', options = {}) {
    const decoder = new TextDecoder(encoding, options);
    const convert = (chunk) => {
      if (chunk === undefined) throw invalidArgType('chunk', ['ArrayBuffer', 'ArrayBufferView'], chunk);
      return decoder.decode(chunk, { stream: true });
    };
    super(convert, () => decoder.decode());
    this.#decoder = decoder;
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
}

ownInherited(TextEncoderStream);
ownInherited(TextDecoderStream);
expose(TextEncoderStream, ['encoding', 'readable', 'writable']);
expose(TextDecoderStream, ['encoding', 'fatal', 'ignoreBOM', 'readable', 'writable']);

module.exports = { TextDecoderStream, TextEncoderStream };
