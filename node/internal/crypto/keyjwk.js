'use strict';

// Asymmetric keys as JSON Web Keys.

const { coded, notSupported } = require('../errors');
const { toBuffer } = require('./bytes');
const { CURVES, checkCurve, refuseLeftOutType } = require('./keykinds');
const native = require('./native');

const RSA_MEMBERS = ['n', 'e', 'd', 'p', 'q', 'dp', 'dq', 'qi'];
const SIZES = { 'P-224': 28, 'P-256': 32, 'P-384': 48, 'P-521': 66 };

const invalid = (message) => coded(TypeError, 'ERR_CRYPTO_INVALID_JWK', message);
const text = (bytes) => toBuffer(bytes).toString('base64url');

function members(jwk, names) {
  const values = names.map((name) => jwk[name]);
  if (values.some((value) => typeof value !== 'string')) throw invalid(`Invalid JWK ${jwk.kty} key`);
  return values.map((value) => toBuffer(value, 'base64url'));
}

/** Some writers drop a number's leading zeros, and some add one. */
function padded(number, size) {
  let start = 0;
  while (number.length - start > size && number[start] === 0) start++;
  return [...new Uint8Array(Math.max(0, size - number.length)), ...number.subarray(start, start + size + 1)];
}

function fromRaw(jwk, algorithm, point, secret) {
  try {
    const handle = native.parseRawKey(algorithm, point, false);
    if (!secret) return handle;
    const whole = native.parseRawKey(algorithm, secret, true);
    if (native.equalKeys(native.publicHalf(whole), handle)) return whole;
  } catch (error) {
    if (error.code !== 'ERR_INVALID_ARG_VALUE') throw error;
  }
  throw invalid(`Invalid JWK ${jwk.kty} key`);
}

function parse(jwk, isPrivate) {
  if (jwk.kty === 'RSA') return native.keyFromNumbers(...members(jwk, RSA_MEMBERS.slice(0, isPrivate ? 8 : 2)).slice(0, 5));
  if (jwk.kty === 'AKP') throw notSupported(`The key type ${jwk.alg}`);
  if (jwk.kty !== 'EC' && jwk.kty !== 'OKP') throw invalid(`${jwk.kty} is not a supported JWK key type`);
  if (typeof jwk.crv !== 'string') throw invalid(`Invalid JWK ${jwk.kty} key`);
  const [secret] = members(jwk, isPrivate ? ['d'] : []);
  if (jwk.kty === 'OKP') {
    refuseLeftOutType(jwk.crv.toLowerCase());
    if (jwk.crv !== 'Ed25519' && jwk.crv !== 'X25519') throw invalid('Invalid JWK OKP key');
    return fromRaw(jwk, jwk.crv.toLowerCase(), members(jwk, ['x'])[0], secret);
  }
  const curve = checkCurve(jwk.crv);
  const point = Uint8Array.from([4, ...members(jwk, ['x', 'y']).flatMap((number) => padded(number, SIZES[curve]))]);
  return fromRaw(jwk, curve, point, secret && Uint8Array.from(padded(secret, SIZES[curve])));
}

/** @type {(jwk: JsonWebKey, wanted: 'public' | 'private') => import('./keys').Handle} */
exports.read = (jwk, wanted) => {
  if (typeof jwk.kty !== 'string') throw invalid('Invalid JWK format');
  const isPrivate = jwk.d !== undefined;
  const handle = parse(jwk, isPrivate);
  if (wanted === 'private' && !isPrivate) throw invalid('JWK does not contain private key material');
  return handle;
};

/** @type {(handle: import('./keys').Handle) => JsonWebKey} */
exports.write = (handle) => {
  const [type, algorithm] = native.describeKey(handle);
  if (algorithm === 'rsa-pss') throw coded(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  if (algorithm === 'rsa') {
    return { kty: 'RSA', ...Object.fromEntries(native.keyNumbers(handle).map((number, i) => [RSA_MEMBERS[i], text(number)])) };
  }
  const secret = type === 'private' && { d: text(native.rawKey(handle)) };
  const point = native.rawKey(native.publicHalf(handle));
  if (algorithm !== 'ec') return { kty: 'OKP', crv: algorithm === 'x25519' ? 'X25519' : 'Ed25519', x: text(point), ...secret };
  const { namedCurve } = native.keyDetails(handle);
  const crv = CURVES.get(namedCurve);
  if (crv === 'P-224') throw coded(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', `Unsupported JWK EC curve: ${namedCurve}.`);
  return { kty: 'EC', x: text(point.slice(1, 1 + SIZES[crv])), y: text(point.slice(1 + SIZES[crv])), crv, ...secret };
};
