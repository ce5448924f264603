'use strict';

const { coded, invalidArgValue, notSupported } = require('../errors');
const { checkInteger, checkString } = require('../errors/check');
const { checkDigest, findAlgorithm, naming } = require('./algorithms');
const { checkData, checkOutputSize, encode, isEncoding } = require('./bytes');
const { keyBytes } = require('./keys');
const native = require('./native');
const { STATE, defineTransform } = require('./streaming');

function outputSize({ size, extendable }, options) {
  const wanted =
    options?.outputLength === undefined ? size : checkInteger(options.outputLength, 'options.outputLength', 0, 2 ** 32 - 1);
  if (extendable || wanted === size) return checkOutputSize(wanted, 'options.outputLength');
  throw coded(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', 'The output length of this digest cannot be chosen');
}

function unfinished(hash) {
  if (hash[STATE].finished) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return hash[STATE];
}

// A stream's end and digest() may both ask for it.
function sumOf(state) {
  state.sum ??= native.sum(state.handle, state.size);
  return state.sum;
}

// Node gives a digest as a Buffer if it does not know the encoding.
const present = (sum, encoding) => encode(sum, encoding === 'hex' || isEncoding(encoding) ? encoding : undefined);

const feeding = {
  update(data, encoding) {
    native.write(unfinished(this).handle, checkData(data, encoding));
    return this;
  },
  _transform(chunk, encoding, done) {
    native.write(this[STATE].handle, checkData(chunk, encoding));
    done();
  },
  _flush(done) {
    this.push(encode(sumOf(this[STATE])));
    done();
  },
};

function startHash(name, options) {
  const algorithm = findAlgorithm(checkString(name, 'algorithm'));
  if (!algorithm) throw naming(name, new Error('Digest method not supported'));
  return { name, options, size: outputSize(algorithm, options), handle: native.newHash(algorithm.name) };
}

/**
 * @param {string} algorithm
 * @param {{ outputLength?: number }} [options]
 */
function Hash(algorithm, options) {
  const hash = this instanceof Hash ? this : Object.create(Hash.prototype);
  hash[STATE] = startHash(algorithm, options);
  return hash;
}

defineTransform(Hash, {
  ...feeding,
  copy(options) {
    const { name, handle } = unfinished(this);
    const copy = new Hash(name, options);
    if (!native.copyHash(handle, copy[STATE].handle)) throw notSupported(`Copying a ${name} hash`);
    return copy;
  },
  digest(encoding) {
    unfinished(this).finished = true;
    return present(sumOf(this[STATE]), encoding);
  },
});

/**
 * @param {string} algorithm
 * @param {import('./bytes').Bytes | import('./keys').KeyObject} key
 * @param {{ encoding?: string }} [options]
 */
function Hmac(algorithm, key, options) {
  const hmac = this instanceof Hmac ? this : Object.create(Hmac.prototype);
  hmac[STATE] = { options, handle: native.newHmac(checkDigest(algorithm, 'hmac').name, keyBytes(key, options?.encoding)) };
  return hmac;
}

defineTransform(Hmac, {
  ...feeding,
  digest(encoding) {
    const sum = this[STATE].finished ? new ArrayBuffer(0) : sumOf(this[STATE]);
    this[STATE].finished = true;
    return present(sum, encoding);
  },
});

/**
 * @param {string} algorithm
 * @param {string | ArrayBufferView} data
 * @param {string | { outputEncoding?: string, outputLength?: number }} [output]
 * @returns {string | Buffer}
 */
function hash(algorithm, data, output) {
  const options = typeof output === 'object' ? output : { outputEncoding: output };
  const encoding = checkString(options?.outputEncoding ?? 'hex', 'outputEncoding');
  if (encoding !== 'hex' && encoding !== 'buffer' && !isEncoding(encoding)) throw invalidArgValue('outputEncoding', encoding);
  if (!findAlgorithm(checkString(algorithm, 'algorithm'))) throw new Error(`Digest method ${algorithm} is not supported`);
  const { size, extendable } = findAlgorithm(algorithm);
  if (!extendable && Number.isInteger(options?.outputLength) && options.outputLength >= 0 && options.outputLength !== size) {
    throw new Error(`Output length ${options.outputLength} is invalid for ${algorithm}, which does not support XOF`);
  }
  const state = startHash(algorithm, options);
  native.write(state.handle, checkData(data));
  return encode(sumOf(state), encoding);
}

module.exports = { Hash, Hmac, hash };
