'use strict';

// The Web IDL conversions of crypto.subtle's arguments. Each takes a value, and the words that name it in an error.

const { coded } = require('../errors');
const { isBinary, snapshot } = require('./bytes');
const { slotsOf } = require('./cryptokey');

/** @typedef {(value: unknown, prefix: string, subject: string) => unknown} Conversion */

const USAGES = `encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey
  encapsulateKey encapsulateBits decapsulateKey decapsulateBits`.split(/\s+/);
const FORMATS = ['raw', 'raw-public', 'raw-seed', 'raw-secret', 'raw-private', 'pkcs8', 'spki', 'jwk'];

function reject(prefix, subject, complaint, code = 'ERR_INVALID_ARG_TYPE') {
  throw coded(TypeError, code, `${prefix}: ${subject} ${complaint}.`);
}

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

/** @type {Conversion} */
const string = (value, prefix, subject) =>
  typeof value === 'symbol' ? reject(prefix, subject, 'is a Symbol and cannot be converted to a string') : `${value}`;

/** @type {Conversion} */
const identifier = (value, prefix, subject) => (isObject(value) ? value : string(value, prefix, subject));

/** @type {(bits: number) => Conversion} */
const unsigned = (bits) => (value, prefix, subject) => {
  const number = Math.trunc(value);
  if (!Number.isFinite(number)) reject(prefix, subject, 'is not a finite number');
  if (number < 0 || number >= 2 ** bits) {
    reject(prefix, subject, `is outside the expected range of 0 to ${2 ** bits - 1}`, 'ERR_OUT_OF_RANGE');
  }
  return number + 0;
};

/** @type {Conversion} */
function binary(value, prefix, subject) {
  if (!isBinary(value)) reject(prefix, subject, 'is not instance of ArrayBuffer, Buffer, TypedArray, or DataView');
  if (value.buffer?.[Symbol.toStringTag] === 'SharedArrayBuffer') {
    reject(prefix, subject, 'is a view on a SharedArrayBuffer, which is not allowed');
  }
  return value;
}

/** @type {Conversion} */
const copied = (value, prefix, subject) => snapshot(binary(value, prefix, subject));

/** @type {Conversion} */
const bigInteger = (value, prefix, subject) =>
  value instanceof Uint8Array ? new Uint8Array(value) : reject(prefix, subject, 'is not an Uint8Array object');

/** @type {Conversion} */
const key = (value, prefix, subject) => slotsOf(value) ?? reject(prefix, subject, 'is not of type CryptoKey');

const oneOf = (type, allowed) => (value, prefix, subject) => {
  const text = string(value, prefix, subject);
  if (allowed.includes(text)) return text;
  return reject(prefix, subject, `'${text}' is not a valid enum value of type ${type}`, 'ERR_INVALID_ARG_VALUE');
};

const sequence = (convert) => (value, prefix, subject) => {
  if (!isObject(value) || typeof value[Symbol.iterator] !== 'function')
    reject(prefix, subject, 'cannot be converted to sequence');
  return Array.from(value, (item, index) => convert(item, prefix, `${subject}[${index}]`));
};

const usageList = sequence(oneOf('KeyUsage', USAGES));

/** @type {Conversion} */
function usages(value, prefix, subject) {
  const given = usageList(value, prefix, subject);
  return USAGES.filter((usage) => given.includes(usage));
}

/** @type {(type: string, required: Record<string, Conversion>, optional?: Record<string, Conversion>) => Conversion} */
function dictionary(type, required, optional) {
  const members = { ...required, ...optional };
  const names = Object.keys(members).sort();
  return (value, prefix, subject) => {
    if (value !== undefined && value !== null && !isObject(value)) reject(prefix, subject, 'cannot be converted to a dictionary');
    const result = { __proto__: null };
    for (let i = 0; i < names.length; i++) {
      const name = names[i];
      const member = value?.[name];
      if (member !== undefined) result[name] = members[name](member, prefix, `${name} in ${subject}`);
      else if (name in required) {
        reject(
          prefix,
          subject,
          `cannot be converted to '${type}' because '${name}' is required in '${type}'`,
          'ERR_MISSING_OPTION',
        );
      }
    }
    return result;
  };
}

/** @type {Conversion} */
const jwk = dictionary(
  'JsonWebKey',
  {},
  {
    ...Object.fromEntries('kty use alg crv x y d n e p q dp dq qi k'.split(' ').map((name) => [name, string])),
    key_ops: sequence(string),
    ext: Boolean,
  },
);

/** @type {Conversion} */
const format = oneOf('KeyFormat', FORMATS);

module.exports = { USAGES, bigInteger, binary, copied, dictionary, format, identifier, jwk, key, string, unsigned, usages };
