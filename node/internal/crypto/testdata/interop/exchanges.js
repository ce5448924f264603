// What one runtime makes and the other accepts. Both work from the maker's key pairs.
const { deepStrictEqual: same } = require('node:assert');
const crypto = require('node:crypto');

const { constants, subtle } = crypto;
const message = Buffer.from('thirty-two bytes to be exchanged');
const other = Buffer.from('another message');
const pack = (bytes) => Buffer.from(bytes).toString('base64');
const unpack = (text) => Buffer.from(text, 'base64');
const filled = (size) => Buffer.from(Array.from({ length: size }, (_, i) => i * 7 + 1));

const CURVES = { 'P-256': 'prime256v1', 'P-384': 'secp384r1', 'P-521': 'secp521r1' };
const PAIRS = {
  rsa: ['rsa', { modulusLength: 2048 }],
  'rsa-pss': ['rsa-pss', { modulusLength: 2048 }],
  'rsa-pss restricted': ['rsa-pss', { modulusLength: 2048, hashAlgorithm: 'sha384', saltLength: 24 }],
  ...Object.fromEntries(Object.keys(CURVES).map((namedCurve) => [namedCurve, ['ec', { namedCurve }]])),
  ed25519: ['ed25519'],
  x25519: ['x25519'],
};
const HASHES = 'md5 ripemd160 sha1 sha224 sha256 sha384 sha512 sha512-224 sha512-256 sha3-224 sha3-256 sha3-384 sha3-512'.split(' ');

/** @type {Map<string, { make(pairs: object): unknown, accept(made: unknown, pairs: object): unknown }>} */
const exchanges = new Map();
const define = (name, make, accept) => exchanges.set(JSON.stringify(name), { make, accept });
/** For what has one right value. */
const agreed = (name, make) => define(name, make, async (made, pairs) => same(made, await make(pairs)));

for (const [pair, [kind]] of Object.entries(PAIRS)) {
  const forms = { privateKey: ['pkcs8'], publicKey: ['spki'] };
  if (kind === 'rsa') for (const types of Object.values(forms)) types.push('pkcs1');
  if (kind === 'ec') forms.privateKey.push('sec1');
  for (const [half, types] of Object.entries(forms)) {
    const all = types.flatMap((type) => ['pem', 'der'].map((format) => ({ type, format })));
    if (kind !== 'rsa-pss') all.push({ format: 'jwk' });
    const locked = all.filter(({ type, format }) => half === 'privateKey' && (type === 'pkcs8' || format === 'pem'));
    for (const cipher of ['aes-128-cbc', 'aes-256-cbc', 'des-ede3-cbc']) {
      all.push(...locked.map((form) => ({ ...form, cipher, passphrase: 'pass phrase' })));
    }
    for (const form of all) {
      const write = (pairs) => (form.format === 'der' ? pack(pairs[pair][half].export(form)) : pairs[pair][half].export(form));
      define(['key', pair, half, form], write, (key, pairs) => {
        const read = half === 'privateKey' ? crypto.createPrivateKey : crypto.createPublicKey;
        same(read({ ...form, key: form.format === 'der' ? unpack(key) : key }).equals(pairs[pair][half]), true);
        if (!form.cipher) same(key, write(pairs));
      });
    }
  }
}

function signature(pair, hash, options = {}) {
  define(
    ['signature', pair, hash, options],
    (pairs) => pack(crypto.sign(hash, message, { key: pairs[pair].privateKey, ...options })),
    (made, pairs) => {
      const key = { key: pairs[pair].publicKey, ...options };
      same([crypto.verify(hash, message, key, unpack(made)), crypto.verify(hash, other, key, unpack(made))], [true, false]);
      if (hash) same(crypto.createVerify(hash).update(message).verify(key, made, 'base64'), true);
    },
  );
}
for (const hash of [null, ...HASHES]) {
  signature('rsa', hash);
  signature('rsa-pss', hash);
  for (const curve in CURVES) for (const dsaEncoding of ['der', 'ieee-p1363']) signature(curve, hash, { dsaEncoding });
}
for (const saltLength of [undefined, -1, -2, -3, -4, 1, 20]) signature('rsa', 'sha256', { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength });
for (const hash of [null, 'sha384']) signature('rsa-pss restricted', hash);
for (const context of [undefined, Buffer.alloc(0), other]) signature('ed25519', null, { context });

