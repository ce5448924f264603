'use strict';

const { checkBoolean } = require('../errors/check');
const status = require('./status');

const isOptions = (value) =>
  typeof value === 'object' &&
  value !== null &&
  ![status.isStream, status.isIterable, status.isWebWritable, status.isWebPair].some((test) => test(value));

/** @type {(...stagesThenOptions: unknown[]) => Promise<unknown>} */
exports.pipeline = function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? stages.pop() : {};
    require('./pipeline').run(stages, options, (error, value) => (error ? reject(error) : resolve(value)));
  });
};

/** @type {(stream: object, options?: import('stream').FinishedOptions & { cleanup?: boolean }) => Promise<void>} */
exports.finished = function finished(stream, options) {
  const cleansUp = options?.cleanup && checkBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const leave = require('./finished').finished(stream, options, (error) => {
      if (cleansUp) leave();
      if (error) reject(error);
      else resolve();
    });
  });
};
