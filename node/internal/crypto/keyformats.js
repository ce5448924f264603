'use strict';

// Node's options for reading and writing asymmetric keys.

const { coded, invalidArgValue } = require('../errors');
const { checkObject, checkOneOf, checkString } = require('../errors/check');
const { naming } = require('./algorithms');
const { checkBytes, isBinary, snapshot, toBuffer } = require('./bytes');
const { checkCurve, refuseLeftOutType } = require('./keykinds');
const native = require('./native');

/** @typedef {import('./keys').Handle} Handle */

const TYPES = { public: ['spki', 'pkcs1'], private: ['pkcs8', 'pkcs1', 'sec1'] };
const RAW_FORMATS = { public: ['raw-public'], private: ['raw-private', 'raw-seed'] };

const incompatible = (problem) => coded(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${problem}`);
const isData = (value) => typeof value === 'string' || isBinary(value);

function checkRaw(format, algorithm) {
  if (format === 'raw-seed' || algorithm.startsWith('rsa')) throw incompatible('is incompatible with the key type');
}

function readRaw({ key, format, asymmetricKeyType: type, namedCurve }) {
  refuseLeftOutType(checkString(type, 'key.asymmetricKeyType'));
  if (!['rsa', 'rsa-pss', 'ec', 'ed25519', 'x25519'].includes(type)) {
    throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', `Invalid asymmetricKeyType: ${type}`);
  }
  checkRaw(format, type);
  const algorithm = type === 'ec' ? checkCurve(checkString(namedCurve, 'key.namedCurve')) : type;
  return native.parseRawKey(algorithm, key, format !== 'raw-public');
}

/** @type {(options: { key: unknown, format?: string, type?: string }, wanted: 'public' | 'private') => Handle} */
exports.read = (options, wanted) => {
  const { key, format = 'pem', type, encoding, passphrase } = options;
  const allows = (table, value) => table[wanted].includes(value) || table.private.includes(value);
  if (format === 'jwk') return require('./keyjwk').read(checkObject(key, 'key.key'), wanted);
  const data = checkBytes(key, 'key.key', encoding);
  if (allows(RAW_FORMATS, format)) return readRaw({ ...options, key: data });
  if (format !== 'pem' && format !== 'der') throw invalidArgValue('key.format', format);
  if ((format === 'der' || type !== undefined) && !allows(TYPES, type)) throw invalidArgValue('key.type', type);
  if (passphrase !== undefined && !isData(passphrase)) throw invalidArgValue('key.passphrase', passphrase);
  const secret = passphrase === undefined ? undefined : checkBytes(passphrase, 'key.passphrase', encoding);
  return native.parseKey(data, wanted === 'private', format, type, '', secret);
};

function rawWriter({ format, type = 'uncompressed' }, name, algorithm) {
  checkRaw(format, algorithm);
  const isPoint = algorithm === 'ec' && format === 'raw-public';
  const compresses = isPoint && checkOneOf(type, `${name}.type`, ['compressed', 'uncompressed']) === 'compressed';
  return (handle) => {
    const raw = toBuffer(native.rawKey(handle));
    if (!compresses) return raw;
    raw[0] = 2 + (raw.at(-1) & 1);
    return toBuffer(snapshot(raw.subarray(0, (raw.length + 1) / 2)));
  };
}

/** Returns the cipher and the passphrase. */
function checkEncryption({ format, type, cipher, passphrase, encoding }, name) {
  if (cipher === undefined || cipher === null) {
    if (passphrase === undefined) return [''];
    throw invalidArgValue(`${name}.cipher`, cipher, 'is required when a passphrase is specified');
  }
  if (typeof cipher !== 'string') throw invalidArgValue(`${name}.cipher`, cipher);
  if (format === 'der' && type !== 'pkcs8') throw incompatible(`${type} does not support encryption.`);
  if (!isData(passphrase)) throw invalidArgValue(`${name}.passphrase`, passphrase);
  if (!native.encryptsKeys(cipher)) {
    if (!require('./ciphers').findCipher(cipher))
      throw naming(cipher, coded(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher'));
    throw coded(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', `Unknown cipher for a key: ${cipher}. Use AES in CBC mode, or des-ede3-cbc.`);
  }
  return [cipher, snapshot(checkBytes(passphrase, `${name}.passphrase`, encoding))];
}

/**
 * Checks the options now, for a key that may be made later.
 * @type {(options: object, name: string, half: 'public' | 'private', algorithm: string) => (handle: Handle) => string | Buffer | JsonWebKey}
 */
exports.writer = (options, name, half, algorithm) => {
  const { format, type } = options;
  if (format === 'jwk' || RAW_FORMATS[half].includes(format)) {
    if (half === 'private' && (options.passphrase ?? options.cipher ?? null) !== null) {
      throw incompatible(`${format} does not support encryption.`);
    }
    return format === 'jwk' ? require('./keyjwk').write : rawWriter(options, name, algorithm);
  }
  if (format !== 'pem' && format !== 'der') throw invalidArgValue(`${name}.format`, format);
  if (type === 'pkcs1' && algorithm !== 'rsa') throw incompatible('pkcs1 can only be used for RSA keys.');
  if (!TYPES[half].includes(type)) throw invalidArgValue(`${name}.type`, type);
  if (type === 'sec1' && algorithm !== 'ec') throw incompatible('sec1 can only be used for EC keys.');
  const encryption = half === 'private' ? checkEncryption(options, name) : [''];
  return (handle) => {
    const bytes = toBuffer(native.marshalKey(handle, format, type, ...encryption));
    return format === 'pem' ? bytes.toString() : bytes;
  };
};
