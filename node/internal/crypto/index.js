'use strict';

// createPrivateKey and createPublicKey are left out, and so throw: packages call them to learn whether a key is asymmetric.

const { getHashes } = require('./algorithms');
const { timingSafeEqual } = require('./bytes');
const { Hash, Hmac, hash } = require('./hash');
const { KeyObject, createSecretKey } = require('./keys');
const random = require('./random');
const { crypto: webcrypto } = require('./web');

module.exports = {
  ...require('./derive'),
  ...random,
  createCipheriv: (name, key, iv, options) => new (require('./cipher').Cipheriv)(name, key, iv, options),
  createDecipheriv: (name, key, iv, options) => new (require('./cipher').Decipheriv)(name, key, iv, options),
  createHash: (algorithm, options) => new Hash(algorithm, options),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  createSecretKey,
  getCipherInfo: (nameOrNid, options) => require('./ciphers').getCipherInfo(nameOrNid, options),
  getCiphers: () => require('./ciphers').getCiphers(),
  getFips: () => 0,
  getHashes,
  getRandomValues: (array) => webcrypto.getRandomValues(array),
  hash,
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
  get subtle() {
    return webcrypto.subtle;
  },
};
Object.defineProperty(module.exports, 'pseudoRandomBytes', { value: random.randomBytes, writable: true, configurable: true });
