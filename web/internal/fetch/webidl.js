'use strict';

// The conversions of Web IDL, with the messages that Node's fetch has for them.

const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));

/** @type {(value: unknown) => string} */
exports.describe = (value) => (typeof value === 'string' ? `"${value}"` : require('node:util').inspect(value));

/** @type {(where: string, needed: number, given: number) => TypeError} */
exports.tooFew = (where, needed, given) =>
  new TypeError(`${where}: ${needed} argument${needed > 1 ? 's' : ''} required, but${given ? ' only' : ''} ${given} found.`);

/** @type {(where: string, name: string, value: unknown, expected: string) => TypeError} */
exports.notInstance = (where, name, value, expected) =>
  new TypeError(`${where}: Expected ${name} ("${exports.describe(value)}") to be an instance of ${expected}.`);

/** @type {(value: unknown) => string} */
exports.byteString = (value) => {
  const text = `${value}`;
  const index = text.search(/[\u0100-\uffff]/);
  if (index < 0) return text;
  const reason = `the character at index ${index} has a value of ${text.charCodeAt(index)} which is greater than 255`;
  throw new TypeError(`Cannot convert argument to a ByteString because ${reason}.`);
};

/** @type {(value: unknown, where: string) => object} */
exports.dictionary = (value, where) => {
  if (typeof value === 'object' || typeof value === 'function' || value === undefined) return value ?? {};
  throw new TypeError(`${where}: Expected ${String(value)} to be one of: Null, Undefined, Object.`);
};

/** @type {(Class: Function, show: (instance: object, format: (value: unknown) => string) => string) => void} */
exports.inspectAs = (Class, show) => {
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), {
    configurable: true,
    writable: true,
    value(depth, options, inspect = require('node:util').inspect) {
      return show(this, (value) => inspect(value, { ...options, depth: options?.depth ?? depth }));
    },
  });
};

/**
 * Gives a class keys, values, entries and forEach, which see changes that are made meanwhile.
 * @type {(Class: Function, pairsOf: (instance: object) => [string, unknown][]) => void}
 */
exports.iterable = ({ name, prototype }, pairsOf) => {
  class PairIterator {
    #target;
    #pick;
    #index = 0;

    constructor(target, pick) {
      this.#target = target;
      this.#pick = pick;
    }

    next() {
      const pair = pairsOf(this.#target)[this.#index];
      if (pair === undefined) return { value: undefined, done: true };
      this.#index++;
      return { value: this.#pick === undefined ? [pair[0], pair[1]] : pair[this.#pick], done: false };
    }
  }
  Object.setPrototypeOf(PairIterator.prototype, iteratorPrototype);
  Object.defineProperty(PairIterator.prototype, Symbol.toStringTag, { value: `${name} Iterator`, configurable: true });
  Reflect.deleteProperty(PairIterator.prototype, 'constructor');
  Object.assign(prototype, {
    keys() {
      return new PairIterator(this, 0);
    },
    values() {
      return new PairIterator(this, 1);
    },
    entries() {
      return new PairIterator(this);
    },
    forEach(callback, thisArg = globalThis) {
      if (arguments.length === 0) throw exports.tooFew(`${name}.forEach`, 1, 0);
      if (typeof callback !== 'function') {
        throw new TypeError(`Failed to execute 'forEach' on '${name}': parameter 1 is not of type 'Function'.`);
      }
      for (let index = 0; index < pairsOf(this).length; index++) {
        const pair = pairsOf(this)[index];
        callback.call(thisArg, pair[1], pair[0], this);
      }
    },
  });
  Object.defineProperty(prototype, Symbol.iterator, { value: prototype.entries, writable: true, configurable: true });
};
