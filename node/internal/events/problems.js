'use strict';

const { coded } = require('../errors');
const { inspect } = require('../util/inspect');

/** @type {(emitter: object, type: string | symbol, count: number, limit: number) => void} */
exports.warnOfLeak = (emitter, type, count, limit) => {
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ${inspect(emitter, { depth: -1 })}. ` +
      `MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  require('../process/native')
    .current()
    .emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
};

/**
 * The error for an 'error' event that has no listener and carries no Error.
 * @type {(context: unknown) => Error}
 */
exports.unhandled = (context) =>
  Object.assign(coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${inspect(context)})`), { context });