function encryption(encrypt, decrypt, options) {
  define(
    [encrypt, options],
    ({ rsa }) => pack(crypto[encrypt]({ key: rsa.privateKey, ...options }, message)),
    (made, { rsa }) => same(crypto[decrypt]({ key: rsa.privateKey, ...options }, unpack(made)), message),
  );
}
for (const oaepHash of [undefined, ...HASHES]) {
  for (const more of [{}, { oaepLabel: other }, { mgf1Hash: 'sha1' }]) encryption('publicEncrypt', 'privateDecrypt', { oaepHash, ...more });
}
encryption('privateEncrypt', 'publicDecrypt', {});

for (const pair of [...Object.keys(CURVES), 'x25519']) {
  define(
    ['diffieHellman', pair],
    (pairs) => {
      const { privateKey, publicKey } = crypto.generateKeyPairSync(...PAIRS[pair]);
      return [publicKey.export({ format: 'jwk' }), pack(crypto.diffieHellman({ privateKey, publicKey: pairs[pair].publicKey }))];
    },
    ([key, secret], pairs) => {
      const publicKey = crypto.createPublicKey({ key, format: 'jwk' });
      same(pack(crypto.diffieHellman({ privateKey: pairs[pair].privateKey, publicKey })), secret);
    },
  );
}
for (const curve of Object.values(CURVES)) {
  for (const form of ['compressed', 'uncompressed', 'hybrid']) {
    const fixed = () => crypto.createECDH(curve).setPrivateKey(message);
    define(
      ['ECDH', curve, form],
      () => {
        const own = crypto.createECDH(curve);
        return [own.generateKeys('hex', form), own.computeSecret(fixed().getPublicKey(), null, 'hex')];
      },
      ([point, secret]) => same([crypto.ECDH.convertKey(point, curve, 'hex', 'hex', form), fixed().computeSecret(point, 'hex', 'hex')], [point, secret]),
    );
  }
}

/** Takes the names of cjs, which has fewer than Node. */
function defineCiphers(names) {
  for (const name of names) {
    const authenticated = /gcm|ccm|poly1305/.test(name);
    const start = (create) => {
      const { keyLength, ivLength = 0 } = crypto.getCipherInfo(name);
      return create(name, filled(keyLength), filled(ivLength), authenticated ? { authTagLength: 16 } : {});
    };
    const run = (cipher, input) => {
      if (authenticated) cipher.setAAD(other, { plaintextLength: message.length });
      return Buffer.concat([cipher.update(input), cipher.final()]);
    };
    define(
      ['cipher', name],
      () => {
        const cipher = start(crypto.createCipheriv);
        return [pack(run(cipher, message)), authenticated && pack(cipher.getAuthTag())];
      },
      ([sealed, tag]) => {
        const decipher = start(crypto.createDecipheriv);
        if (tag) decipher.setAuthTag(unpack(tag));
        same(run(decipher, unpack(sealed)), message);
      },
    );
  }
}

define(['prime'], () => String(crypto.generatePrimeSync(256, { bigint: true })), (made) => same(crypto.checkPrimeSync(BigInt(made)), true));

