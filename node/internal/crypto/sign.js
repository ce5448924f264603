'use strict';

const { coded, invalidArgType, invalidArgValue, notSupported, outOfRange } = require('../errors');
const { checkFunction, checkString } = require('../errors/check');
const { findAlgorithm } = require('./algorithms');
const { BINARY_TYPES, checkBytes, isBinary, snapshot, toBuffer } = require('./bytes');
const { privateHandle, publicHandle } = require('./keys');
const native = require('./native');

/** @typedef {{ hash: string, hashed: boolean, padding: number, saltLength?: number, p1363: boolean, context?: ArrayBuffer }} Scheme */

const LONGEST_CONTEXT = 255;
const NO_SUCH_PADDING = -1;

function hashNamed(name) {
  const algorithm = findAlgorithm(checkString(name, 'algorithm'));
  if (!algorithm) throw coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  if (!algorithm.forKeys) throw notSupported(`A signature over ${algorithm.name}`);
  return algorithm.name;
}

function integerOption(options, name) {
  const value = options[name];
  if (value !== undefined && value !== (value | 0)) throw invalidArgValue(`options.${name}`, value);
  return value;
}

function checkContext(context) {
  if (context === undefined) return undefined;
  if (!isBinary(context)) throw invalidArgType('options.context', BINARY_TYPES.slice(1), context);
  if (context.byteLength > LONGEST_CONTEXT)
    throw outOfRange('options.context', `at most ${LONGEST_CONTEXT} bytes`, context.byteLength);
  return snapshot(context);
}

/** @type {(options: object, hash: string, hashed: boolean) => Scheme} */
function schemeOf(options, hash, hashed) {
  const { dsaEncoding = 'der' } = options;
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363') throw invalidArgValue('options.dsaEncoding', dsaEncoding);
  const padding = integerOption(options, 'padding');
  return {
    hash,
    hashed,
    padding: padding === 0 ? NO_SUCH_PADDING : (padding ?? 0),
    saltLength: integerOption(options, 'saltLength'),
    p1363: dsaEncoding !== 'der',
    context: checkContext(options.context),
  };
}

function requireKey(key) {
  if (!key) throw coded(Error, 'ERR_CRYPTO_SIGN_KEY_REQUIRED', 'No key provided to sign');
}

/** @type {(algorithm: string | null | undefined, data: import('./bytes').Bytes, key: unknown, callback?: Function) => Buffer | undefined} */
function sign(algorithm, data, key, callback) {
  const hash = algorithm == null ? '' : hashNamed(algorithm);
  if (callback !== undefined) checkFunction(callback, 'callback');
  checkBytes(data, 'data');
  requireKey(key);
  const scheme = schemeOf(key, hash, false);
  if (!callback) return toBuffer(native.sign(privateHandle(key), scheme, data));
  native.sign(privateHandle(key), scheme, data, (error, signature) =>
    error ? callback(error) : callback(null, toBuffer(signature)),
  );
}

/** @type {(algorithm: string | null | undefined, data: import('./bytes').Bytes, key: unknown, signature: import('./bytes').Bytes, callback?: Function) => boolean | undefined} */
function verify(algorithm, data, key, signature, callback) {
  const hash = algorithm == null ? '' : hashNamed(algorithm);
  if (callback !== undefined) checkFunction(callback, 'callback');
  checkBytes(data, 'data');
  const scheme = schemeOf(key ?? {}, hash, false);
  checkBytes(signature, 'signature');
  return native.verify(publicHandle(key), scheme, data, signature, callback);
}

module.exports = { hashNamed, requireKey, schemeOf, sign, verify };
