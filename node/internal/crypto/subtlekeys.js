'use strict';

// Makes, imports and exports the keys of crypto.subtle, whatever their algorithm.

const { snapshot, toBuffer } = require('./bytes');
const { newCryptoKey } = require('./cryptokey');
const { createPrivateKey, createPublicKey, createSecretKey, isSealed, keyBytes } = require('./keys');
const native = require('./native');
const { familyOf } = require('./subtlealgorithms');
const { USAGES } = require('./subtleidl');
const { attempt, job, later, refuse, truncate } = require('./subtleresults');

/** @typedef {import('./cryptokey').Slots} Slots */

const JWK_MEMBERS = { oct: ['k'], RSA: ['n', 'e'], EC: ['crv', 'x', 'y'], OKP: ['crv', 'x'] };

const invalid = (message) => refuse(message, 'DataError');
const read = (type, key) =>
  attempt(() => (type === 'private' ? createPrivateKey : createPublicKey)(key), 'Invalid keyData', 'DataError');
const isRawSecret = (format, family) => format === 'raw-secret' || (format === 'raw' && !family.withoutPlainRaw);
const isRawPublic = (format, family) => Boolean(family.rawToJwk) && (format === 'raw' || format === 'raw-public');

function checkUsages({ name }, usages, allowed) {
  if (usages.every((usage) => allowed.includes(usage))) return;
  refuse(`Unsupported key usage for ${name} key`, 'SyntaxError');
}

// The bits past an HMAC key's length are zero.
const secretOf = (bytes, bits) =>
  createSecretKey(bits % 8 && Math.ceil(bits / 8) === bytes.byteLength ? truncate(snapshot(bytes), bits) : bytes);

/** @type {(parameters: Algorithm, extractable: boolean, usages: KeyUsage[]) => Promise<CryptoKey | CryptoKeyPair>} */
async function generateKey(parameters, extractable, usages) {
  const family = familyOf(parameters);
  const granted = (type) => usages.filter((usage) => family.usages[type].includes(usage));
  const make = (object) =>
    newCryptoKey(object, family.describe(parameters, object), extractable || object.type === 'public', granted(object.type));
  const plan = family.pairOptions?.(parameters) ?? family.keyLength(parameters, true);
  checkUsages(parameters, usages, Object.values(family.usages).flat());
  if (granted(family.pairOptions ? 'private' : 'secret').length === 0)
    refuse('Usages cannot be empty when creating a key.', 'SyntaxError');
  if (family.pairOptions) {
    const [publicKey, privateKey] = await job((done) => require('./keygen').generateKeyPair(...plan, done), Array.of);
    return { publicKey: make(publicKey), privateKey: make(privateKey) };
  }
  const bytes = new ArrayBuffer(Math.ceil(plan / 8));
  native.fill(bytes);
  return later(make(secretOf(bytes, plan)));
}

function checkImport(parameters, type, extractable, usages) {
  const family = familyOf(parameters);
  if (extractable && family.neverExtractable) refuse(`${parameters.name} keys are not extractable`, 'SyntaxError');
  checkUsages(parameters, usages, family.usages[type] ?? invalid('Invalid key type'));
}

function adopt(object, algorithm, extractable, usages) {
  if (usages.length === 0 && object.type !== 'public')
    refuse(`Usages cannot be empty when importing a ${object.type} key.`, 'SyntaxError');
  return newCryptoKey(object, algorithm, extractable, usages);
}

function checkJwk(jwk, { kty, use }, parameters, extractable, usages) {
  if (jwk.kty === undefined) invalid('Invalid keyData');
  if (jwk.kty !== kty) invalid('Invalid JWK "kty" Parameter');
  if (JWK_MEMBERS[kty].some((member) => jwk[member] === undefined)) invalid('Invalid keyData');
  if (usages.length > 0 && (jwk.use ?? use) !== use) invalid('Invalid JWK "use" Parameter');
  if (jwk.key_ops) {
    const known = jwk.key_ops.filter((operation) => USAGES.includes(operation));
    if (new Set(known).size < known.length) invalid('Duplicate key operation');
    if (usages.some((usage) => !known.includes(usage))) invalid('Key operations and usage mismatch');
  }
  if (extractable && jwk.ext === false) invalid('JWK "ext" Parameter and extractable mismatch');
  if (kty === 'EC' && jwk.crv !== parameters.namedCurve) invalid('JWK "crv" does not match the requested algorithm');
  if (kty === 'OKP' && jwk.crv !== parameters.name) invalid('JWK "crv" Parameter and algorithm name mismatch');
}

