'use strict';

// A script may have replaced or shadowed the globals by now, so these are reached through values.

const { asyncIterator } = require('./native');

const symbols = asyncIterator.constructor;

/** @type {ObjectConstructor} */
exports.objects = {}.constructor;

/** @type {PromiseConstructor} */
exports.NativePromise = (async () => {})().constructor;

/** @type {Record<string, symbol>} */
exports.symbols = {
  asyncIterator,
  iterator: symbols.iterator,
  toStringTag: symbols.toStringTag,
  dispose: symbols.dispose ?? symbols.for('Symbol.dispose'),
  asyncDispose: symbols.asyncDispose ?? symbols.for('Symbol.asyncDispose'),
};

const { call } = () => {};

/** @type {(method: Function) => (receiver: unknown, ...values: unknown[]) => unknown} */
exports.uncurry = call.bind.bind(call);

/** @type {(method: Function, receiver: unknown, ...values: unknown[]) => unknown} */
exports.call = call.bind(call);

/** @type {(value: unknown) => boolean} */
exports.isObject = (value) => (typeof value === 'object' ? value !== null : typeof value === 'function');

/**
 * Shows a value in a message, and runs no script code.
 * @type {(value: unknown) => string}
 */
exports.describe = (value) => (exports.isObject(value) || typeof value === 'symbol' ? typeof value : `${value}`);

/** @type {(object: object, key: PropertyKey) => Function | undefined} */
exports.methodOf = (object, key) => {
  const method = object[key] ?? undefined;
  if (method === undefined || typeof method === 'function') return method;
  throw new TypeError(`${exports.describe(method)} is not a function`);
};
