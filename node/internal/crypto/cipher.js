'use strict';

const { Buffer } = require('../buffer');
const { coded, invalidArgValue } = require('../errors');
const { checkString } = require('../errors/check');
const { checkBytes, checkData, toBuffer } = require('./bytes');
const { keyBytes } = require('./keys');
const native = require('./native');
const { STATE, defineTransform } = require('./streaming');

const BLOCK = 16;
const TAG_LENGTHS = [4, 8, 12, 13, 14, 15, 16];

/** @type {() => string[]} */
const getCiphers = () =>
  [128, 192, 256].flatMap((bits) => [`aes-${bits}-cbc`, `aes-${bits}-ctr`, `aes-${bits}-gcm`, `aes${bits}`]).sort();

const copyOf = (bytes, encoding) => Buffer.from(toBuffer(bytes, encoding));
const invalidState = (operation) => coded(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${operation}`);
const invalidTag = (length) => coded(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', `Invalid authentication tag length: ${length}`);

// The state of one message. CBC holds back what does not fill a block, and GCM keeps the plaintext for the tag.
class Session {
  held = Buffer.alloc(0);
  plaintext = [];
  associated = [];
  padded = true;

  constructor(name, key, iv, options, decrypting) {
    checkString(name, 'cipher');
    this.key = copyOf(keyBytes(key, options?.encoding));
    this.iv = copyOf(iv === null ? '' : checkBytes(iv, 'iv'));
    if (!getCiphers().includes(name.toLowerCase())) throw coded(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
    const [, bits, mode = 'cbc'] = /(\d+)(?:-(\w+))?/.exec(name.toLowerCase());
    Object.assign(this, { mode, options, decrypting, tagLength: options?.authTagLength ?? BLOCK });
    if (mode === 'gcm' ? this.iv.length === 0 : this.iv.length !== BLOCK) {
      throw coded(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    }
    if (mode === 'gcm' && !TAG_LENGTHS.includes(this.tagLength)) throw invalidTag(this.tagLength);
    if (this.key.length * 8 !== Number(bits)) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    this.handle = native.newCrypter(this.key, this.iv, mode, decrypting);
  }

  #crypt(input) {
    return toBuffer(native.crypt(this.handle, input));
  }

  update(input) {
    if (this.finished) throw new Error('Trying to add data in unsupported state');
    if (this.mode === 'cbc') {
      const whole = Buffer.concat([this.held, input]);
      const mayBePadding = this.decrypting && this.padded && whole.length > 0;
      const ready = whole.length - (whole.length % BLOCK || (mayBePadding ? BLOCK : 0));
      this.held = whole.subarray(ready);
      return this.#crypt(whole.subarray(0, ready));
    }
    const output = this.#crypt(input);
    if (this.mode === 'gcm') this.plaintext.push(copyOf(this.decrypting ? output : input));
    return output;
  }

  finish() {
    if (this.finished) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.finished = true;
    if (this.mode === 'gcm') this.#authenticate();
    return this.mode === 'cbc' ? this.#lastBlock() : Buffer.alloc(0);
  }

  #authenticate() {
    const plaintext = Buffer.concat(this.plaintext.splice(0));
    const whole = native.gcmTag(this.key, this.iv, plaintext, Buffer.concat(this.associated), this.handle);
    const tag = toBuffer(whole.slice(0, this.tagLength));
    if (!this.decrypting) this.tag = tag;
    else if (!this.tag || !native.equal(this.tag, tag)) throw new Error('Unsupported state or unable to authenticate data');
  }

  #lastBlock() {
    const missing = BLOCK - this.held.length;
    if (this.padded && !this.decrypting) return this.#crypt(Buffer.concat([this.held, Buffer.alloc(missing, missing)]));
    if (this.padded ? missing !== 0 : missing % BLOCK !== 0) {
      throw coded(Error, 'ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH', 'wrong final block length');
    }
    const block = this.#crypt(this.held);
    if (!this.padded) return block;
    const padding = block[BLOCK - 1];
    if (padding < 1 || padding > BLOCK || !native.equal(block.subarray(-padding), Buffer.alloc(padding, padding))) {
      throw coded(Error, 'ERR_OSSL_BAD_DECRYPT', 'bad decrypt');
    }
    return block.subarray(0, -padding);
  }

  // A character or a group of Base64 may be split between two outputs.
  present(output, encoding) {
    if (!encoding || encoding === 'buffer') return output;
    const decoder = new (require('../stringdecoder').StringDecoder)(encoding);
    this.decoder ??= decoder;
    if (this.decoder.encoding !== decoder.encoding) {
      throw invalidArgValue('outputEncoding', encoding, `cannot be changed from '${this.decoder.encoding}'`);
    }
    return this.finished ? this.decoder.end(output) : this.decoder.write(output);
  }
}

const common = {
  update(data, inputEncoding, outputEncoding) {
    return this[STATE].present(this[STATE].update(toBuffer(checkData(data, inputEncoding))), outputEncoding);
  },
  final(outputEncoding) {
    return this[STATE].present(this[STATE].finish(), outputEncoding);
  },
  setAutoPadding(padded) {
    if (this[STATE].finished) throw invalidState('setAutoPadding');
    this[STATE].padded = Boolean(padded);
    return this;
  },
  setAAD(data, options) {
    const { mode, finished, plaintext, associated } = this[STATE];
    if (mode !== 'gcm' || finished || plaintext.length > 0) throw invalidState('setAAD');
    associated.push(copyOf(checkBytes(data, 'aadbuf', options?.encoding)));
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
  this[STATE] = new Session(name, key, iv, options, false);
}

defineTransform(Cipheriv, {
  ...common,
  getAuthTag() {
    if (!this[STATE].tag) throw invalidState('getAuthTag');
    return copyOf(this[STATE].tag);
  },
});

/** Takes the arguments of Node's createDecipheriv. */
function Decipheriv(name, key, iv, options) {
  this[STATE] = new Session(name, key, iv, options, true);
}

defineTransform(Decipheriv, {
  ...common,
  setAuthTag(bytes, encoding) {
    const session = this[STATE];
    const tag = copyOf(checkBytes(bytes, 'buffer', encoding));
    if (session.mode !== 'gcm' || session.finished || session.tag) throw invalidState('setAuthTag');
    if (tag.length !== session.tagLength) throw invalidTag(tag.length);
    session.tag = tag;
    return this;
  },
});

module.exports = { Cipheriv, Decipheriv, getCiphers };
