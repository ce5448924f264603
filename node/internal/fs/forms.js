'use strict';

// The three forms of an operation.

const { checkFunction } = require('../errors/check');
const { afterIO } = require('../timers/tasks');
const { stopIfAborted } = require('./arguments');
const { expect } = require('./pending');

/**
 * An operation checks its arguments at once, and returns the work to do.
 * @typedef {(...args: unknown[]) => () => unknown} Operation
 */

let requests = 0;

/** @type {() => number} */
exports.requestsUnderWay = () => requests;

/**
 * Has a signal call off work that waits for its turn. The synchronous form takes no notice.
 * @type {<T extends Function>(signal: AbortSignal | undefined, work: T) => T}
 */
exports.abortable = (signal, work) => (signal ? Object.assign(work, { signal }) : work);

const named = (name, form) => Object.defineProperty(form, 'name', { value: name });

/** @type {(name: string, operation: Operation) => Function} */
exports.syncForm = (name, operation) => named(name, (...args) => operation(...args)());

/**
 * Calls back with the work's error, or with null and its result.
 * @type {(work: () => unknown, callback: Function) => void}
 */
exports.later = (work, callback) => {
  const step = expect(work);
  requests++;
  afterIO(() => {
    requests--;
    let result;
    try {
      stopIfAborted(work.signal);
      result = step();
    } catch (error) {
      return callback(error);
    }
    return result === undefined ? callback(null) : callback(null, result);
  });
};

/** @type {(args: unknown[]) => Function} */
exports.takeCallback = (args) => {
  while (args.length > 0 && args.at(-1) === undefined) args.pop();
  return checkFunction(args.length > 1 || typeof args[0] === 'function' ? args.pop() : undefined, 'cb');
};

/** @type {(name: string, operation: Operation) => Function} */
exports.callbackForm = (name, operation) =>
  named(name, (...args) => {
    const callback = exports.takeCallback(args);
    exports.later(operation(...args), callback);
  });

// Scripts may replace the global Promise.
const NativePromise = (async () => {})().constructor;
exports.NativePromise = NativePromise;

/** @type {<T>(work: () => T) => Promise<T>} */
exports.promised = (work) =>
  new NativePromise((resolve, reject) =>
    exports.later(work, (error, result) => (error === null ? resolve(result) : reject(error))),
  );

/** @type {(name: string, operation: Operation) => Function} */
exports.promiseForm = (name, operation) => named(name, async (...args) => await exports.promised(operation(...args)));

/**
 * Makes an asynchronous iterator that ends when `next` gives null, and then calls `finish`.
 * @type {<T>(next: () => Promise<T | null>, finish?: () => unknown) => AsyncIterableIterator<T>}
 */
exports.iterate = (next, finish) => {
  let done = false;
  const end = async (value) => {
    if (!done) {
      done = true;
      await finish?.();
    }
    return { value, done };
  };
  return {
    async next() {
      const value = done ? null : await next();
      return value === null ? end() : { value, done: false };
    },
    return: end,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
};
