'use strict';

// The algorithms of crypto.subtle on elliptic curves.

const { Buffer } = require('../buffer');
const { snapshot, toBuffer } = require('./bytes');
const { handleOf } = require('./keys');
const native = require('./native');
const { hashNamed, schemeOf } = require('./sign');
const { job, refuse, truncate } = require('./subtleresults');

const CURVES = new Map([
  ['P-256', { known: 'prime256v1', alg: 'ES256' }],
  ['P-384', { known: 'secp384r1', alg: 'ES384' }],
  ['P-521', { known: 'secp521r1', alg: 'ES512' }],
]);
const UNCOMPRESSED = 4;

const curveOf = ({ namedCurve }) => CURVES.get(namedCurve) ?? refuse('Unrecognized namedCurve', 'NotSupportedError');
const decode = (text) => toBuffer(text, 'base64url');

const nistKeys = {
  checkImport: curveOf,
  pairOptions: (parameters) => ['ec', { namedCurve: curveOf(parameters).known }],
  describe(parameters, object) {
    if (object.asymmetricKeyType !== 'ec') refuse('Invalid key type', 'DataError');
    if (object.asymmetricKeyDetails.namedCurve !== curveOf(parameters).known) refuse('Named curve mismatch', 'DataError');
    return { name: parameters.name, namedCurve: parameters.namedCurve };
  },
  rawToJwk(parameters, raw) {
    const point = require('./ecdh').ECDH.convertKey(raw, curveOf(parameters).known);
    const middle = (point.length + 1) / 2;
    return {
      kty: 'EC',
      crv: parameters.namedCurve,
      x: point.toString('base64url', 1, middle),
      y: point.toString('base64url', middle),
    };
  },
  jwkToRaw: ({ x, y }) => Buffer.concat([Buffer.of(UNCOMPRESSED), decode(x), decode(y)]),
};

const keys25519 = {
  pairOptions: ({ name }) => [name.toLowerCase(), {}],
  describe: ({ name }, object) =>
    object.asymmetricKeyType === name.toLowerCase() ? { name } : refuse('Invalid key type', 'DataError'),
  rawToJwk: ({ name }, raw) => ({ kty: 'OKP', crv: name, x: raw.toString('base64url') }),
  jwkToRaw: ({ x }) => decode(x),
};

const schemes = new Map();

/** @type {(hash?: Algorithm) => import('./sign').Scheme} */
function schemeFor(hash) {
  const name = hash?.name;
  if (!schemes.has(name)) schemes.set(name, schemeOf({ dsaEncoding: 'ieee-p1363' }, name ? hashNamed(name) : '', false));
  return schemes.get(name);
}

// Tokens are signed often, so this goes straight to the bindings: the arguments are checked already.
const signing = {
  usages: { public: ['verify'], private: ['sign'] },
  sign: ({ hash }, { object }, data) => job((done) => native.sign(handleOf(object), schemeFor(hash), data, done)),
  verify: ({ hash }, { object }, signature, data) =>
    job((done) => native.verify(handleOf(object), schemeFor(hash), data, signature, done)),
};

const agreeing = {
  usages: { public: [], private: ['deriveKey', 'deriveBits'] },
  check({ name, public: peer }) {
    if (peer.type !== 'public') refuse('algorithm.public must be a public key', 'InvalidAccessError');
    if (peer.algorithm.name !== name) refuse('key algorithm mismatch', 'InvalidAccessError');
  },
  async deriveBits({ public: peer }, { algorithm, object }, length) {
    if (peer.algorithm.namedCurve !== algorithm.namedCurve) refuse('Named curve mismatch', 'InvalidAccessError');
    const secret = await job(
      (done) => require('./ecdh').diffieHellman({ privateKey: object, publicKey: peer.object }, done),
      snapshot,
    );
    if (length === null) return secret;
    if (length > secret.byteLength * 8) refuse('derived bit length is too small', 'OperationError');
    return truncate(secret, length);
  },
};

/** @type {Record<string, import('./subtlealgorithms').Family>} */
module.exports = {
  ECDSA: { ...nistKeys, ...signing, jwk: { kty: 'EC', use: 'sig', algs: (key) => [curveOf(key).alg], omitsAlg: true } },
  ECDH: { ...nistKeys, ...agreeing, jwk: { kty: 'EC', use: 'enc', algs: () => [] } },
  Ed25519: { ...keys25519, ...signing, jwk: { kty: 'OKP', use: 'sig', algs: () => ['Ed25519', 'EdDSA'] } },
  X25519: { ...keys25519, ...agreeing, jwk: { kty: 'OKP', use: 'enc', algs: () => [] } },
};
