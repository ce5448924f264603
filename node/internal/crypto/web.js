'use strict';

const { coded } = require('../errors');
const native = require('./native');

const MAX_RANDOM_BYTES = 65536;

function refuse(message, name) {
  throw new (require('../web/exception').DOMException)(message, name);
}

class Crypto {
  constructor() {
    throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  get subtle() {
    return require('./subtle').subtle;
  }

  getRandomValues(array) {
    if (!ArrayBuffer.isView(array) || array instanceof DataView || array[Symbol.toStringTag].startsWith('Float')) {
      refuse('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > MAX_RANDOM_BYTES) refuse('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    native.fill(array);
    return array;
  }

  randomUUID() {
    return native.uuid();
  }
}
Object.defineProperty(Crypto.prototype, Symbol.toStringTag, { value: 'Crypto', configurable: true });

/** @type {globalThis.Crypto} */
exports.crypto = Object.create(Crypto.prototype);
