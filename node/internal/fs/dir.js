'use strict';

const { coded } = require('../errors');
const { checkFunction } = require('../errors/check');
const { iterate, later, promised } = require('./forms');

const eitherWay = (work, callback) =>
  callback === undefined ? promised(work) : later(work, checkFunction(callback, 'callback'));

/** A directory as it was when it was opened. */
class Dir {
  #path;
  #entries;
  #closed = false;
  #reads = 0;

  /**
   * @param {string} path
   * @param {import('./stats').Dirent[]} entries
   */
  constructor(path, entries) {
    if (entries === undefined) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "handle" argument must be specified');
    this.#path = path;
    this.#entries = entries.values();
  }

  get path() {
    if (!(#path in this)) throw coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Dir');
    return this.#path;
  }

  #checkOpen() {
    if (this.#closed) throw coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  #checkIdle() {
    if (this.#reads === 0 || this.#closed) return;
    const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw coded(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  #next() {
    this.#checkOpen();
    return this.#entries.next().value ?? null;
  }

  #close() {
    this.#checkOpen();
    this.#closed = true;
  }

  readSync() {
    this.#checkIdle();
    return this.#next();
  }

  closeSync() {
    this.#checkIdle();
    this.#close();
  }

  read(callback) {
    const result = eitherWay(() => {
      this.#reads--;
      return this.#next();
    }, callback);
    this.#reads++;
    return result;
  }

  close(callback) {
    return eitherWay(() => this.#close(), callback);
  }

  entries() {
    return iterate(
      () => this.read(),
      () => this[Symbol.asyncDispose](),
    );
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    this.#closed = true;
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }
}

module.exports = { Dir };
