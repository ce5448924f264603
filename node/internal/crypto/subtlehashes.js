'use strict';

// The digests of crypto.subtle, and what is built on them: HMAC, HKDF and PBKDF2.

const { findAlgorithm } = require('./algorithms');
const { snapshot } = require('./bytes');
const { keyBytes } = require('./keys');
const native = require('./native');
const { job, later, refuse } = require('./subtleresults');

const BLOCK_BITS = { 'SHA-1': 512, 'SHA-256': 512, 'SHA-384': 1024, 'SHA-512': 1024 };

for (const name of [...Object.keys(BLOCK_BITS), 'SHA3-256', 'SHA3-384', 'SHA3-512']) {
  const known = findAlgorithm(name).name;
  exports[name] = { digest: (data) => later(native.sum(native.write(native.newHash(known), data))) };
}

const authenticate = ({ algorithm, object }, data) =>
  native.sum(native.write(native.newHmac(findAlgorithm(algorithm.hash.name).name, keyBytes(object)), data));

/** @type {import('./subtlealgorithms').Family} */
exports.HMAC = {
  usages: { secret: ['sign', 'verify'] },
  jwk: { kty: 'oct', use: 'sig', algs: ({ hash }) => (hash.name in BLOCK_BITS ? [`HS${hash.name.slice(4)}`] : []) },
  keyLength({ hash, length }, generating) {
    if (length === 0 && generating) refuse('HmacKeyGenParams.length cannot be 0', 'OperationError');
    if (length === 0) refuse('HmacImportParams.length cannot be 0', 'DataError');
    return length ?? BLOCK_BITS[hash.name] ?? refuse('Explicit algorithm length member is required', 'NotSupportedError');
  },
  describe({ name, hash, length }, { symmetricKeySize: size }) {
    if (length === 0) refuse('HmacImportParams.length cannot be 0', 'DataError');
    if (size === 0) refuse('Zero-length key is not supported', 'DataError');
    if (length !== undefined && Math.ceil(length / 8) !== size) refuse('Invalid key length', 'DataError');
    return { name, length: length ?? size * 8, hash };
  },
  sign: (_, key, data) => later(authenticate(key, data)),
  verify: (_, key, signature, data) => later(native.equal(authenticate(key, data), signature)),
};

/** @type {(derive: Function) => import('./subtlealgorithms').Family} */
const derivation = (derive) => ({
  usages: { secret: ['deriveKey', 'deriveBits'] },
  neverExtractable: true,
  keyLength: () => null,
  describe: ({ name }) => ({ name }),
  check({ iterations }, length) {
    if (iterations === 0) refuse('iterations cannot be zero', 'OperationError');
    if (length === null) refuse('length cannot be null', 'OperationError');
    if (length % 8) refuse('length must be a multiple of 8', 'OperationError');
  },
  deriveBits: (parameters, { object }, length) =>
    length === 0 ? new ArrayBuffer(0) : job((done) => derive(parameters, object, length / 8, done), snapshot),
});

exports.HKDF = derivation(({ hash, salt, info }, object, size, done) =>
  require('./derive').hkdf(hash.name, object, salt, info, size, done),
);
exports.PBKDF2 = derivation(({ hash, salt, iterations }, object, size, done) =>
  require('./derive').pbkdf2(keyBytes(object), salt, iterations, size, hash.name, done),
);
