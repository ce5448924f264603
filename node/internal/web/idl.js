'use strict';

// What the classes of the web platform have in common.

const { coded } = require('../errors');

/** Passed to a constructor that scripts may not call. */
exports.internal = Symbol('internal');

/** Marks what may stand in a transfer list: true if it arrives as itself, or a function that makes what arrives. */
exports.transferable = Symbol('transferable');

/** @param {unknown} key */
exports.checkInternal = (key) => {
  if (key !== exports.internal) throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
};

/** @type {(given: number, ...names: string[]) => void} */
exports.checkGiven = (given, ...names) => {
  if (given >= names.length) return;
  const subject = `${names.map((name) => `"${name}"`).join(' and ')} argument${names.length > 1 ? 's' : ''}`;
  throw coded(TypeError, 'ERR_MISSING_ARGS', `The ${subject} must be specified`);
};

/**
 * Gives a class its tag and enumerable members, and has util.inspect show the named properties, or what a function returns.
 * @type {(Class: Function, shown?: string[] | ((instance: object) => object)) => void}
 */
exports.expose = ({ name, prototype }, shown) => {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  if (!shown) return;
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), {
    configurable: true,
    writable: true,
    value(depth, options, inspect) {
      if (depth < 0) return `[${this.constructor.name}]`;
      const properties = typeof shown === 'function' ? shown(this) : Object.fromEntries(shown.map((key) => [key, this[key]]));
      return `${this.constructor.name} ${inspect(properties, { ...options, depth })}`;
    },
  });
};

/** @type {(Class: Function, constants: Record<string, number>) => void} */
exports.defineConstants = (Class, constants) => {
  for (const [name, value] of Object.entries(constants)) {
    for (const holder of [Class, Class.prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
  }
};
