'use strict';

const { invalidArgType } = require('../errors');

/**
 * Gives a class what web interfaces have: a tag, and members that are enumerable.
 * @param {Function} Class
 */
exports.publish = ({ name, prototype }) => {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
};

/** @type {(options: unknown) => Record<string, unknown>} */
exports.dictionary = (options) => {
  if (options === undefined || options === null) return {};
  if (Object(options) !== options) throw invalidArgType('options', 'object', options);
  return options;
};

/**
 * Shows an object's fields as util.inspect would if they were its own.
 * @type {(label: string, fields: object, depth: number | null, options: object) => string}
 */
exports.showFields = (label, fields, depth, options) =>
  depth < 0 ? `[${label}]` : `${label} ${require('../util/inspect').inspect(fields, { ...options, depth })}`;
