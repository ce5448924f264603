'use strict';

const { coded } = require('../errors');
const { checkString } = require('../errors/check');

/** @typedef {{ name: string, size: number, extendable: boolean, forKeys: boolean }} Algorithm */

// The size in bytes, the name that the bindings know, and OpenSSL's other names.
const TABLE = `64 blake2b512 blake2b-512
32 blake2s256 blake2s-256
32 keccak-256
64 keccak-512
16 md5 RSA-MD5 md5WithRSAEncryption ssl3-md5
20 ripemd160 RSA-RIPEMD160 ripemd ripemd-160 ripemd160WithRSA rmd160
20 sha1 RSA-SHA1 RSA-SHA1-2 sha-1 sha1WithRSAEncryption ssl3-sha1
28 sha224 RSA-SHA224 sha-224 sha2-224 sha224WithRSAEncryption
32 sha256 RSA-SHA256 sha-256 sha2-256 sha256WithRSAEncryption
48 sha384 RSA-SHA384 sha-384 sha2-384 sha384WithRSAEncryption
64 sha512 RSA-SHA512 sha-512 sha2-512 sha512WithRSAEncryption
28 sha512-224 RSA-SHA512/224 sha-512/224 sha2-512/224 sha512-224WithRSAEncryption
32 sha512-256 RSA-SHA512/256 sha-512/256 sha2-512/256 sha512-256WithRSAEncryption
28 sha3-224 RSA-SHA3-224 id-rsassa-pkcs1-v1_5-with-sha3-224
32 sha3-256 RSA-SHA3-256 id-rsassa-pkcs1-v1_5-with-sha3-256
48 sha3-384 RSA-SHA3-384 id-rsassa-pkcs1-v1_5-with-sha3-384
64 sha3-512 RSA-SHA3-512 id-rsassa-pkcs1-v1_5-with-sha3-512
16 shake128 shake-128
32 shake256 shake-256`;

const rows = TABLE.split('\n').map((row) => row.split(' '));
const byName = new Map();
for (const [size, ...names] of rows) {
  const extendable = names[0].startsWith('shake');
  // Go's signatures and OAEP take only a digest that has a crypto.Hash.
  const algorithm = { name: names[0], size: Number(size), extendable, forKeys: !extendable && !names[0].startsWith('keccak') };
  for (const name of names) byName.set(name.toLowerCase(), algorithm);
}

/** @type {(name: string) => Algorithm | undefined} */
exports.findAlgorithm = (name) => byName.get(name.toLowerCase());

/**
 * Names an unknown cipher, digest or curve on an error whose message, being Node's, does not.
 * @type {(algorithm: string, error: Error) => Error}
 */
exports.naming = (algorithm, error) => Object.assign(error, { algorithm });

/**
 * Finds an algorithm that HMAC can be built on.
 * @type {(name: unknown, argument: string) => Algorithm}
 */
exports.checkDigest = (name, argument) => {
  const algorithm = exports.findAlgorithm(checkString(name, argument));
  if (!algorithm || algorithm.extendable) throw coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  return algorithm;
};

/** @type {() => string[]} */
exports.getHashes = () => rows.flatMap((row) => row.slice(1)).sort();
