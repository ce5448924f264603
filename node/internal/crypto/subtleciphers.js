'use strict';

// The symmetric ciphers of crypto.subtle.

const { Buffer } = require('../buffer');
const { snapshot, toBuffer } = require('./bytes');
const { Cipheriv, Decipheriv } = require('./cipher');
const { attempt, fail, later, refuse } = require('./subtleresults');

const BLOCK = 16;
const SHORTEST_NONCE = 12;
const WRAPPING = ['wrapKey', 'unwrapKey'];
const USAGES = { secret: ['encrypt', 'decrypt', ...WRAPPING] };
const KEY_WRAP_IV = Buffer.alloc(8, 0xa6); // RFC 3394, section 2.2.3.1

const join = (pieces) => snapshot(Buffer.concat(pieces));
const finish = (cipher, data) => [cipher.update(toBuffer(data)), cipher.final()];
const aesName = ({ algorithm }, mode) => `aes-${algorithm.length}-${mode}`;

/** @type {(mode: string, operations: object) => import('./subtlealgorithms').Family} */
const aes = (mode, operations) => ({
  usages: USAGES,
  jwk: { kty: 'oct', use: 'enc', algs: ({ length }) => [`A${length}${mode}`] },
  keyLength: ({ length }) =>
    [128, 192, 256].includes(length) ? length : refuse('AES key length must be 128, 192, or 256 bits', 'OperationError'),
  describe: ({ name }, { symmetricKeySize: size }) =>
    [16, 24, 32].includes(size) ? { name, length: size * 8 } : refuse('Invalid key length', 'DataError'),
  ...operations,
});

function bothWays(run) {
  const way = (Class) => (parameters, key, data) => later(join(attempt(() => run(Class, parameters, key, toBuffer(data)))));
  return { encrypt: way(Cipheriv), decrypt: way(Decipheriv) };
}

// Only the last `length` bits of the block count, so the message is split where they wrap to zero.
function runCounter(Class, { counter, length }, key, data) {
  const run = (block, part) => finish(new Class(aesName(key, 'ctr'), key.object, block), part);
  const period = 1n << BigInt(length);
  const blocks = BigInt(Math.ceil(data.length / BLOCK));
  if (blocks > period) fail();
  const first = BigInt(`0x${toBuffer(counter).toString('hex')}`);
  const left = period - (first % period);
  if (blocks <= left) return run(counter, data);
  const wrapped = Buffer.from((first - (first % period)).toString(16).padStart(2 * BLOCK, '0'), 'hex');
  const split = Number(left) * BLOCK;
  return [...run(counter, data.subarray(0, split)), ...run(wrapped, data.subarray(split))];
}

const authenticated = (nameOf, tagLengths) => ({
  check({ name, tagLength = 128 }) {
    if (!tagLengths.includes(tagLength)) refuse(`${tagLength} is not a valid ${name} tag length`, 'OperationError');
  },
  ...bothWays((Class, { iv, additionalData, tagLength = 128 }, key, data) => {
    const authTagLength = tagLength / 8;
    if (iv.byteLength < SHORTEST_NONCE) fail();
    const cipher = new Class(nameOf(key), key.object, iv, { authTagLength });
    if (additionalData) cipher.setAAD(toBuffer(additionalData));
    if (Class === Cipheriv) return [...finish(cipher, data), cipher.getAuthTag()];
    if (data.length < authTagLength) fail();
    cipher.setAuthTag(data.subarray(-authTagLength));
    return finish(cipher, data.subarray(0, -authTagLength));
  }),
});

exports['AES-CTR'] = aes('CTR', {
  check({ counter, length }) {
    if (counter.byteLength !== BLOCK) refuse('algorithm.counter must contain exactly 16 bytes', 'OperationError');
    if (length === 0 || length > 128) refuse('AES-CTR algorithm.length must be between 1 and 128', 'OperationError');
  },
  ...bothWays(runCounter),
});

exports['AES-CBC'] = aes('CBC', {
  check({ iv }) {
    if (iv.byteLength !== BLOCK) refuse('algorithm.iv must contain exactly 16 bytes', 'OperationError');
  },
  ...bothWays((Class, { iv }, key, data) => finish(new Class(aesName(key, 'cbc'), key.object, iv), data)),
});

exports['AES-GCM'] = aes(
  'GCM',
  authenticated((key) => aesName(key, 'gcm'), [32, 64, 96, 104, 112, 120, 128]),
);

exports['AES-KW'] = aes('KW', {
  usages: { secret: WRAPPING },
  ...bothWays((Class, _, { algorithm, object }, data) =>
    data.length === 0 ? fail() : finish(new Class(`id-aes${algorithm.length}-wrap`, object, KEY_WRAP_IV), data),
  ),
});

/** @type {import('./subtlealgorithms').Family} */
exports['ChaCha20-Poly1305'] = {
  usages: USAGES,
  jwk: { kty: 'oct', use: 'enc', algs: () => ['C20P'] },
  withoutPlainRaw: true,
  keyLength: () => 256,
  describe: ({ name }, object) => (object.symmetricKeySize === 32 ? { name } : refuse('Invalid key length', 'DataError')),
  ...authenticated(() => 'chacha20-poly1305', [128]),
};
