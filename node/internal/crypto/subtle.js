'use strict';

// SubtleCrypto: converts the arguments, checks that the key allows the operation, and hands over to the algorithm.

const { coded } = require('../errors');
const { checkInternal, expose, internal } = require('../web/idl');
const { toBuffer } = require('./bytes');
const { familyOf, normalize } = require('./subtlealgorithms');
const idl = require('./subtleidl');
const { refuse } = require('./subtleresults');

const { binary, format, identifier, key, usages } = idl;
const ORDINALS = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th'].map((ordinal) => `${ordinal} argument`);

const keys = () => require('./subtlekeys');
const prefixOf = (method) => `Failed to execute '${method}' on 'SubtleCrypto'`;
const unsignedLong = idl.unsigned(32);
const bitLength = (value, prefix, subject) =>
  value === undefined || value === null ? null : unsignedLong(value, prefix, subject);

function invalidThis(type) {
  return coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);
}

function checkCount(prefix, required, given) {
  if (given >= required) return;
  throw coded(TypeError, 'ERR_MISSING_ARGS', `${prefix}: ${required} arguments required, but only ${given} present.`);
}

function checkAccess(parameters, { algorithm, usages }, usage) {
  if (parameters.name !== algorithm.name) refuse('Key algorithm mismatch', 'InvalidAccessError');
  if (usages.includes(usage)) return;
  refuse(
    usage.startsWith('derive') ? `baseKey does not have ${usage} usage` : `Unable to use this key to ${usage}`,
    'InvalidAccessError',
  );
}

function perform(operation, usage, parameters, key, first, second) {
  checkAccess(parameters, key, usage);
  const family = familyOf(parameters);
  family.check?.(parameters, first);
  return family[operation](parameters, key, first, second);
}

const direct = (operation) => (algorithm, key, first, second) =>
  perform(operation, operation, normalize(algorithm, operation), key, first, second);

function derivedLength(algorithm) {
  const parameters = normalize(algorithm, 'keyLength');
  return familyOf(parameters).keyLength(parameters);
}

function digest(algorithm, data) {
  return familyOf(normalize(algorithm, 'digest')).digest(data);
}

function importKey(format, data, algorithm, extractable, usages) {
  const converted = (format === 'jwk' ? idl.jwk : binary)(data, prefixOf('importKey'), ORDINALS[1]);
  return keys().importKey(format, converted, normalize(algorithm, 'importKey'), extractable, usages);
}

async function deriveKey(algorithm, base, derived, extractable, usages) {
  const [parameters, importing] = [normalize(algorithm, 'deriveBits'), normalize(derived, 'importKey')];
  const bits = await perform('deriveBits', 'deriveKey', parameters, base, derivedLength(derived));
  return keys().importKey('raw-secret', bits, importing, extractable, usages);
}

function wrapKey(format, key, wrapper, algorithm) {
  const parameters = normalize(algorithm, 'wrapKey', 'encrypt');
  checkAccess(parameters, wrapper, 'wrapKey');
  let data = keys().exportKey(format, key);
  if (format === 'jwk') {
    const text = JSON.stringify({ __proto__: null, ...data });
    // AES-KW takes whole blocks of 8 bytes, and JSON allows spaces at its end.
    data = toBuffer(parameters.name === 'AES-KW' ? text.padEnd(Math.ceil(text.length / 8) * 8) : text);
  }
  return perform('encrypt', 'wrapKey', parameters, wrapper, data);
}

async function unwrapKey(format, wrapped, wrapper, algorithm, unwrapped, extractable, usages) {
  const [parameters, importing] = [normalize(algorithm, 'unwrapKey', 'decrypt'), normalize(unwrapped, 'importKey')];
  let data = await perform('decrypt', 'unwrapKey', parameters, wrapper, wrapped);
  if (format === 'jwk') {
    try {
      data = idl.jwk(JSON.parse(toBuffer(data).toString()), prefixOf('unwrapKey'), 'the key');
    } catch {
      refuse('Invalid wrapped JWK key', 'DataError'); // with no cause, which could quote the key
    }
  }
  return keys().importKey(format, data, importing, extractable, usages);
}

// No algorithm here encapsulates keys, so this throws the error that names the one asked for.
const encapsulate = (algorithm) => normalize(algorithm, 'encapsulate');

