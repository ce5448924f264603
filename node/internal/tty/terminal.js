'use strict';

const { notSupported } = require('../errors');
const stdio = require('../process/stdio');

const viaReadline = (name) =>
  function (...args) {
    return require('../readline')[name](this, ...args);
  };

/** What a terminal's output has beyond a writable stream. */
exports.output = {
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
exports.input = {
  isTTY: true,
  isRaw: false,
  setRawMode(raw) {
    // The terminal is the host's, and a script must not leave it changed.
    if (raw) throw notSupported('tty.ReadStream.setRawMode');
    return this;
  },
};

/**
 * Makes a stream into the terminal behind one of the three standard descriptors.
 * @param {import('stream').Stream} stream
 * @param {0 | 1 | 2} fd
 */
exports.decorate = (stream, fd) => {
  const { ReadStream, WriteStream } = require('./index');
  Object.setPrototypeOf(stream, (fd === 0 ? ReadStream : WriteStream).prototype);
  const size = fd !== 0 && stdio.terminalSize(fd);
  if (size) [stream.columns, stream.rows] = size;
};
