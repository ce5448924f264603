'use strict';

// Digests, and HMAC with its keys.

const { coded, invalidArgType, notSupported } = require('../errors');
const { afterIO } = require('../timers/tasks');
const { findAlgorithm } = require('./algorithms');
const { BINARY_TYPES, isBinary, snapshot, toBuffer } = require('./bytes');
const { secrets } = require('./keys');
const native = require('./native');

function refuse(message, name) {
  throw new (require('../web/exception').DOMException)(message, name);
}

// With the size in bytes of their blocks, which is that of a generated key.
const DIGESTS = new Map(
  Object.entries({
    'SHA-1': 64,
    'SHA-256': 64,
    'SHA-384': 128,
    'SHA-512': 128,
    'SHA3-256': 136,
    'SHA3-384': 104,
    'SHA3-512': 72,
  }),
);
const LEFT_OUT = ['encrypt', 'decrypt', 'deriveBits', 'deriveKey', 'wrapKey', 'unwrapKey'];

const nameOf = (algorithm) => `${algorithm?.name ?? algorithm}`.toUpperCase();
const later = (value) => new Promise((resolve) => afterIO(() => resolve(value)));
const jwkName = (key) => key.algorithm.hash.name.replace('SHA-', 'HS');

function digestName(algorithm) {
  if (!DIGESTS.has(nameOf(algorithm))) refuse('Unrecognized algorithm name', 'NotSupportedError');
  return nameOf(algorithm);
}

function checkBinary(value, name) {
  if (!isBinary(value)) throw invalidArgType(name, BINARY_TYPES, value);
  return value;
}

function checkHmac(algorithm, method) {
  if (nameOf(algorithm) !== 'HMAC') throw notSupported(`crypto.subtle.${method} with ${nameOf(algorithm)}`);
}

class CryptoKey {
  constructor(secret, hash, extractable, usages) {
    if (secret.byteLength === 0) refuse('Zero-length key is not supported', 'DataError');
    if (usages.length === 0) refuse('Usages cannot be empty when importing a secret key.', 'SyntaxError');
    if (usages.some((usage) => usage !== 'sign' && usage !== 'verify'))
      refuse('Unsupported key usage for an HMAC key', 'SyntaxError');
    secrets.set(this, secret);
    const algorithm = { name: 'HMAC', length: secret.byteLength * 8, hash: { name: hash } };
    Object.freeze(Object.assign(this, { type: 'secret', extractable: Boolean(extractable), algorithm, usages }));
  }
}
Object.defineProperty(CryptoKey.prototype, Symbol.toStringTag, { value: 'CryptoKey', configurable: true });

function checkKey(key) {
  if (!(key instanceof CryptoKey)) throw invalidArgType('key', 'CryptoKey', key);
  return key;
}

function authenticate(usage, algorithm, key, data) {
  checkHmac(algorithm, usage);
  if (!checkKey(key).usages.includes(usage)) refuse(`Unable to use this key to ${usage}`, 'InvalidAccessError');
  const hmac = native.newHmac(findAlgorithm(key.algorithm.hash.name).name, secrets.get(key));
  return native.sum(native.write(hmac, checkBinary(data, 'data')));
}

function readSecret(format, data) {
  if (format === 'raw' || format === 'raw-secret') return snapshot(checkBinary(data, 'keyData'));
  if (format !== 'jwk') refuse(`Unable to import HMAC key using ${format} format`, 'NotSupportedError');
  if (data?.kty !== 'oct' || typeof data.k !== 'string') refuse('Invalid keyData', 'DataError');
  return snapshot(toBuffer(data.k, 'base64url'));
}

class SubtleCrypto {
  constructor() {
    throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  async digest(algorithm, data) {
    checkBinary(data, 'data');
    return later(native.sum(native.write(native.newHash(findAlgorithm(digestName(algorithm)).name), data)));
  }

  async generateKey(algorithm, extractable, usages) {
    checkHmac(algorithm, 'generateKey');
    const hash = digestName(algorithm.hash);
    if (algorithm.length % 8) refuse('Unsupported algorithm.length', 'NotSupportedError');
    const secret = new ArrayBuffer(algorithm.length === undefined ? DIGESTS.get(hash) : algorithm.length / 8);
    native.fill(secret);
    return later(new CryptoKey(secret, hash, extractable, [...usages]));
  }

  async importKey(format, data, algorithm, extractable, usages) {
    checkHmac(algorithm, 'importKey');
    const key = new CryptoKey(readSecret(format, data), digestName(algorithm.hash), extractable, [...usages]);
    if ((algorithm.length ?? key.algorithm.length) !== key.algorithm.length) refuse('Invalid key length', 'DataError');
    const { alg = jwkName(key), ext = true, use = 'sig', key_ops: allowed = key.usages } = format === 'jwk' ? data : {};
    if (alg !== jwkName(key) || (extractable && !ext) || use !== 'sig' || key.usages.some((usage) => !allowed.includes(usage))) {
      refuse('The JWK does not allow this algorithm or usage', 'DataError');
    }
    return key;
  }

  async exportKey(format, key) {
    if (!checkKey(key).extractable) refuse('key is not extractable', 'InvalidAccessError');
    const secret = snapshot(secrets.get(key));
    if (format === 'raw' || format === 'raw-secret') return secret;
    if (format !== 'jwk') refuse(`Unable to export HMAC secret key using ${format} format`, 'NotSupportedError');
    return { key_ops: [...key.usages], ext: true, alg: jwkName(key), kty: 'oct', k: toBuffer(secret).toString('base64url') };
  }

  async sign(algorithm, key, data) {
    return later(authenticate('sign', algorithm, key, data));
  }

  async verify(algorithm, key, signature, data) {
    return later(native.equal(authenticate('verify', algorithm, key, data), checkBinary(signature, 'signature')));
  }
}
for (const method of LEFT_OUT) {
  SubtleCrypto.prototype[method] = async () => {
    throw notSupported(`crypto.subtle.${method}`);
  };
}
Object.defineProperty(SubtleCrypto.prototype, Symbol.toStringTag, { value: 'SubtleCrypto', configurable: true });

/** @type {globalThis.SubtleCrypto} */
exports.subtle = Object.create(SubtleCrypto.prototype);
