'use strict';

// Each check throws Node's error for a wrong argument, and otherwise returns the value.

const { invalidArgType, invalidArgValue, outOfRange } = require('./index');

/** @typedef {<T>(value: T, name: string) => T} Check */

const ofType = (type) => (value, name) => {
  const actual = typeof value;
  if (actual !== type) throw invalidArgType(name, type, value);
  return value;
};

/** @type {Check} */
exports.checkString = ofType('string');
/** @type {Check} */
exports.checkNumber = ofType('number');
/** @type {Check} */
exports.checkBoolean = ofType('boolean');
/** @type {Check} */
exports.checkFunction = ofType('function');

/** @type {Check} */
exports.checkObject = (value, name) => {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) throw invalidArgType(name, 'object', value);
  return value;
};

/** @type {Check} */
exports.checkArray = (value, name) => {
  if (!Array.isArray(value)) throw invalidArgType(name, 'Array', value);
  return value;
};

/** @type {(value: unknown, name: string, min?: number, max?: number) => number} */
exports.checkInteger = (value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) => {
  if (!Number.isInteger(exports.checkNumber(value, name))) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
  return value;
};

/** @type {<T>(value: T, name: string, choices: T[]) => T} */
exports.checkOneOf = (value, name, choices) => {
  if (choices.includes(value)) return value;
  const quoted = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
  throw invalidArgValue(name, value, `must be one of: ${quoted.join(', ')}`);
};

/**
 * Allows undefined.
 * @type {Check}
 */
exports.checkSignal = (value, name) => {
  if (value !== undefined && !(Object(value) === value && 'aborted' in value)) throw invalidArgType(name, 'AbortSignal', value);
  return value;
};
