'use strict';

/**
 * Rewrites goja's stack text in V8's form. Text that is in that form already stays as it is.
 * @type {(stack: string) => string}
 */
exports.normalize = require('./native').normalize;