function typeToImport(format, data, family) {
  if (family.usages.secret) return isRawSecret(format, family) || (format === 'jwk' && family.jwk) ? 'secret' : undefined;
  if (format === 'pkcs8' || (format === 'jwk' && data.d !== undefined)) return 'private';
  return format === 'spki' || format === 'jwk' || isRawPublic(format, family) ? 'public' : undefined;
}

function readKey(type, format, data, parameters) {
  if (type === 'secret') return secretOf(format === 'jwk' ? toBuffer(data.k, 'base64url') : data, parameters.length);
  if (format === 'jwk') return read(type, { key: { ...data }, format });
  if (format === 'pkcs8' && !native.isPKCS8(data)) invalid('Invalid keyData'); // createPrivateKey takes PKCS #1 and SEC 1 too
  if (format === 'spki' || format === 'pkcs8') return read(type, { key: toBuffer(data), format: 'der', type: format });
  const key = attempt(() => familyOf(parameters).rawToJwk(parameters, toBuffer(data)), 'Invalid keyData', 'DataError');
  return read(type, { key, format: 'jwk' });
}

/** @type {(format: KeyFormat, data: JsonWebKey | BufferSource, parameters: Algorithm, extractable: boolean, usages: KeyUsage[]) => CryptoKey} */
function importKey(format, data, parameters, extractable, usages) {
  const family = familyOf(parameters);
  family.checkImport?.(parameters);
  const type =
    typeToImport(format, data, family) ??
    refuse(`Unable to import ${parameters.name} using ${format} format`, 'NotSupportedError');
  checkImport(parameters, type, extractable, usages);
  if (format === 'jwk') checkJwk(data, family.jwk, parameters, extractable, usages);
  const object = readKey(type, format, data, parameters);
  const algorithm = family.describe(parameters, object);
  const algs = format === 'jwk' && data.alg !== undefined ? family.jwk.algs(algorithm) : [];
  if (algs.length > 0 && !algs.includes(data.alg)) invalid('JWK "alg" does not match the requested algorithm');
  return adopt(object, algorithm, extractable, usages);
}

/** @type {(object: Slots['object'], parameters: Algorithm, extractable: boolean, usages: KeyUsage[]) => CryptoKey} */
function fromKeyObject(object, parameters, extractable, usages) {
  const family = familyOf(parameters);
  if (!family.usages[object.type]) refuse('Unrecognized algorithm name', 'NotSupportedError');
  if (extractable && isSealed(object)) refuse('A key that the host has sealed is not extractable', 'InvalidAccessError');
  checkImport(parameters, object.type, extractable, usages);
  const algorithm = family.describe(parameters, object);
  if (algorithm.length % 8 && isSealed(object)) invalid('Invalid key length');
  return adopt(algorithm.length % 8 ? secretOf(keyBytes(object), algorithm.length) : object, algorithm, extractable, usages);
}

/** @type {(format: KeyFormat, key: Slots) => ArrayBuffer | JsonWebKey} */
function exportKey(format, { type, extractable, algorithm, usages, object }) {
  const family = familyOf(algorithm);
  if (family.neverExtractable) refuse(`${algorithm.name} key export is not supported`, 'NotSupportedError');
  if (!extractable) refuse('key is not extractable', 'InvalidAccessError');
  if (format === 'jwk') {
    const [alg] = family.jwk.omitsAlg ? [] : family.jwk.algs(algorithm);
    return { key_ops: [...usages], ext: true, ...(alg && { alg }), ...object.export({ format }) };
  }
  if (type === 'secret' && isRawSecret(format, family)) return snapshot(object.export());
  if (type === 'public' && isRawPublic(format, family)) return snapshot(family.jwkToRaw(object.export({ format: 'jwk' })));
  if (type !== 'secret' && (format === 'spki' || format === 'pkcs8')) {
    const wanted = format === 'spki' ? 'public' : 'private';
    if (type !== wanted) refuse(`Key must be a ${wanted} key`, 'InvalidAccessError');
    return snapshot(object.export({ format: 'der', type: format }));
  }
  return refuse(`Unable to export ${algorithm.name} ${type} key using ${format} format`, 'NotSupportedError');
}

/** @type {(key: Slots, usages: KeyUsage[]) => CryptoKey} */
function getPublicKey({ type, algorithm, object }, usages) {
  if (type !== 'private') refuse('key must be a private key', type === 'secret' ? 'NotSupportedError' : 'InvalidAccessError');
  return fromKeyObject(read('public', object), algorithm, true, usages);
}

module.exports = { exportKey, fromKeyObject, generateKey, getPublicKey, importKey };
