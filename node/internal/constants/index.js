'use strict';

const { dlopen, errno, priority, signals } = require('../os/constants');

/**
 * The constants of os and fs in one object. It is not frozen here, so that those left out can be added.
 * @type {Record<string, number>}
 */
module.exports = {
  ...dlopen,
  ...errno,
  ...priority,
  ...signals,
  ...require('../fs/constants'),
};