// Each method's work, and the conversions of its arguments.
const METHODS = {
  encrypt: [direct('encrypt'), identifier, key, binary],
  decrypt: [direct('decrypt'), identifier, key, binary],
  sign: [direct('sign'), identifier, key, binary],
  verify: [direct('verify'), identifier, key, binary, binary],
  digest: [digest, identifier, binary],
  generateKey: [
    (algorithm, ...rest) => keys().generateKey(normalize(algorithm, 'generateKey'), ...rest),
    identifier,
    Boolean,
    usages,
  ],
  deriveKey: [deriveKey, identifier, key, identifier, Boolean, usages],
  deriveBits: [direct('deriveBits'), identifier, key, bitLength],
  importKey: [importKey, format, (data) => data, identifier, Boolean, usages],
  exportKey: [(format, key) => keys().exportKey(format, key), format, key],
  wrapKey: [wrapKey, format, key, key, identifier],
  unwrapKey: [unwrapKey, format, binary, key, identifier, identifier, Boolean, usages],
  getPublicKey: [(key, usages) => keys().getPublicKey(key, usages), key, usages],
  encapsulateBits: [encapsulate, identifier, key],
  encapsulateKey: [encapsulate, identifier, key, identifier, Boolean, usages],
  decapsulateBits: [encapsulate, identifier, key, binary],
  decapsulateKey: [encapsulate, identifier, key, binary, identifier, Boolean, usages],
};

// Throws if the operation would, whatever the key. The extra is a length, or a second algorithm.
function rehearse(operation, algorithm, extra) {
  const isAlgorithm = extra !== null && typeof extra !== 'number';
  if (operation === 'exportKey' || operation === 'getPublicKey') {
    const family = familyOf(normalize(algorithm, 'exportKey'));
    return operation === 'exportKey' || Boolean(family.pairOptions);
  }
  if (operation === 'deriveKey')
    return rehearse('importKey', extra, null) && rehearse('deriveBits', algorithm, derivedLength(extra));
  if (operation === 'wrapKey' && isAlgorithm) rehearse('exportKey', extra, null);
  if (operation === 'unwrapKey' && isAlgorithm) rehearse('importKey', extra, null);
  const parameters = normalize(algorithm, operation, { wrapKey: 'encrypt', unwrapKey: 'decrypt' }[operation]);
  const family = familyOf(parameters);
  if (operation === 'generateKey') (family.pairOptions ?? family.keyLength)(parameters);
  else if (operation === 'importKey') family.checkImport?.(parameters);
  else family.check?.(parameters, extra);
  return true;
}

class SubtleCrypto {
  constructor(key = undefined) {
    checkInternal(key);
  }

  static supports(operation, algorithm, lengthOrAlgorithm = null) {
    // biome-ignore lint/complexity/noThisInStatic: Node checks the receiver
    if (this !== SubtleCrypto) throw invalidThis('SubtleCrypto constructor');
    checkCount(prefixOf('supports'), 2, arguments.length);
    try {
      return Object.hasOwn(METHODS, operation) && rehearse(`${operation}`, algorithm, lengthOrAlgorithm);
    } catch {
      return false;
    }
  }
}

const subtle = new SubtleCrypto(internal);

for (const [name, [work, ...conversions]] of Object.entries(METHODS)) {
  const prefix = prefixOf(name);
  const required = conversions.filter((convert) => convert !== bitLength).length;
  const { [name]: method } = {
    [name](...values) {
      try {
        if (this !== subtle) throw invalidThis('SubtleCrypto');
        checkCount(prefix, required, values.length);
        const converted = [];
        for (let i = 0; i < conversions.length; i++) converted[i] = conversions[i](values[i], prefix, ORDINALS[i]);
        return Promise.resolve(work.apply(undefined, converted));
      } catch (error) {
        return Promise.reject(error);
      }
    },
  };
  SubtleCrypto.prototype[name] = Object.defineProperty(method, 'length', { value: required });
}
expose(SubtleCrypto);

/** @type {(object: import('crypto').KeyObject, algorithm: AlgorithmIdentifier, extractable: boolean, keyUsages: KeyUsage[]) => CryptoKey} */
function toCryptoKey(object, algorithm, extractable, keyUsages) {
  const prefix = "Failed to execute 'toCryptoKey' on 'KeyObject'";
  const parameters = normalize(identifier(algorithm, prefix, ORDINALS[0]), 'importKey');
  return keys().fromKeyObject(object, parameters, Boolean(extractable), usages(keyUsages, prefix, ORDINALS[2]));
}

module.exports = { SubtleCrypto, subtle, toCryptoKey };
