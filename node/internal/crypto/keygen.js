'use strict';

const { invalidArgValue, notSupported } = require('../errors');
const { checkFunction, checkInteger, checkObject, checkOneOf, checkString } = require('../errors/check');
const { afterIO } = require('../timers/tasks');
const { checkDigest } = require('./algorithms');
const { createSecretKey, keyObjectOf } = require('./keys');
const native = require('./native');

/** @typedef {import('./keys').KeyObject} KeyObject */
/** @typedef {KeyObject | string | Buffer | JsonWebKey} Encoded */

const checkUint32 = (value, name) => checkInteger(value, name, 0, 2 ** 32 - 1);

function checkModulus({ modulusLength, publicExponent }) {
  checkUint32(modulusLength, 'options.modulusLength');
  const exponent = checkUint32(publicExponent ?? 65537, 'options.publicExponent');
  // Go refuses a smaller key, and cannot stop the minutes of work on a larger one.
  if (modulusLength < 1024 || modulusLength > 8192) {
    throw notSupported(`Generating an RSA key of ${modulusLength} bits, outside 1024 to 8192,`);
  }
  if (exponent !== 65537) throw notSupported(`Generating an RSA key with the exponent ${exponent}, and not 65537,`);
  return modulusLength;
}

function checkRestrictions({ hashAlgorithm, mgf1HashAlgorithm, saltLength }) {
  if (hashAlgorithm === undefined && mgf1HashAlgorithm === undefined && saltLength === undefined) return [''];
  if (saltLength !== undefined) checkInteger(saltLength, 'options.saltLength', 0, 2 ** 31 - 1);
  const hash = checkDigest(hashAlgorithm === undefined ? 'sha1' : hashAlgorithm, 'options.hashAlgorithm');
  const mask = mgf1HashAlgorithm === undefined ? hash : checkDigest(mgf1HashAlgorithm, 'options.mgf1HashAlgorithm');
  return [hash.name, mask.name, saltLength ?? hash.size];
}

/** Returns the arguments of the binding. */
function checkParameters(type, options) {
  if (type === 'ed25519' || type === 'x25519') return [type];
  if (type === 'rsa') return ['rsa', checkModulus(checkObject(options, 'options'))];
  if (type === 'rsa-pss') {
    const restrictions = checkRestrictions(checkObject(options, 'options'));
    return ['rsa', checkModulus(options), ...restrictions];
  }
  const { checkCurve, refuseLeftOutType } = require('./keykinds');
  refuseLeftOutType(type);
  if (type !== 'ec') throw invalidArgValue('type', type, 'must be a supported key type');
  const { namedCurve, paramEncoding } = checkObject(options, 'options');
  checkString(namedCurve, 'options.namedCurve');
  if (paramEncoding === 'explicit') throw notSupported("The paramEncoding 'explicit'");
  if ((paramEncoding ?? 'named') !== 'named') throw invalidArgValue('options.paramEncoding', paramEncoding);
  return [checkCurve(namedCurve)];
}

function planPair(type, options) {
  checkString(type, 'type');
  if (options !== undefined) checkObject(options, 'options');
  const [writePublic, writePrivate] = ['public', 'private'].map((half) => {
    const name = `options.${half}KeyEncoding`;
    const encoding = options?.[`${half}KeyEncoding`];
    if (encoding === undefined || encoding === null) return keyObjectOf;
    if (typeof encoding !== 'object') throw invalidArgValue(name, encoding);
    return require('./keyformats').writer(encoding, name, half, type);
  });
  const encode = (handle) => ({ publicKey: writePublic(native.publicHalf(handle)), privateKey: writePrivate(handle) });
  return { parameters: checkParameters(type, options), encode };
}

/** @type {(type: string, options?: object) => { publicKey: Encoded, privateKey: Encoded }} */
function generateKeyPairSync(type, options) {
  const { parameters, encode } = planPair(type, options);
  return encode(native.generatePrivateKey(undefined, ...parameters));
}

/** @type {(type: string, options: object, callback: (error: Error | null, publicKey?: Encoded, privateKey?: Encoded) => void) => void} */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') return generateKeyPair(type, undefined, options);
  checkFunction(callback, 'callback');
  const { parameters, encode } = planPair(type, options);
  const finish = (error, handle) => {
    if (error) return callback(error);
    let pair;
    try {
      pair = encode(handle);
    } catch (failure) {
      return callback(failure);
    }
    callback(null, pair.publicKey, pair.privateKey);
  };
  native.generatePrivateKey(finish, ...parameters);
}
Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  value: (type, options) =>
    new Promise((resolve, reject) => {
      generateKeyPair(type, options, (error, publicKey, privateKey) =>
        error ? reject(error) : resolve({ publicKey, privateKey }),
      );
    }),
});

/** @type {(type: 'hmac' | 'aes', options: { length: number }) => KeyObject} */
function generateKeySync(type, options) {
  checkString(type, 'type');
  const { length } = checkObject(options, 'options');
  if (type === 'hmac') checkInteger(length, 'options.length', 8, 2 ** 31 - 1);
  else if (type === 'aes') checkOneOf(length, 'options.length', [128, 192, 256]);
  else throw invalidArgValue('type', type, 'must be a supported key type');
  const secret = new ArrayBuffer(length >> 3);
  native.fill(secret);
  return createSecretKey(secret);
}

/** @type {(type: 'hmac' | 'aes', options: { length: number }, callback: (error: null, key: KeyObject) => void) => void} */
function generateKey(type, options, callback) {
  if (typeof options === 'function') return generateKey(type, undefined, options);
  checkFunction(callback, 'callback');
  const key = generateKeySync(type, options);
  afterIO(() => callback(null, key));
}

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync };
