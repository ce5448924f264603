'use strict';

const stdio = require('../process/stdio');

/** @type {(fd: number) => boolean} */
exports.isatty = function isatty(fd) {
  return Number.isInteger(fd) && stdio.isTerminal(fd);
};

// Most callers want isatty alone, which need not load the stream module.
for (const name of ['ReadStream', 'WriteStream']) {
  const settle = (value) => Object.defineProperty(exports, name, { value, writable: true })[name];
  Object.defineProperty(exports, name, {
    enumerable: true,
    configurable: true,
    set: settle,
    get: () => settle(stdio.terminalClasses()[name]),
  });
}
