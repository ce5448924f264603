'use strict';

// What makes a class look like a Web IDL interface.

const { coded } = require('../errors');

/**
 * Makes the members enumerable and tags the instances.
 * @param {Function} Class
 * @param {string} [tag]
 */
exports.expose = (Class, tag = Class.name) => {
  for (const key of Object.getOwnPropertyNames(Class.prototype)) {
    if (key !== 'constructor') Object.defineProperty(Class.prototype, key, { enumerable: true });
  }
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: tag, configurable: true });
};

/**
 * @param {number} count how many arguments were given
 * @param {...string} names those that are required
 */
exports.requireArguments = (count, ...names) => {
  if (count >= names.length) return;
  const subject = `"${names.join('" and "')}" argument${names.length > 1 ? 's' : ''}`;
  throw coded(TypeError, 'ERR_MISSING_ARGS', `The ${subject} must be specified`);
};

/** @type {(type: string) => TypeError} */
exports.invalidThis = (type) => coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

/** @type {(input: string, base?: string) => TypeError} */
exports.invalidURL = (input, base) =>
  Object.assign(coded(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), base === undefined ? { input } : { input, base });

/** @type {symbol} */
exports.INSPECT = Symbol.for('nodejs.util.inspect.custom');
