'use strict';

const { invalidArgType } = require('../errors');
const { checkObject, checkOneOf } = require('../errors/check');
const { checkBytes, snapshot, toBuffer } = require('./bytes');
const native = require('./native');

/** The bytes of each KeyObject and CryptoKey. */
const secrets = new WeakMap();

class KeyObject {
  constructor(type, handle) {
    checkOneOf(type, 'type', ['secret', 'public', 'private']);
    if (!(handle instanceof ArrayBuffer)) throw invalidArgType('handle', 'object', handle);
    secrets.set(this, handle);
  }

  static from(key) {
    if (!secrets.has(key) || key instanceof KeyObject) throw invalidArgType('key', 'CryptoKey', key);
    return new SecretKeyObject('secret', secrets.get(key));
  }

  get type() {
    return 'secret';
  }

  equals(other) {
    if (!(other instanceof KeyObject)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    return native.equal(secrets.get(this), secrets.get(other));
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return secrets.get(this).byteLength;
  }

  export(options = {}) {
    const format = checkOneOf(checkObject(options, 'options').format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = toBuffer(snapshot(secrets.get(this)));
    return format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }
}

/** @type {(key: import('./bytes').Bytes, encoding?: string) => KeyObject} */
function createSecretKey(key, encoding) {
  return new SecretKeyObject('secret', snapshot(toBuffer(checkBytes(key, 'key'), encoding)));
}

/** @type {(key: unknown, encoding?: string) => import('./bytes').Bytes} */
const keyBytes = (key, encoding) => secrets.get(key) ?? checkBytes(key, 'key', encoding);

module.exports = { KeyObject, createSecretKey, keyBytes, secrets };
