'use strict';

const { coded, notSupported } = require('../errors');
const stdio = require('../process/stdio');

/** @type {(fd: number) => boolean} */
exports.isatty = function isatty(fd) {
  return Number.isInteger(fd) && stdio.isTerminal(fd);
};

/** Scripts have no terminals but the standard streams, so the constructors hand those out. */
function open(fd, allowed, name) {
  if (!Number.isInteger(fd) || fd < 0) throw coded(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  if (!allowed.includes(fd) || !stdio.isTerminal(fd))
    throw notSupported(`tty.${name} on anything but a standard stream that is a terminal`);
  return stdio.stream(fd);
}

function ReadStream(fd) {
  return open(fd, [0], 'ReadStream');
}

function WriteStream(fd) {
  return open(fd, [1, 2], 'WriteStream');
}

// Most callers want isatty alone, which need not load the stream module.
for (const [Class, base, members] of [
  [ReadStream, 'Readable', 'input'],
  [WriteStream, 'Writable', 'output'],
]) {
  const settle = (value) => Object.defineProperty(exports, Class.name, { value, writable: true })[Class.name];
  Object.defineProperty(exports, Class.name, {
    enumerable: true,
    configurable: true,
    set: settle,
    get() {
      Object.setPrototypeOf(Class.prototype, require('../stream')[base].prototype);
      Object.assign(Class.prototype, require('./terminal')[members]);
      return settle(Class);
    },
  });
}
