'use strict';

const { getHashes } = require('./algorithms');
const { timingSafeEqual } = require('./bytes');
const { Hash, Hmac, hash } = require('./hash');
const { KeyObject, createPrivateKey, createPublicKey, createSecretKey } = require('./keys');
const random = require('./random');
const { crypto: webcrypto } = require('./web');

module.exports = {
  ...require('./derive'),
  ...require('./keygen'),
  ...random,
  checkPrime: (candidate, options, callback) => require('./prime').checkPrime(candidate, options, callback),
  checkPrimeSync: (candidate, options) => require('./prime').checkPrimeSync(candidate, options),
  createCipheriv: (name, key, iv, options) => new (require('./cipher').Cipheriv)(name, key, iv, options),
  createDecipheriv: (name, key, iv, options) => new (require('./cipher').Decipheriv)(name, key, iv, options),
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  generatePrime: (size, options, callback) => require('./prime').generatePrime(size, options, callback),
  generatePrimeSync: (size, options) => require('./prime').generatePrimeSync(size, options),
  getCipherInfo: (nameOrNid, options) => require('./ciphers').getCipherInfo(nameOrNid, options),
  getCiphers: () => require('./ciphers').getCiphers(),
  getCurves: () => [...require('./keykinds').CURVES.keys()].sort(),
  getFips: () => 0,
  getHashes,
  getRandomValues: (array) => webcrypto.getRandomValues(array),
  hash,
  createECDH: (curve) => new (require('./ecdh').ECDH)(curve),
  createSign: (algorithm, options) => new (require('./signstream').Sign)(algorithm, options),
  createVerify: (algorithm, options) => new (require('./signstream').Verify)(algorithm, options),
  diffieHellman: (options, callback) => require('./ecdh').diffieHellman(options, callback),
  privateDecrypt: (key, buffer) => require('./rsa').privateDecrypt(key, buffer),
  privateEncrypt: (key, buffer) => require('./rsa').privateEncrypt(key, buffer),
  publicDecrypt: (key, buffer) => require('./rsa').publicDecrypt(key, buffer),
  publicEncrypt: (key, buffer) => require('./rsa').publicEncrypt(key, buffer),
  sign: (algorithm, data, key, callback) => require('./sign').sign(algorithm, data, key, callback),
  verify: (algorithm, data, key, signature, callback) => require('./sign').verify(algorithm, data, key, signature, callback),
  timingSafeEqual,
  Hash,
  Hmac,
  KeyObject,
  webcrypto,
  get constants() {
    return require('./constants');
  },
  get Cipheriv() {
    return require('./cipher').Cipheriv;
  },
  get Decipheriv() {
    return require('./cipher').Decipheriv;
  },
  get ECDH() {
    return require('./ecdh').ECDH;
  },
  get Sign() {
    return require('./signstream').Sign;
  },
  get Verify() {
    return require('./signstream').Verify;
  },
  get X509Certificate() {
    return require('./x509').X509Certificate;
  },
  get subtle() {
    return webcrypto.subtle;
  },
};
Object.defineProperty(module.exports, 'pseudoRandomBytes', { value: random.randomBytes, writable: true, configurable: true });

// Added here because crypto.subtle is built on keys.js.
Object.defineProperty(KeyObject.prototype, 'toCryptoKey', {
  writable: true,
  configurable: true,
  value: function toCryptoKey(algorithm, extractable, keyUsages) {
    return require('./subtle').toCryptoKey(this, algorithm, extractable, keyUsages);
  },
});

require('../engine/factories').allowNew(module.exports);
