'use strict';

const { coded, outOfRange } = require('../errors');
const { checkFunction, checkInteger } = require('../errors/check');
const { afterIO } = require('../timers/tasks');
const { checkDigest } = require('./algorithms');
const { checkBytes, checkOutputSize, snapshot, toBuffer } = require('./bytes');
const { keyBytes } = require('./keys');
const native = require('./native');

const MAX_INT32 = 2 ** 31 - 1;
// Whatever maxmem allows: a failed allocation ends a Go process, and a cancelled scrypt runs on to its end.
const MOST_SCRYPT_MEMORY = 2 ** 31;
const MOST_SCRYPT_WORK = 2 ** 26;
const input = (value, name) => snapshot(checkBytes(value, name));

// Each plan checks the arguments at once and returns the work, to be done now or later.

function planPbkdf2(password, salt, iterations, keylen, digest) {
  const { name } = checkDigest(digest, 'digest');
  const inputs = [input(password, 'password'), input(salt, 'salt'), checkInteger(iterations, 'iterations', 1, MAX_INT32)];
  checkOutputSize(checkInteger(keylen, 'keylen', 0, MAX_INT32), 'keylen');
  return () => toBuffer(keylen === 0 ? '' : native.pbkdf2(name, ...inputs, keylen));
}

function planScrypt(password, salt, keylen, options) {
  const inputs = [input(password, 'password'), input(salt, 'salt')];
  checkOutputSize(checkInteger(keylen, 'keylen', 0, MAX_INT32), 'keylen');
  function setting(name, alias, usual) {
    if (options?.[name] !== undefined && options[alias] !== undefined) {
      throw coded(
        TypeError,
        'ERR_INCOMPATIBLE_OPTION_PAIR',
        `Option "${name}" cannot be used in combination with option "${alias}"`,
      );
    }
    return checkInteger(options?.[name] ?? options?.[alias] ?? 0, name, 0, 2 ** 32 - 1) || usual;
  }
  const [N, r, p] = [setting('N', 'cost', 16384), setting('r', 'blockSize', 8), setting('p', 'parallelization', 1)];
  const maxmem = checkInteger(options?.maxmem ?? 0, 'maxmem', 0) || 32 * 2 ** 20;
  const refusal = (reason) => coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${reason}`);
  if (N < 2 || (N & (N - 1)) !== 0) throw refusal('');
  if (128 * r * (N + p + 2) > maxmem || N >= 2 ** (16 * r) || r * p >= 2 ** 30) throw refusal(': memory limit exceeded');
  if (128 * r * (N + p + 2) > MOST_SCRYPT_MEMORY) throw refusal(': memory limit exceeded (2 GiB, whatever maxmem is)');
  if (N * r * p > MOST_SCRYPT_WORK) throw refusal(`: N * r * p must be at most ${MOST_SCRYPT_WORK}`);
  return () => toBuffer(keylen === 0 ? '' : native.scrypt(...inputs, N, r, p, keylen));
}

function planHkdf(digest, key, salt, info, length) {
  const { name, size } = checkDigest(digest, 'digest');
  const inputs = [snapshot(keyBytes(key)), input(salt, 'salt'), input(info, 'info')];
  checkInteger(length, 'length', 0);
  const infoSize = toBuffer(info).length;
  if (infoSize > 1024) throw outOfRange('info', 'must not contain more than 1024 bytes', infoSize);
  if (length > 255 * size) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return () => native.hkdf(name, ...inputs, length);
}

function later(work, callback) {
  checkFunction(callback, 'callback');
  afterIO(() => callback(null, work()));
}

/** The arguments are those of Node's functions of the same names. */
module.exports = {
  pbkdf2Sync: (password, salt, iterations, keylen, digest) => planPbkdf2(password, salt, iterations, keylen, digest)(),
  pbkdf2: (password, salt, iterations, keylen, digest, callback) =>
    later(planPbkdf2(password, salt, iterations, keylen, digest), callback),
  scryptSync: (password, salt, keylen, options) => planScrypt(password, salt, keylen, options)(),
  scrypt: (password, salt, keylen, options, callback = options) => later(planScrypt(password, salt, keylen, options), callback),
  hkdfSync: (digest, key, salt, info, length) => planHkdf(digest, key, salt, info, length)(),
  hkdf: (digest, key, salt, info, length, callback) => later(planHkdf(digest, key, salt, info, length), callback),
};
