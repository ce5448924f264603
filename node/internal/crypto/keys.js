'use strict';

const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkObject, checkOneOf } = require('../errors/check');
const { knownKeys } = require('../util/keys');
const { BINARY_TYPES, checkBytes, isBinary, toBuffer } = require('./bytes');
const native = require('./native');

/** @typedef {object} Handle A key that only Go can read. */

const states = new WeakMap();
const linked = new WeakMap();
const sealedHandles = new WeakSet();
const formats = () => require('./keyformats');

function stateOf(key) {
  if (!states.has(key)) throw coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type KeyObject');
  return states.get(key);
}

// Only keyObjectOf can make a KeyObject, since only it has one of these.
class State {
  constructor(handle) {
    const [type, algorithm, size, sealed] = native.describeKey(handle);
    if (sealed) sealedHandles.add(handle);
    Object.assign(this, { handle, type, algorithm, size, sealed });
  }
}

class KeyObject {
  constructor(type, state) {
    if (!['secret', 'public', 'private'].includes(type)) throw invalidArgValue('type', type);
    if (!(state instanceof State)) throw invalidArgType('handle', 'object', state);
    states.set(this, state);
    const equals = (other) => native.equalKeys(state.handle, handleOf(other));
    knownKeys.set(this, { kind: 'KeyObject', copy: () => keyObjectOf(state.handle), equals });
  }

  static from(key) {
    if (!linked.has(key)) throw invalidArgType('key', 'CryptoKey', key);
    return linked.get(key);
  }

  get type() {
    return stateOf(this).type;
  }

  equals(other) {
    if (!states.has(other)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    return native.equalKeys(handleOf(this), handleOf(other));
  }
}
Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return stateOf(this).size;
  }

  export(options = {}) {
    const format = checkOneOf(checkObject(options, 'options').format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = toBuffer(native.exportSecret(handleOf(this)));
    return format === 'jwk' ? { kty: 'oct', k: bytes.toString('base64url') } : bytes;
  }
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return stateOf(this).algorithm;
  }

  get asymmetricKeyDetails() {
    return { ...native.keyDetails(handleOf(this)) };
  }
}

class PublicKeyObject extends AsymmetricKeyObject {
  export(options) {
    return formats().writer(checkObject(options, 'options'), 'options', 'public', stateOf(this).algorithm)(handleOf(this));
  }
}

class PrivateKeyObject extends AsymmetricKeyObject {
  export(options) {
    return formats().writer(checkObject(options, 'options'), 'options', 'private', stateOf(this).algorithm)(handleOf(this));
  }
}

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

/** @type {(key: KeyObject) => Handle} */
const handleOf = (key) => stateOf(key).handle;

/** @type {(handle: Handle) => KeyObject} */
function keyObjectOf(handle) {
  const state = new State(handle);
  return new CLASSES[state.type](state.type, state);
}

/**
 * Whether a key is the host's, and cannot be exported.
 * @type {(key: KeyObject) => boolean}
 */
const isSealed = (key) => stateOf(key).sealed;

/**
 * Says which key a CryptoKey stands for. `copy` makes what structuredClone returns for it.
 * @type {(cryptoKey: CryptoKey, keyObject: KeyObject, copy?: () => CryptoKey) => void}
 */
function link(cryptoKey, keyObject, copy = () => cryptoKey) {
  linked.set(cryptoKey, keyObject);
  const equals = (other) => native.equalKeys(handleOf(keyObject), handleOf(linked.get(other)));
  knownKeys.set(cryptoKey, { kind: 'CryptoKey', copy, equals });
}

/** @type {(cryptoKey: unknown) => KeyObject | undefined} */
const keyObjectFor = (cryptoKey) => linked.get(cryptoKey);

const findState = (key) => states.get(linked.get(key) ?? key);

function checkType(state, ...types) {
  if (types.includes(state.type)) return state;
  const message = `Invalid key object type ${state.type}, expected ${types.join(' or ')}.`;
  throw coded(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

/** `types` are those that a KeyObject may have. With none, the key must be given as data. */
function asymmetricHandle(input, wanted, types) {
  const isData = (value) => typeof value === 'string' || isBinary(value);
  const state = findState(input) ?? findState(input?.key);
  if (state && types.length) return checkType(state, ...types).handle;
  if (isData(input)) return formats().read({ key: input }, wanted);
  const expected = ['string', ...BINARY_TYPES, ...(types.length ? ['KeyObject', 'CryptoKey'] : [])];
  if (typeof input !== 'object' || input === null || findState(input)) throw invalidArgType('key', expected, input);
  if (input.format !== 'jwk' && !isData(input.key)) throw invalidArgType('key.key', expected, input.key);
  return formats().read(input, wanted);
}

/** @type {(input: unknown) => Handle} */
const privateHandle = (input) => asymmetricHandle(input, 'private', ['private']);

/**
 * The handle may be that of a private key.
 * @type {(input: unknown) => Handle}
 */
const publicHandle = (input) => asymmetricHandle(input, 'public', ['private', 'public']);

/** @type {(input: unknown) => KeyObject} */
const createPrivateKey = (input) => keyObjectOf(asymmetricHandle(input, 'private', []));

/** @type {(input: unknown) => KeyObject} */
const createPublicKey = (input) => keyObjectOf(native.publicHalf(asymmetricHandle(input, 'public', ['private'])));

/** @type {(key: import('./bytes').Bytes, encoding?: string) => KeyObject} */
const createSecretKey = (key, encoding) => keyObjectOf(native.secretKey(toBuffer(checkBytes(key, 'key'), encoding)));

/**
 * A sealed secret stays a handle, which secretAt reads: scripts can patch any built-in that its bytes would pass through.
 * @type {(key: unknown, encoding?: string) => import('./bytes').Bytes | Handle}
 */
function keyBytes(key, encoding) {
  const state = findState(key);
  if (!state) return checkBytes(key, 'key', encoding);
  return checkType(state, 'secret').sealed ? state.handle : native.exportSecret(state.handle);
}

/**
 * Whether keyBytes gave a handle.
 * @type {(secret: unknown) => boolean}
 */
const isSealedHandle = (secret) => sealedHandles.has(secret);

module.exports = {
  KeyObject,
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  handleOf,
  isSealed,
  isSealedHandle,
  keyBytes,
  keyObjectFor,
  keyObjectOf,
  link,
  privateHandle,
  publicHandle,
};
