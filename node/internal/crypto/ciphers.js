'use strict';

// The ciphers that there are, by OpenSSL's names and numbers.

const { invalidArgType } = require('../errors');
const { checkInteger, checkObject } = require('../errors/check');

/**
 * @typedef {object} Cipher
 * @property {'aes' | 'des' | 'chacha20'} family
 * @property {string} mode
 * @property {string} name
 * @property {number} nid
 * @property {number} keyLength
 * @property {number} blockSize
 * @property {number} ivLength
 */

const byName = new Map();

function define(family, mode, nid, keyLength, blockSize, ivLength, ...names) {
  const cipher = { family, mode, name: names[0], nid, keyLength, blockSize, ivLength };
  for (const name of names) byName.set(name, cipher);
}

for (const [i, bits] of [128, 192, 256].entries()) {
  const [size, long, short] = [bits / 8, `aes-${bits}`, `aes${bits}`];
  define('aes', 'ecb', 418 + 4 * i, size, 16, 0, `${long}-ecb`);
  define('aes', 'cbc', 419 + 4 * i, size, 16, 16, `${long}-cbc`, short);
  define('aes', 'ofb', 420 + 4 * i, size, 1, 16, `${long}-ofb`);
  define('aes', 'cfb', 421 + 4 * i, size, 1, 16, `${long}-cfb`);
  define('aes', 'ctr', 904 + i, size, 1, 16, `${long}-ctr`);
  define('aes', 'gcm', 895 + 3 * i, size, 1, 12, `id-${short}-gcm`, `${long}-gcm`);
  define('aes', 'ccm', 896 + 3 * i, size, 1, 12, `id-${short}-ccm`, `${long}-ccm`);
  define('aes', 'wrap', 788 + i, size, 8, 8, `id-${short}-wrap`, `${long}-wrap`, `${short}-wrap`);
  define('aes', 'wrap', 897 + 3 * i, size, 8, 4, `id-${short}-wrap-pad`, `${long}-wrap-pad`, `${short}-wrap-pad`);
}
define('des', 'ecb', 32, 16, 8, 0, 'des-ede', 'des-ede-ecb');
define('des', 'ecb', 33, 24, 8, 0, 'des-ede3', 'des-ede3-ecb');
define('des', 'cbc', 43, 16, 8, 8, 'des-ede-cbc');
define('des', 'cbc', 44, 24, 8, 8, 'des-ede3-cbc', 'des3');
define('des', 'cfb', 60, 16, 1, 8, 'des-ede-cfb');
define('des', 'cfb', 61, 24, 1, 8, 'des-ede3-cfb');
define('des', 'ofb', 62, 16, 1, 8, 'des-ede-ofb');
define('des', 'ofb', 63, 24, 1, 8, 'des-ede3-ofb');
define('chacha20', 'poly1305', 1018, 32, 1, 12, 'chacha20-poly1305');
define('chacha20', 'stream', 1019, 32, 1, 16, 'chacha20');

/** @type {(name: string) => Cipher | undefined} */
const findCipher = (name) => byName.get(name.toLowerCase());

/** @type {() => string[]} */
const getCiphers = () => [...byName.keys()].sort();

/** @type {(cipher: Cipher, length: number) => boolean} */
function takesIV({ mode, ivLength }, length) {
  if (mode === 'gcm') return length >= 1 && length <= 128;
  return mode === 'ccm' ? length >= 7 && length <= 13 : length === ivLength;
}

/** @type {(nameOrNid: string | number, options?: { keyLength?: number, ivLength?: number }) => object | undefined} */
function getCipherInfo(nameOrNid, options = {}) {
  const isName = typeof nameOrNid === 'string';
  if (!isName && typeof nameOrNid !== 'number') throw invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  checkObject(options, 'options');
  for (const key of ['keyLength', 'ivLength']) {
    if (options[key] !== undefined) checkInteger(options[key], `options.${key}`, 0, 2 ** 32 - 1);
  }
  const cipher = isName ? findCipher(nameOrNid) : [...byName.values()].find(({ nid }) => nid === nameOrNid);
  if (!cipher) return undefined;
  const { family, mode, name, nid, blockSize } = cipher;
  const { keyLength = cipher.keyLength, ivLength = cipher.ivLength } = options;
  if (keyLength !== cipher.keyLength || !takesIV(cipher, ivLength)) return undefined;
  const shape = family === 'chacha20' ? { mode: 'stream' } : { blockSize };
  return { mode, name, nid, keyLength, ...shape, ...(ivLength > 0 && { ivLength }) };
}

module.exports = { findCipher, getCipherInfo, getCiphers, takesIV };
