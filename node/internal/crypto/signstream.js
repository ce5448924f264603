'use strict';

const { coded } = require('../errors');
const { Writable } = require('../stream');
const { checkBytes, checkData, encode } = require('./bytes');
const { privateHandle, publicHandle } = require('./keys');
const native = require('./native');
const { hashNamed, requireKey, schemeOf } = require('./sign');

/** The hash of each Sign and Verify, until it is used up. */
const hashes = new WeakMap();

function start(stream, algorithm, options) {
  const name = hashNamed(algorithm);
  hashes.set(stream, { name, handle: native.newHash(name) });
  Writable.call(stream, options);
  return stream;
}

function hashOf(stream) {
  if (!hashes.has(stream)) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  return hashes.get(stream);
}

/** Returns the scheme and the digest. */
function finish(stream, options) {
  const { name, handle } = hashOf(stream);
  const scheme = schemeOf(options, name, true);
  hashes.delete(stream);
  return [scheme, native.sum(handle, 0)];
}

/**
 * @param {string} algorithm
 * @param {object} [options] of the stream
 */
function Sign(algorithm, options) {
  return start(this instanceof Sign ? this : Object.create(Sign.prototype), algorithm, options);
}

/**
 * @param {string} algorithm
 * @param {object} [options] of the stream
 */
function Verify(algorithm, options) {
  return start(this instanceof Verify ? this : Object.create(Verify.prototype), algorithm, options);
}

for (const Class of [Sign, Verify]) {
  Object.setPrototypeOf(Class, Writable);
  Object.setPrototypeOf(Class.prototype, Writable.prototype);
  Object.assign(Class.prototype, {
    update(data, encoding) {
      native.write(hashOf(this).handle, checkData(data, encoding));
      return this;
    },
    _write(chunk, encoding, done) {
      this.update(chunk, encoding);
      done();
    },
  });
}

Sign.prototype.sign = function sign(key, encoding) {
  requireKey(key);
  return encode(native.sign(privateHandle(key), ...finish(this, key)), encoding);
};

Verify.prototype.verify = function verify(key, signature, encoding) {
  const handle = publicHandle(key);
  const bytes = checkBytes(signature, 'signature', encoding);
  return native.verify(handle, ...finish(this, key), bytes);
};

module.exports = { Sign, Verify };
