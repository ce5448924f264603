'use strict';

const { inspect } = require('../util/inspect');

/**
 * Says why a test failed.
 * @param {string} failureType
 * @param {unknown} cause what was thrown, or the runner's own words
 * @param {string} [message]
 * @returns {Error}
 */
exports.failure = (failureType, cause, message = cause?.message ?? cause) =>
  Object.assign(new Error(typeof message === 'string' ? message : inspect(message)), {
    code: 'ERR_TEST_FAILURE',
    failureType,
    cause,
  });

/** @type {(error: { failureType?: string }) => boolean} */
exports.isCancellation = ({ failureType }) => ['cancelledByParent', 'testAborted', 'testTimeoutFailure'].includes(failureType);

/** @type {(error: Error & { shown?: string }) => string} */
exports.showFailure = (error) =>
  error.shown ??
  inspect(error.code === 'ERR_TEST_FAILURE' ? error.cause : error).replace(/\n +at .*node:internal\/.*?( \{)?$/gm, '$1');
