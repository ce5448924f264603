'use strict';

const { checkFunction } = require('../errors/check');
const native = require('./native');

/** @type {(callback: Function, ...args: unknown[]) => void} */
exports.nextTick = native.nextTick;

/**
 * Runs a callback in the loop's poll phase, as Node does when input or output completes. async_hooks reports the type.
 * @type {(callback: () => void, type?: string) => void}
 */
exports.afterIO = native.afterIO;

/**
 * Treats a value as an uncaught exception.
 * @type {(thrown: unknown) => void}
 */
exports.report = native.report;

// Scripts may replace the global Promise.
const settled = (async () => {})();
const { then } = Object.getPrototypeOf(settled);

/** @param {() => void} callback */
exports.queueMicrotask = function queueMicrotask(callback) {
  checkFunction(callback, 'callback');
  then.call(settled, () => {
    try {
      callback();
    } catch (error) {
      native.report(error);
    }
  });
};

/** @type {(value: unknown, fulfilled: (result: unknown) => void, rejected: (reason: unknown) => void) => Promise<void>} */
exports.observe = async (value, fulfilled, rejected) => {
  try {
    fulfilled(await value);
  } catch (reason) {
    rejected(reason);
  }
};
