'use strict';

// The kinds of asymmetric key that Go has, and the errors for the others.

const { coded, notSupported } = require('../errors');
const { naming } = require('./algorithms');

/** From OpenSSL's names to NIST's. */
const CURVES = new Map(Object.entries({ secp224r1: 'P-224', prime256v1: 'P-256', secp384r1: 'P-384', secp521r1: 'P-521' }));
const OTHER_CURVES = /^(sec[pt]\d{3}[kr]\d|prime\d{3}v\d|brainpoolP\d{3}[rt]1|c2[pt]nb\d{3}[vw]\d|[BK]-\d{3}|P-192|SM2)$/;
const OTHER_TYPES = /^(dsa|dh|ed448|x448|ml-dsa-\d+|ml-kem-\d+|slh-dsa-[\w-]+)$/;

const invalidCurve = (name) => naming(name, coded(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name'));

/**
 * Returns NIST's name.
 * @type {(name: string) => string}
 */
function checkCurve(name) {
  if (CURVES.has(name) || [...CURVES.values()].includes(name)) return CURVES.get(name) ?? name;
  if (OTHER_CURVES.test(name)) throw notSupported(`The curve ${name}`);
  throw invalidCurve(name);
}

/**
 * The class ECDH takes only OpenSSL's names.
 * @type {(name: string) => string}
 */
function checkOpenSSLCurve(name) {
  if (checkCurve(name) === name) throw invalidCurve(name);
  return name;
}

/** @type {(type: string) => void} */
function refuseLeftOutType(type) {
  if (OTHER_TYPES.test(type)) throw notSupported(`The key type ${type}`);
}

module.exports = { CURVES, checkCurve, checkOpenSSLCurve, refuseLeftOutType };
