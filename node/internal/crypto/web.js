'use strict';

const { coded } = require('../errors');
const { checkGiven, checkInternal, expose, internal } = require('../web/idl');
const native = require('./native');

const MAX_RANDOM_BYTES = 65536;

function refuse(message, name) {
  throw new (require('../web/exception').DOMException)(message, name);
}

function checkThis(value) {
  if (value !== exports.crypto) throw coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Crypto');
}

class Crypto {
  constructor(key = undefined) {
    checkInternal(key);
  }

  get subtle() {
    checkThis(this);
    return require('./subtle').subtle;
  }

  getRandomValues(array) {
    checkThis(this);
    checkGiven(arguments.length, 'typedArray');
    if (!ArrayBuffer.isView(array) || array instanceof DataView || array[Symbol.toStringTag].startsWith('Float')) {
      refuse('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > MAX_RANDOM_BYTES) refuse('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    native.fill(array);
    return array;
  }

  randomUUID() {
    checkThis(this);
    return native.uuid();
  }
}
expose(Crypto);

exports.Crypto = Crypto;
/** @type {globalThis.Crypto} */
exports.crypto = new Crypto(internal);
