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

  /**
   * @param {string} path
   * @param {import('./stats').Dirent[]} entries
   */
  constructor(path, entries) {
    this.#path = path;
    this.#entries = entries.values();
  }

  get path() {
    return this.#path;
  }

  #checkOpen() {
    if (this.#closed) throw coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  readSync() {
    this.#checkOpen();
    return this.#entries.next().value ?? null;
  }

  closeSync() {
    this.#checkOpen();
    this.#closed = true;
  }

  read(callback) {
    return eitherWay(() => this.readSync(), callback);
  }

  close(callback) {
    return eitherWay(() => this.closeSync(), callback);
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
