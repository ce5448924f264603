'use strict';

// The state of one message, for each kind of mode.

const { Buffer } = require('../buffer');
const { coded, invalidArgValue } = require('../errors');
const { toBuffer } = require('./bytes');
const native = require('./native');

const TAG_LENGTHS = {
  gcm: [4, 8, 12, 13, 14, 15, 16],
  ccm: [4, 6, 8, 10, 12, 14, 16],
  poly1305: Array.from({ length: 16 }, (_, i) => i + 1),
};

/** @type {(bytes: import('./bytes').Bytes) => Buffer} */
const copyOf = (bytes) => Buffer.from(toBuffer(bytes));
/** @type {(operation: string) => Error} */
const invalidState = (operation) => coded(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${operation}`);
/** @type {(length: number) => Error} */
const invalidTag = (length) => coded(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', `Invalid authentication tag length: ${length}`);
const refusedData = () => new Error('Trying to add data in unsupported state');
const notAuthentic = () => new Error('Unsupported state or unable to authenticate data');

function providerError(number, reason) {
  const code = `ERR_OSSL_${reason.toUpperCase().replaceAll(' ', '_')}`;
  const library = 'Provider routines';
  return Object.assign(new Error(`error:${number}:${library}::${reason}`), { library, reason, code });
}

function checkTagLength(mode, length) {
  if (!TAG_LENGTHS[mode].includes(length)) throw invalidTag(length);
  return length;
}

// Each kind adds `update` and `last`, and `associate` if it authenticates.
class Session {
  constructor(settings) {
    Object.assign(this, settings);
  }

  feed(input) {
    if (this.finished) throw refusedData();
    const output = this.update(input);
    this.fed ||= input.length > 0;
    return output;
  }

  finish() {
    if (this.finished) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.finished = true;
    return this.last() ?? Buffer.alloc(0);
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

class StreamSession extends Session {
  handle = native.newCrypter(this.cipher.family, this.cipher.mode, this.key, this.iv, this.decrypting);

  update(input) {
    return toBuffer(native.crypt(this.handle, input));
  }

  last() {
    return toBuffer(native.crypt(this.handle, '')); // it throws if an update was interrupted
  }
}

// Holds back what does not fill a block, or may be padding.
class BlockSession extends StreamSession {
  held = Buffer.alloc(0);
  padded = true;

  update(input) {
    const size = this.cipher.blockSize;
    const whole = Buffer.concat([this.held, input]);
    const mayBePadding = this.decrypting && this.padded && whole.length > 0;
    const ready = whole.length - (whole.length % size || (mayBePadding ? size : 0));
    this.held = whole.subarray(ready);
    return super.update(whole.subarray(0, ready));
  }

  last() {
    const size = this.cipher.blockSize;
    const missing = size - this.held.length;
    if (this.padded && !this.decrypting) return super.update(Buffer.concat([this.held, Buffer.alloc(missing, missing)]));
    if (this.padded ? missing !== 0 : missing % size !== 0) throw providerError('1C80006B', 'wrong final block length');
    const block = super.update(this.held);
    if (!this.padded) return block;
    const padding = block[size - 1];
    if (padding < 1 || padding > size || !native.equal(block.subarray(-padding), Buffer.alloc(padding, padding))) {
      throw providerError('1C800064', 'bad decrypt');
    }
    return block.subarray(0, -padding);
  }
}

// GCM and ChaCha20-Poly1305 keep the plaintext, since Go computes a tag from the whole of it.
class TaggedSession extends StreamSession {
  plaintext = [];
  associated = [];
  tagLength = checkTagLength(this.cipher.mode, this.tagLength ?? 16);

  associate(data) {
    this.associated.push(data);
  }

  update(input) {
    const output = super.update(input);
    this.plaintext.push(copyOf(this.decrypting ? output : input));
    return output;
  }

  last() {
    super.last();
    const plaintext = Buffer.concat(this.plaintext.splice(0));
    const sealed = native.seal(this.cipher.mode, this.key, this.iv, plaintext, Buffer.concat(this.associated));
    const tag = toBuffer(sealed.slice(plaintext.length, plaintext.length + this.tagLength));
    if (!this.decrypting) this.tag = tag;
    else if (!this.tag || !native.equal(this.tag, tag)) throw notAuthentic();
  }
}

// CCM takes its message in one update, and releases nothing of one that is not authentic.
class CCMSession extends Session {
  constructor(settings) {
    super(settings);
    if (this.tagLength === undefined) {
      throw coded(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', `authTagLength required for ${this.name}`);
    }
    checkTagLength('ccm', this.tagLength);
  }

  #checkLength(length) {
    if (length >= 2 ** (8 * (15 - this.iv.length))) {
      throw coded(RangeError, 'ERR_CRYPTO_INVALID_MESSAGELEN', 'Invalid message length');
    }
  }

  associate(data, length) {
    if (length == null) throw coded(TypeError, 'ERR_MISSING_ARGS', 'options.plaintextLength required for CCM mode with AAD');
    if (length !== length >>> 0) throw invalidArgValue('options.plaintextLength', length);
    this.#checkLength(length);
    if (this.associated) throw invalidState('setAAD');
    Object.assign(this, { associated: data, length });
  }

  update(input) {
    this.#checkLength(input.length);
    if (this.spent && !this.decrypting) throw refusedData();
    const fits = !this.spent && input.length === (this.length ?? input.length);
    const through = (step, message) => step('ccm', this.key, this.iv, message, this.associated ?? '', this.tagLength);
    if (this.decrypting) {
      const plaintext = fits && this.tag && through(native.unseal, Buffer.concat([input, this.tag]));
      Object.assign(this, { spent: true, authentic: Boolean(plaintext) });
      return toBuffer(plaintext || '');
    }
    if (!fits) throw refusedData();
    const sealed = through(native.seal, input);
    Object.assign(this, { spent: true, pendingTag: toBuffer(sealed.slice(input.length)) });
    return toBuffer(sealed.slice(0, input.length));
  }

  last() {
    if (!this.spent) this.update(Buffer.alloc(0));
    if (!this.decrypting) this.tag = this.pendingTag;
    else if (!this.authentic) throw notAuthentic();
  }
}

// A key is wrapped in one update.
class WrapSession extends Session {
  update(input) {
    if (input.length === 0) return Buffer.alloc(0);
    const output = !this.fed && native.wrapKey(this.key, this.iv, input, this.decrypting);
    if (!output) throw refusedData();
    return toBuffer(output);
  }

  last() {
    if (!this.fed) throw new Error('Unsupported state');
  }
}

const SESSIONS = {
  cbc: BlockSession,
  ecb: BlockSession,
  gcm: TaggedSession,
  poly1305: TaggedSession,
  ccm: CCMSession,
  wrap: WrapSession,
};

/** @type {(cipher: import('./ciphers').Cipher) => typeof Session} */
const sessionClass = ({ mode }) => SESSIONS[mode] ?? StreamSession;

module.exports = { copyOf, invalidState, invalidTag, sessionClass };
