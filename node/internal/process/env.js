'use strict';

/**
 * process.env as it was made, for modules that have no other need of the process object.
 * @type {Record<string, string | undefined>}
 */
module.exports = require('./native').environment();
