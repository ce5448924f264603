'use strict';

const { coded, notSupported } = require('../errors');
const { Readable, Writable } = require('../stream');

const viaReadline = (name) =>
  function (...args) {
    return require('../readline')[name](this, ...args);
  };

/** What a terminal's output has beyond a writable stream. */
const output = {
  isTTY: true,
  ...require('./colors'),
  cursorTo: viaReadline('cursorTo'),
  moveCursor: viaReadline('moveCursor'),
  clearLine: viaReadline('clearLine'),
  clearScreenDown: viaReadline('clearScreenDown'),
  getWindowSize() {
    return [this.columns, this.rows];
  },
};

/** What a terminal's input has beyond a readable stream. */
const input = {
  isTTY: true,
  isRaw: false,
  setRawMode(raw) {
    // The terminal is the host's, and a script must not leave it changed.
    if (raw) throw notSupported('tty.ReadStream.setRawMode');
    return this;
  },
};

/**
 * Scripts have no terminals but the standard streams, so the constructors hand those out.
 * @param {(fd: 0 | 1 | 2) => import('stream').Stream | undefined} terminalAt
 * @returns {{ ReadStream: Function, WriteStream: Function }}
 */
exports.defineClasses = (terminalAt) => {
  function open(fd, allowed, name) {
    if (!Number.isInteger(fd) || fd < 0) throw coded(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
    const stream = allowed.includes(fd) && terminalAt(fd);
    if (!stream) throw notSupported(`tty.${name} on anything but a standard stream that is a terminal`);
    return stream;
  }
  function ReadStream(fd) {
    return open(fd, [0], 'ReadStream');
  }
  function WriteStream(fd) {
    return open(fd, [1, 2], 'WriteStream');
  }
  Object.assign(Object.setPrototypeOf(ReadStream.prototype, Readable.prototype), input);
  Object.assign(Object.setPrototypeOf(WriteStream.prototype, Writable.prototype), output);
  return { ReadStream, WriteStream };
};
