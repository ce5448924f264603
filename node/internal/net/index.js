'use strict';

const { isIP } = require('./native');

/** @type {(input: string) => 0 | 4 | 6} */
exports.isIP = isIP;

/** @type {(input: string) => boolean} */
exports.isIPv4 = (input) => isIP(input) === 4;

/** @type {(input: string) => boolean} */
exports.isIPv6 = (input) => isIP(input) === 6;
