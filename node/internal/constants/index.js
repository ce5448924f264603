'use strict';

const { dlopen, errno, priority, signals } = require('../os/constants');

/**
 * The constants of os, fs and crypto in one object.
 * @type {Record<string, number | string>}
 */
module.exports = Object.freeze({
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('../fs/constants'),
  ...require('../crypto/constants'),
});
