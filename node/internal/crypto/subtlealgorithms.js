'use strict';

// The algorithms of crypto.subtle: the parameters of each operation, and the script that does it.

const { bigInteger, copied, dictionary, identifier, key, string, unsigned } = require('./subtleidl');
const { refuse } = require('./subtleresults');

/**
 * An algorithm's own part of the operations. The parameters are normalized, and the key is known to allow the operation.
 * @typedef {import('./cryptokey').Slots} Slots
 * @typedef {object} Family
 * @property {Partial<Record<KeyType, KeyUsage[]>>} usages
 * @property {{ kty: string, use: string, algs: (key: KeyAlgorithm) => string[], omitsAlg?: boolean }} [jwk] The first alg is exported.
 * @property {boolean} [neverExtractable]
 * @property {boolean} [withoutPlainRaw] Its format is "raw-secret" alone.
 * @property {(parameters: Algorithm) => void} [checkImport]
 * @property {(parameters: Algorithm, raw: Buffer) => JsonWebKey} [rawToJwk] For public keys that have a raw form.
 * @property {(jwk: JsonWebKey) => Buffer} [jwkToRaw]
 * @property {(parameters: Algorithm, object: Slots['object']) => KeyAlgorithm} describe Refuses a key that does not fit.
 * @property {(parameters: Algorithm) => number | null} [keyLength] In bits, for a secret.
 * @property {(parameters: Algorithm) => [string, object]} [pairOptions] The arguments of generateKeyPair.
 * @property {(parameters: Algorithm, length?: number | null) => void} [check] Refuses parameters that no key can serve.
 */

const PREFIX = 'Failed to normalize algorithm';
const SUBJECT = 'passed algorithm';
const LEFT_OUT =
  /^(AES-OCB|ARGON2(D|I|ID)|(CSHAKE|KMAC|KT|TURBOSHAKE)(128|256)|(ED|X)448|ML-DSA-(44|65|87)|ML-KEM-(512|768|1024))$/;

const [octet, short, long] = [8, 16, 32].map(unsigned);
const hash = (value, prefix, subject) => ({ name: normalize(identifier(value, prefix, subject), 'digest').name });
const named = dictionary('Algorithm', { name: string });
const none = () => ({ __proto__: null });

const rsaKeys = {
  exportKey: none,
  generateKey: dictionary('RsaHashedKeyGenParams', { modulusLength: long, publicExponent: bigInteger, hash }),
  importKey: dictionary('RsaHashedImportParams', { hash }),
};
const ecKeys = {
  exportKey: none,
  generateKey: dictionary('EcKeyGenParams', { namedCurve: string }),
  importKey: dictionary('EcKeyImportParams', { namedCurve: string }),
};
const aesKeys = {
  exportKey: none,
  generateKey: dictionary('AesKeyGenParams', { length: short }),
  importKey: none,
  keyLength: dictionary('AesDerivedKeyParams', { length: short }),
};
const plainKeys = { exportKey: none, generateKey: none, importKey: none };
const hmacImport = dictionary('HmacImportParams', { hash }, { length: long });
const aead = dictionary('AeadParams', { iv: copied }, { additionalData: copied, tagLength: octet });
const agreeing = { deriveBits: dictionary('EcdhKeyDeriveParams', { public: key }) };
const signing = (parameters) => ({ sign: parameters, verify: parameters });
const encrypting = (parameters) => ({ encrypt: parameters, decrypt: parameters });
const deriving = (deriveBits) => ({ importKey: none, keyLength: none, deriveBits });

const SCRIPTS = {
  './subtlersa': {
    'RSASSA-PKCS1-v1_5': { ...rsaKeys, ...signing(none) },
    'RSA-PSS': { ...rsaKeys, ...signing(dictionary('RsaPssParams', { saltLength: long })) },
    'RSA-OAEP': { ...rsaKeys, ...encrypting(dictionary('RsaOaepParams', {}, { label: copied })) },
  },
  './subtlecurves': {
    ECDSA: { ...ecKeys, ...signing(dictionary('EcdsaParams', { hash })) },
    ECDH: { ...ecKeys, ...agreeing },
    Ed25519: { ...plainKeys, ...signing(none) },
    X25519: { ...plainKeys, ...agreeing },
  },
  './subtleciphers': {
    'AES-CTR': { ...aesKeys, ...encrypting(dictionary('AesCtrParams', { counter: copied, length: octet })) },
    'AES-CBC': { ...aesKeys, ...encrypting(dictionary('AesCbcParams', { iv: copied })) },
    'AES-GCM': { ...aesKeys, ...encrypting(aead) },
    'AES-KW': { ...aesKeys, wrapKey: none, unwrapKey: none },
    'ChaCha20-Poly1305': { ...plainKeys, keyLength: none, ...encrypting(aead) },
  },
  './subtlehashes': {
    ...Object.fromEntries(
      'SHA-1 SHA-256 SHA-384 SHA-512 SHA3-256 SHA3-384 SHA3-512'.split(' ').map((name) => [name, { digest: none }]),
    ),
    HMAC: {
      generateKey: dictionary('HmacKeyGenParams', { hash }, { length: long }),
      importKey: hmacImport,
      exportKey: none,
      keyLength: hmacImport,
      ...signing(none),
    },
    HKDF: deriving(dictionary('HkdfParams', { hash, salt: copied, info: copied })),
    PBKDF2: deriving(dictionary('Pbkdf2Params', { hash, salt: copied, iterations: long })),
  },
};

// By the usual name, and by that in capitals.
const algorithms = new Map();
for (const [script, members] of Object.entries(SCRIPTS)) {
  for (const [name, operations] of Object.entries(members)) {
    const entry = { name, script, operations, family: undefined };
    algorithms.set(name, entry).set(name.toUpperCase(), entry);
  }
}

const capitals = (name) => name.replace(/[a-z]+/g, (letters) => letters.toUpperCase());

/**
 * Checks and copies the parameters of an operation. Wrapping falls back on encryption.
 * @type {(algorithm: AlgorithmIdentifier, operation: string, fallback?: string) => Algorithm}
 */
function normalize(algorithm, operation, fallback = operation) {
  const isName = typeof algorithm === 'string';
  const name = isName ? algorithm : named(algorithm, PREFIX, SUBJECT).name;
  const entry = algorithms.get(name) ?? algorithms.get(capitals(name));
  const convert = entry?.operations[operation] ?? entry?.operations[fallback];
  if (!convert) {
    const detail = LEFT_OUT.test(capitals(name)) ? `: ${name} is not supported` : '';
    refuse(`Unrecognized algorithm name${detail}`, 'NotSupportedError');
  }
  const parameters = convert(isName ? undefined : algorithm, PREFIX, SUBJECT);
  parameters.name = entry.name;
  return parameters;
}

/** @type {(algorithm: Algorithm) => Family} */
function familyOf({ name }) {
  const entry = algorithms.get(name);
  entry.family ??= require(entry.script)[name];
  return entry.family;
}

module.exports = { familyOf, normalize };