const WEB_PAIRS = [
  ...['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512'].flatMap((hash) => [
    ['rsa', { name: 'RSASSA-PKCS1-v1_5', hash }, 'sign', 'verify'],
    ['rsa', { name: 'RSA-PSS', hash, saltLength: 32 }, 'sign', 'verify'],
    ['rsa', { name: 'RSA-OAEP', hash, label: other }, 'decrypt', 'encrypt'],
    ...Object.keys(CURVES).map((namedCurve) => [namedCurve, { name: 'ECDSA', namedCurve, hash }, 'sign', 'verify']),
  ]),
  ...Object.keys(CURVES).map((namedCurve) => [namedCurve, { name: 'ECDH', namedCurve }, 'deriveBits']),
  ['ed25519', { name: 'Ed25519' }, 'sign', 'verify'],
  ['x25519', { name: 'X25519' }, 'deriveBits'],
];
for (const [pair, algorithm, privateUse, publicUse] of WEB_PAIRS) {
  const take = (key, type, use) => subtle.importKey(type, key.export({ type, format: 'der' }), algorithm, true, use ? [use] : []);
  const own = (pairs) => take(pairs[pair].privateKey, 'pkcs8', privateUse);
  const shown = (pairs) => take(pairs[pair].publicKey, 'spki', publicUse);
  for (const [format, key] of [['pkcs8', own], ['spki', shown], ...(pair === 'rsa' ? [] : [['raw', shown]])]) {
    agreed(['subtle key', algorithm, format], async (pairs) => pack(await subtle.exportKey(format, await key(pairs))));
  }
  agreed(['subtle key', algorithm, 'jwk'], async (pairs) => [await subtle.exportKey('jwk', await own(pairs)), await subtle.exportKey('jwk', await shown(pairs))]);
  if (privateUse === 'sign') {
    define(
      ['subtle', algorithm],
      async (pairs) => pack(await subtle.sign(algorithm, await own(pairs), message)),
      async (made, pairs) => same(await subtle.verify(algorithm, await shown(pairs), unpack(made), message), true),
    );
  } else if (privateUse === 'decrypt') {
    define(
      ['subtle', algorithm],
      async (pairs) => pack(await subtle.encrypt(algorithm, await shown(pairs), message)),
      async (made, pairs) => same(pack(await subtle.decrypt(algorithm, await own(pairs), unpack(made))), pack(message)),
    );
  } else {
    agreed(['subtle', algorithm], async (pairs) => pack(await subtle.deriveBits({ ...algorithm, public: await shown(pairs) }, await own(pairs), 256)));
  }
}
for (const size of [16, 24, 32]) {
  const secret = (algorithm, ...uses) => subtle.importKey('raw', filled(size), algorithm, true, uses);
  for (const algorithm of [
    { name: 'AES-CBC', iv: filled(16) },
    { name: 'AES-CTR', counter: Buffer.alloc(16, 255), length: 8 },
    { name: 'AES-GCM', iv: filled(12), additionalData: other, tagLength: 96 },
  ]) {
    define(
      ['subtle', algorithm.name, size],
      async () => pack(await subtle.encrypt(algorithm, await secret(algorithm, 'encrypt'), message)),
      async (made) => same(pack(await subtle.decrypt(algorithm, await secret(algorithm, 'decrypt'), unpack(made))), pack(message)),
    );
  }
  agreed(['subtle', 'AES-KW', size], async () => pack(await subtle.wrapKey('raw', await secret('AES-GCM', 'encrypt'), await secret('AES-KW', 'wrapKey'), 'AES-KW')));
  agreed(['subtle', 'HMAC', size], async () => pack(await subtle.sign('HMAC', await secret({ name: 'HMAC', hash: 'SHA-384' }, 'sign'), message)));
}
for (const name of ['HKDF', 'PBKDF2']) {
  agreed(['subtle', name], async () => {
    const key = await subtle.importKey('raw', message, name, false, ['deriveBits']);
    return pack(await subtle.deriveBits({ name, hash: 'SHA-256', salt: other, info: other, iterations: 10 }, key, 384));
  });
}

module.exports = { PAIRS, defineCiphers, exchanges };
