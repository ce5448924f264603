'use strict';

const { invalidArgType } = require('../errors');
const { checkBoolean, checkInteger } = require('../errors/check');
const { nextTick } = require('../timers/tasks');
const { sequences } = require('./cursor');
const callbacks = require('./interface');

class Interface extends callbacks.Interface {}
Interface.prototype.question = callbacks.question;

/** Collects cursor actions, to write them together. */
class Readline {
  #stream;
  #automatic;
  #pending = '';

  /**
   * @param {NodeJS.WritableStream} stream
   * @param {{ autoCommit?: boolean }} [options]
   */
  constructor(stream, options) {
    if (typeof stream?.write !== 'function') throw invalidArgType('stream', 'Writable', stream);
    this.#stream = stream;
    this.#automatic = checkBoolean(options?.autoCommit ?? false, 'options.autoCommit');
  }

  #add(sequence) {
    if (!this.#automatic) this.#pending += sequence;
    else if (sequence) nextTick(() => this.#stream.write(sequence));
    return this;
  }

  cursorTo(x, y) {
    return this.#add(sequences.cursorTo(checkInteger(x, 'x'), y === undefined || y === null ? y : checkInteger(y, 'y')));
  }

  moveCursor(dx, dy) {
    return dx || dy ? this.#add(sequences.moveCursor(checkInteger(dx, 'dx'), checkInteger(dy, 'dy'))) : this;
  }

  clearLine(direction) {
    return this.#add(sequences.clearLine(checkInteger(direction, 'dir', -1, 1)));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    const text = this.#pending;
    this.#pending = '';
    return new Promise((resolve) => this.#stream.write(text, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

module.exports = { Interface, Readline, createInterface: (...args) => new Interface(...args) };

require('../engine/factories').allowNew(module.exports);
