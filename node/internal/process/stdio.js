'use strict';

const { nextTick } = require('../timers/tasks');
const native = require('./native');

// The streams are made on first use, so that console.log need not load the stream module.
const streams = [];
let terminalClasses;

function newOutput(fd) {
  const { Writable } = require('../stream');
  const stream = new Writable({
    write(chunk, _encoding, done) {
      try {
        native.write(fd, chunk);
      } catch (error) {
        return done(error);
      }
      done();
    },
  });
  // The host owns these, so a script can neither end nor destroy them.
  stream.destroySoon = stream.destroy = () => stream;
  stream.end = (...args) => {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    if (args[0] !== undefined && args[0] !== null) stream.write(...args);
    nextTick(() => {
      callback?.();
      stream.emit('finish');
      stream.emit('close');
    });
    return stream;
  };
  stream._isStdio = true;
  return stream;
}

function newInput() {
  const { Readable } = require('../stream');
  const stream = new Readable({
    read() {
      native.readInput((error, memory) => {
        if (error) stream.destroy(error);
        else stream.push(memory && require('../buffer').Buffer.from(memory));
      });
    },
    destroy(error, done) {
      native.referenceInput(false);
      done(error);
    },
  });
  const referencing = (referenced) => () => {
    native.referenceInput(referenced);
    return stream;
  };
  stream.ref = referencing(true);
  stream.unref = referencing(false);
  return stream.on('pause', stream.unref).on('resume', stream.ref);
}

function makeTerminal(stream, fd) {
  const { ReadStream, WriteStream } = exports.terminalClasses();
  Object.setPrototypeOf(stream, (fd === 0 ? ReadStream : WriteStream).prototype);
  const size = fd !== 0 && native.terminalSize(fd);
  if (size) [stream.columns, stream.rows] = size;
}

/** @type {() => { ReadStream: Function, WriteStream: Function }} */
exports.terminalClasses = () => {
  terminalClasses ??= require('../tty/terminal').defineClasses(exports.terminalAt);
  return terminalClasses;
};

/** @type {(fd: 0 | 1 | 2) => import('stream').Stream | undefined} */
exports.terminalAt = (fd) => (native.isTerminal(fd) ? exports.stream(fd) : undefined);

/**
 * @param {0 | 1 | 2} fd
 * @returns {import('stream').Stream}
 */
exports.stream = (fd) => {
  if (!streams[fd]) {
    streams[fd] = Object.assign(fd === 0 ? newInput() : newOutput(fd), { fd });
    if (native.isTerminal(fd)) makeTerminal(streams[fd], fd);
  }
  return streams[fd];
};

/**
 * Writes through the stream if there is one, since a script may have replaced its write method.
 * @param {1 | 2} fd
 * @param {string} text
 */
exports.write = (fd, text) => {
  if (streams[fd]) streams[fd].write(text);
  else native.write(fd, text);
};

/** @type {(fd: number) => boolean} */
exports.isTerminal = native.isTerminal;
