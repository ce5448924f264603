'use strict';

const { coded, invalidArgValue } = require('../errors');
const { checkString } = require('../errors/check');
const { naming } = require('./algorithms');
const { checkBytes, checkData, isBinary, toBuffer } = require('./bytes');
const { findCipher, takesIV } = require('./ciphers');
const { keyBytes, keyObjectFor } = require('./keys');
const { copyOf, invalidState, invalidTag, sessionClass } = require('./modes');
const { STATE, defineTransform } = require('./streaming');

// A session holds the key and the plaintext, so it is kept where inspect cannot reach.
const sessions = new WeakMap();
const sessionOf = (stream) => sessions.get(stream[STATE]);

function attach(stream, session) {
  stream[STATE] = { options: session.options };
  sessions.set(stream[STATE], session);
  return stream;
}

function startSession(name, keyInput, ivInput, options, decrypting) {
  checkString(name, 'cipher');
  const secret = keyBytes(keyInput, options?.encoding);
  // A key that the host sealed comes as a handle.
  const key = typeof secret === 'string' || isBinary(secret) ? copyOf(secret) : secret;
  const iv = copyOf(ivInput === null ? '' : checkBytes(ivInput, 'iv'));
  const tagLength = options?.authTagLength ?? undefined;
  if (tagLength !== undefined && tagLength !== tagLength >>> 0) throw invalidArgValue('options.authTagLength', tagLength);
  const cipher = findCipher(name);
  if (!cipher) throw naming(name, coded(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher'));
  if (!takesIV(cipher, iv.length)) throw coded(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
  const keyLength = isBinary(key) ? key.length : (keyObjectFor(keyInput) ?? keyInput).symmetricKeySize;
  if (keyLength !== cipher.keyLength) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return new (sessionClass(cipher))({ name, cipher, key, iv, options, decrypting, tagLength });
}

const common = {
  update(data, inputEncoding, outputEncoding) {
    return sessionOf(this).present(sessionOf(this).feed(toBuffer(checkData(data, inputEncoding))), outputEncoding);
  },
  final(outputEncoding) {
    return sessionOf(this).present(sessionOf(this).finish(), outputEncoding);
  },
  setAutoPadding(padded) {
    if (sessionOf(this).finished) throw invalidState('setAutoPadding');
    sessionOf(this).padded = Boolean(padded);
    return this;
  },
  setAAD(data, options) {
    const associated = copyOf(checkBytes(data, 'aadbuf', options?.encoding));
    if (!sessionOf(this).associate || sessionOf(this).finished || sessionOf(this).fed) throw invalidState('setAAD');
    sessionOf(this).associate(associated, options?.plaintextLength);
    return this;
  },
  _transform(chunk, encoding, done) {
    done(null, this.update(chunk, encoding));
  },
  _flush(done) {
    try {
      this.push(this.final());
    } catch (error) {
      return done(error);
    }
    done();
  },
};

/** Takes the arguments of Node's createCipheriv. */
function Cipheriv(name, key, iv, options) {
  const stream = this instanceof Cipheriv ? this : Object.create(Cipheriv.prototype);
  return attach(stream, startSession(name, key, iv, options, false));
}

defineTransform(Cipheriv, {
  ...common,
  getAuthTag() {
    if (!sessionOf(this).tag) throw invalidState('getAuthTag');
    return copyOf(sessionOf(this).tag);
  },
});

/** Takes the arguments of Node's createDecipheriv. */
function Decipheriv(name, key, iv, options) {
  const stream = this instanceof Decipheriv ? this : Object.create(Decipheriv.prototype);
  return attach(stream, startSession(name, key, iv, options, true));
}

defineTransform(Decipheriv, {
  ...common,
  setAuthTag(bytes, encoding) {
    const session = sessionOf(this);
    const tag = copyOf(checkBytes(bytes, 'buffer', encoding));
    if (!session.associate || session.finished || session.tag) throw invalidState('setAuthTag');
    if (tag.length !== session.tagLength) throw invalidTag(tag.length);
    session.tag = tag;
    return this;
  },
});

module.exports = { Cipheriv, Decipheriv };
