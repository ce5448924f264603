'use strict';

const { coded, notSupported, outOfRange } = require('../errors');
const { checkFunction, checkInteger, checkObject, checkOneOf, checkString } = require('../errors/check');
const { checkDigest } = require('./algorithms');
const { checkBytes, checkOutputSize, isBinary, snapshot, toBuffer } = require('./bytes');
const { isSealedHandle, keyBytes } = require('./keys');
const native = require('./native');

const MAX_INT32 = 2 ** 31 - 1;
// Whatever maxmem allows: a failed allocation ends a Go process, and a cancelled scrypt runs on to its end.
const MOST_MEMORY = 2 ** 31;
const MOST_SCRYPT_WORK = 2 ** 26;
const MOST_ARGON2_WORK = 2 ** 24;
const input = (value, name) => snapshot(checkBytes(value, name));
const secretInput = (value, name) => (isSealedHandle(value) ? value : input(value, name));

// Each plan checks the arguments at once and returns the work, which is done off the loop if it is given a callback.

function planPbkdf2(password, salt, iterations, keylen, digest) {
  const { name } = checkDigest(digest, 'digest');
  const inputs = [secretInput(password, 'password'), input(salt, 'salt'), checkInteger(iterations, 'iterations', 1, MAX_INT32)];
  checkOutputSize(checkInteger(keylen, 'keylen', 0, MAX_INT32), 'keylen');
  return (done) => native.pbkdf2(done, name, ...inputs, keylen);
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
  if (128 * r * (N + p + 2) > MOST_MEMORY) throw refusal(': memory limit exceeded (2 GiB, whatever maxmem is)');
  if (N * r * p > MOST_SCRYPT_WORK) throw refusal(`: N * r * p must be at most ${MOST_SCRYPT_WORK}`);
  return (done) => native.scrypt(done, ...inputs, N, r, p, keylen);
}

function planHkdf(digest, key, salt, info, length) {
  const { name, size } = checkDigest(digest, 'digest');
  const secret = keyBytes(key); // a handle, if the host sealed the key
  const inputs = [isBinary(secret) ? snapshot(secret) : secret, input(salt, 'salt'), input(info, 'info')];
  checkInteger(length, 'length', 0);
  const infoSize = toBuffer(info).length;
  if (infoSize > 1024) throw outOfRange('info', 'must not contain more than 1024 bytes', infoSize);
  if (length > 255 * size) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return (done) => native.hkdf(done, name, ...inputs, length);
}

function planArgon2(algorithm, parameters) {
  checkOneOf(checkString(algorithm, 'algorithm'), 'algorithm', ['argon2d', 'argon2i', 'argon2id']);
  checkObject(parameters, 'parameters');
  const [message, nonce] = ['message', 'nonce'].map((key) => input(parameters[key], `parameters.${key}`));
  checkInteger(toBuffer(nonce).length, 'parameters.nonce.byteLength', 8, 2 ** 32 - 1);
  const setting = (key, min, max = 2 ** 32 - 1) => checkInteger(parameters[key], `parameters.${key}`, min, max);
  const lanes = setting('parallelism', 1, 2 ** 24 - 1);
  const size = checkOutputSize(setting('tagLength', 4), 'parameters.tagLength');
  const [memory, passes] = [setting('memory', 8 * lanes), setting('passes', 1)];
  for (const key of ['secret', 'associatedData']) {
    if (toBuffer(checkBytes(parameters[key] ?? '', `parameters.${key}`)).length > 0) throw notSupported(`Argon2 with ${key}`);
  }
  if (algorithm === 'argon2d') throw notSupported('argon2d');
  if (lanes > 255) throw notSupported('Argon2 with a parallelism over 255');
  if (memory * 1024 > MOST_MEMORY) throw outOfRange('parameters.memory', `<= ${MOST_MEMORY / 1024}`, memory);
  if (memory * passes > MOST_ARGON2_WORK) throw outOfRange('memory * passes', `<= ${MOST_ARGON2_WORK}`, memory * passes);
  return (done) => native.argon2(done, algorithm, message, nonce, passes, memory, lanes, size);
}

function later(work, callback, present = toBuffer) {
  checkFunction(callback, 'callback');
  work((error, key) => (error ? callback(error) : callback(null, present(key))));
}

/** The arguments are those of Node's functions of the same names. */
module.exports = {
  argon2Sync: (algorithm, parameters) => toBuffer(planArgon2(algorithm, parameters)()),
  argon2: (algorithm, parameters, callback) => later(planArgon2(algorithm, parameters), callback),
  pbkdf2Sync: (password, salt, iterations, keylen, digest) => toBuffer(planPbkdf2(password, salt, iterations, keylen, digest)()),
  pbkdf2(password, salt, iterations, keylen, digest, callback) {
    if (typeof digest === 'function') [digest, callback] = [undefined, digest];
    later(planPbkdf2(password, salt, iterations, keylen, digest), callback);
  },
  scryptSync: (password, salt, keylen, options) => toBuffer(planScrypt(password, salt, keylen, options)()),
  scrypt: (password, salt, keylen, options, callback = options) => later(planScrypt(password, salt, keylen, options), callback),
  hkdfSync: (digest, key, salt, info, length) => planHkdf(digest, key, salt, info, length)(),
  hkdf: (digest, key, salt, info, length, callback) =>
    later(planHkdf(digest, key, salt, info, length), callback, (memory) => memory),
};
