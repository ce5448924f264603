'use strict';

const { coded, invalidArgType, outOfRange } = require('../errors');
const { checkBoolean, checkFunction, checkInteger, checkObject } = require('../errors/check');
const { isBinary, toBuffer } = require('./bytes');
const native = require('./native');

const MAX_INT32 = 2 ** 31 - 1;
// The test of one candidate cannot be stopped.
const MOST_BITS = 16384;

const toBigInt = (bytes) => BigInt(`0x0${toBuffer(bytes).toString('hex')}`);
const gcd = (a, b) => {
  while (b) [a, b] = [b, a % b];
  return a;
};

function checkUnsigned(value, name) {
  if (typeof value !== 'bigint' && !isBinary(value)) {
    throw invalidArgType(name, ['ArrayBuffer', 'TypedArray', 'Buffer', 'DataView', 'bigint'], value);
  }
  const number = typeof value === 'bigint' ? value : toBigInt(value);
  if (number < 0n) throw outOfRange(name, '>= 0', value);
  if (number >> BigInt(MOST_BITS)) throw coded(RangeError, 'ERR_OUT_OF_RANGE', `${name} has more than ${MOST_BITS} bits`);
  return number;
}

function generate(size, options, callback) {
  checkInteger(size, 'size', 1, MAX_INT32);
  const { safe = false, bigint = false } = checkObject(options, 'options');
  checkBoolean(safe, 'options.safe');
  checkBoolean(bigint, 'options.bigint');
  const [add, rem] = ['add', 'rem'].map((key) =>
    options[key] === undefined ? undefined : checkUnsigned(options[key], `options.${key}`),
  );
  if (size > MOST_BITS) throw outOfRange('size', `<= ${MOST_BITS}`, size);
  const invalid = (key) => coded(RangeError, 'ERR_OUT_OF_RANGE', `invalid options.${key}`);
  if (add === 0n || (add && add >> BigInt(size))) throw invalid('add');
  // With a common factor, the search would not end.
  if (add && rem !== undefined && (rem >= add || gcd(add, rem) > 1n)) throw invalid('rem');
  if (size < 2 || (safe && !add && size < 6 && size !== 3)) {
    const error = coded(Error, 'ERR_OSSL_BN_BITS_TOO_SMALL', 'error:01800076:bignum routines::bits too small');
    if (callback) return require('../timers/tasks').afterIO(() => callback(error));
    throw error;
  }
  const usualRem = safe ? 3n : 1n;
  const shape = add ? [1, safe, add, rem ?? usualRem] : [2, safe, usualRem + 1n, usualRem];
  const present = (prime) => (bigint ? toBigInt(prime) : prime);
  if (!callback) return present(native.generatePrime(undefined, size, ...shape));
  native.generatePrime((error, prime) => (error ? callback(error) : callback(undefined, present(prime))), size, ...shape);
}

function check(candidate, options, callback) {
  const number = checkUnsigned(candidate, 'candidate');
  const { checks = 0 } = checkObject(options, 'options');
  checkInteger(checks, 'options.checks', 0, MAX_INT32);
  return native.checkPrime(callback && ((error, isPrime) => callback(error ?? undefined, isPrime)), number, checks);
}

const withCallback =
  (work) =>
  (value, options = {}, callback = undefined) => {
    if (typeof options === 'function') [options, callback] = [{}, options];
    work(value, options, checkFunction(callback, 'callback'));
  };

/** The arguments are those of Node's functions of the same names. */
module.exports = {
  checkPrime: withCallback(check),
  checkPrimeSync: (candidate, options = {}) => check(candidate, options),
  generatePrime: withCallback(generate),
  generatePrimeSync: (size, options = {}) => generate(size, options),
};
