'use strict';

// What lowered syntax calls.

const generators = require('./generators.js');
const { Loop } = require('./iteration.js');
const { Resources } = require('./resources.js');

exports.stamp = generators.stamp;
exports.stampOwn = generators.stampOwn;
exports.emit = generators.emit;
exports.delegate = generators.delegate;

/** @type {() => object} */
exports.newLoop = () => new Loop();

/** @type {() => object} */
exports.newResources = () => new Resources();
