'use strict';

const { coded, invalidArgValue } = require('../errors');
const { checkFunction, checkObject, checkString } = require('../errors/check');
const { checkBytes, encode, snapshot, toBuffer } = require('./bytes');
const { checkOpenSSLCurve } = require('./keykinds');
const { privateHandle, publicHandle } = require('./keys');
const native = require('./native');

/** @type {WeakMap<ECDH, { curve: string, scalar?: ArrayBuffer, point?: ArrayBuffer, mismatched?: boolean }>} */
const states = new WeakMap();

function checkFormat(format) {
  if (!format) return 'uncompressed';
  if (format === 'uncompressed' || format === 'compressed' || format === 'hybrid') return format;
  throw coded(TypeError, 'ERR_CRYPTO_ECDH_INVALID_FORMAT', `Invalid ECDH format: ${format}`);
}

const missing = (half) => coded(Error, 'ERR_CRYPTO_OPERATION_FAILED', `Failed to get ECDH ${half} key`);

/** @param {string} curve */
function ECDH(curve) {
  const ecdh = this instanceof ECDH ? this : Object.create(ECDH.prototype);
  checkOpenSSLCurve(checkString(curve, 'curve'));
  states.set(ecdh, { curve });
  return ecdh;
}

function setScalar(ecdh, scalar) {
  const { curve } = states.get(ecdh);
  states.set(ecdh, { curve, scalar, point: native.pointOf(curve, scalar) });
}

Object.assign(ECDH.prototype, {
  generateKeys(encoding, format) {
    setScalar(this, native.newScalar(states.get(this).curve));
    return this.getPublicKey(encoding, format);
  },
  computeSecret(key, inputEncoding, outputEncoding) {
    const { curve, scalar = '', mismatched } = states.get(this);
    const point = checkBytes(key, 'key', inputEncoding);
    if (mismatched) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYPAIR', 'Invalid key pair');
    return encode(native.curveSecret(curve, scalar, point), outputEncoding);
  },
  getPrivateKey(encoding) {
    const { scalar } = states.get(this);
    if (!scalar) throw missing('private');
    return encode(scalar.slice(new Uint8Array(scalar).findIndex(Boolean)), encoding);
  },
  getPublicKey(encoding, format) {
    const { curve, point } = states.get(this);
    const form = checkFormat(format);
    if (!point) throw missing('public');
    return encode(native.convertPoint(curve, point, form), encoding);
  },
  setPrivateKey(key, encoding) {
    setScalar(this, snapshot(toBuffer(checkBytes(key, 'key', encoding))));
    return this;
  },
  setPublicKey(key, encoding) {
    const state = states.get(this);
    state.point = native.convertPoint(state.curve, checkBytes(key, 'key', encoding), 'uncompressed');
    state.mismatched = !state.scalar || !native.equal(state.point, native.pointOf(state.curve, state.scalar));
    return this;
  },
});

ECDH.convertKey = function convertKey(key, curve, inputEncoding, outputEncoding, format) {
  checkString(curve, 'curve');
  const point = toBuffer(checkBytes(key, 'key', inputEncoding));
  const form = checkFormat(format);
  return point.length === 0 ? '' : encode(native.convertPoint(checkOpenSSLCurve(curve), point, form), outputEncoding);
};

/** @type {(options: { privateKey: unknown, publicKey: unknown }, callback?: Function) => Buffer | undefined} */
function diffieHellman(options, callback) {
  const { privateKey, publicKey } = checkObject(options, 'options');
  if (callback !== undefined) checkFunction(callback, 'callback');
  if (privateKey == null) throw invalidArgValue('options.privateKey', privateKey);
  if (publicKey == null) throw invalidArgValue('options.publicKey', publicKey);
  const [own, peer] = [privateHandle(privateKey), publicHandle(publicKey)];
  if (!callback) return toBuffer(native.agree(own, peer));
  native.agree(own, peer, (error, secret) => (error ? callback(error) : callback(null, toBuffer(secret))));
}

module.exports = { ECDH, diffieHellman };
