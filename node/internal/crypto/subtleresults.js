'use strict';

// How the operations of crypto.subtle end.

const { afterIO } = require('../timers/tasks');

const FAILED = 'The operation failed for an operation-specific reason';

const exception = (message, options) => new (require('../web/exception').DOMException)(message, options);

// What is left out keeps the message that names it.
const wrap = (cause, message = FAILED, name = 'OperationError') =>
  cause?.code === 'ERR_NOT_SUPPORTED'
    ? exception(cause.message, { name: 'NotSupportedError', cause })
    : exception(message, { name, cause });

/** @type {(message: string, name: string) => never} */
exports.refuse = (message, name) => {
  throw exception(message, name);
};

/** @type {() => never} */
exports.fail = () => exports.refuse(FAILED, 'OperationError');

/**
 * Turns an error of the crypto module into a DOMException.
 * @type {<T>(work: () => T, message?: string, name?: string) => T}
 */
exports.attempt = (work, message, name) => {
  try {
    return work();
  } catch (cause) {
    throw wrap(cause, message, name);
  }
};

/** @type {<T>(value: T) => Promise<T>} */
exports.later = (value) => new Promise((resolve) => afterIO(() => resolve(value)));

/**
 * Runs an asynchronous function of the crypto module, and converts what it calls back with.
 * @type {<T>(start: (callback: Function) => void, convert?: (first: unknown, second: unknown) => T) => Promise<T>}
 */
exports.job = (start, convert = (result) => result) =>
  new Promise((resolve, reject) => {
    const done = (cause, first, second) => (cause ? reject(wrap(cause)) : resolve(convert(first, second)));
    try {
      start(done);
    } catch (cause) {
      done(cause);
    }
  });

/**
 * Keeps the first bits of memory that nothing else holds, and clears the rest of the last byte.
 * @type {(memory: ArrayBuffer, bits: number) => ArrayBuffer}
 */
exports.truncate = (memory, bits) => {
  const kept = new Uint8Array(memory.slice(0, Math.ceil(bits / 8)));
  if (bits % 8) kept[kept.length - 1] &= 0xff00 >> (bits % 8);
  return kept.buffer;
};
