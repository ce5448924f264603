'use strict';

// The RSA algorithms of crypto.subtle.

const { snapshot, toBuffer } = require('./bytes');
const { handleOf } = require('./keys');
const native = require('./native');
const { hashNamed, sign, verify } = require('./sign');
const { job, refuse } = require('./subtleresults');

const PADDINGS = { pkcs1: 1, oaep: 4, pss: 6 };

function exponentOf(bytes) {
  const exponent = bytes.reduce((sum, byte) => sum * 256 + byte, 0);
  if (exponent >= 2 ** 32) refuse('The publicExponent must be equivalent to an unsigned 32-bit value', 'OperationError');
  if (exponent < 3) refuse('algorithm.publicExponent must be at least 3', 'OperationError');
  if (exponent % 2 === 0) refuse('algorithm.publicExponent must be odd', 'OperationError');
  return exponent;
}

function bytesOf(exponent) {
  const digits = exponent.toString(16);
  return new Uint8Array(toBuffer(digits.length % 2 ? `0${digits}` : digits, 'hex'));
}

/** @type {(use: string, algOf: (bits: string) => string, operations: object) => import('./subtlealgorithms').Family} */
const rsa = (use, algOf, operations) => ({
  jwk: { kty: 'RSA', use, algs: ({ hash }) => (hash.name.startsWith('SHA-') ? [algOf(hash.name.slice(4))] : []) },
  pairOptions: ({ modulusLength, publicExponent }) => ['rsa', { modulusLength, publicExponent: exponentOf(publicExponent) }],
  describe({ name, hash }, object) {
    if (object.asymmetricKeyType !== 'rsa') refuse('Invalid key type', 'DataError');
    const { modulusLength, publicExponent } = object.asymmetricKeyDetails;
    return { name, modulusLength, publicExponent: bytesOf(publicExponent), hash };
  },
  ...operations,
});

const signing = (padding) => ({
  usages: { public: ['verify'], private: ['sign'] },
  sign: ({ saltLength }, { algorithm, object }, data) =>
    job((done) => sign(algorithm.hash.name, data, { key: object, padding, saltLength }, done), snapshot),
  verify: ({ saltLength }, { algorithm, object }, signature, data) =>
    job((done) => verify(algorithm.hash.name, data, { key: object, padding, saltLength }, signature, done), Boolean),
});

// Only the bindings can do this off the loop.
const oaep =
  (binding) =>
  ({ label = '' }, { algorithm, object }, data) => {
    const hash = hashNamed(algorithm.hash.name);
    return job((done) => binding(handleOf(object), data, PADDINGS.oaep, hash, hash, label, done));
  };

exports['RSASSA-PKCS1-v1_5'] = rsa('sig', (bits) => `RS${bits}`, signing(PADDINGS.pkcs1));
exports['RSA-PSS'] = rsa('sig', (bits) => `PS${bits}`, signing(PADDINGS.pss));
exports['RSA-OAEP'] = rsa('enc', (bits) => (bits === '1' ? 'RSA-OAEP' : `RSA-OAEP-${bits}`), {
  usages: { public: ['encrypt', 'wrapKey'], private: ['decrypt', 'unwrapKey'] },
  encrypt: oaep(native.publicEncrypt),
  decrypt: oaep(native.privateDecrypt),
});
