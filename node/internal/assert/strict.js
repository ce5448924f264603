'use strict';

/** @type {typeof import('assert/strict')} */
module.exports = require('./index').strict;
