'use strict';

// fs.openAsBlob. The file is read at once, and the Blob refuses to be read once the file has changed.

const { Blob: MemoryBlob, bytesOf, fileBacked } = require('../buffer/blob');
const { checkObject, checkString } = require('../errors/check');
const { resolve } = require('../path');
const { toPath } = require('./arguments');
const content = require('./content');
const metadata = require('./metadata');

const CHUNK_SIZE = 64 * 1024;

function versionOf(path) {
  const stats = metadata.stat(path, { throwIfNoEntry: false })();
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

class Blob extends MemoryBlob {
  #path;
  #version;

  constructor(source, type, path, version) {
    super([source], { type });
    this.#path = path;
    this.#version = version;
    fileBacked.add(this);
  }

  #checkUnchanged() {
    if (versionOf(this.#path) !== this.#version) throw new DOMException('The blob could not be read', 'NotReadableError');
  }

  slice(start, end, type = '') {
    return new Blob(super.slice(start, end), type, this.#path, this.#version);
  }

  async arrayBuffer() {
    this.#checkUnchanged();
    return await super.arrayBuffer();
  }

  async bytes() {
    this.#checkUnchanged();
    return await super.bytes();
  }

  async text() {
    this.#checkUnchanged();
    return await super.text();
  }

  stream() {
    const { ReadableStream } = require('../stream/webreadable');
    const bytes = bytesOf(this);
    let at = 0;
    const pull = (controller) => {
      this.#checkUnchanged();
      if (at < bytes.length) {
        controller.enqueue(bytes.slice(at, at + CHUNK_SIZE));
        at += CHUNK_SIZE;
      } else {
        controller.close();
        controller.byobRequest?.respond(0);
      }
    };
    return new ReadableStream({ type: 'bytes', pull });
  }
}

/** @type {(path: string | Buffer | URL, options?: { type?: string }) => MemoryBlob} */
exports.openAsBlob = (path, options = {}) => {
  const type = checkString(checkObject(options, 'options').type || '', 'options.type');
  const name = resolve(toPath(path));
  const version = versionOf(name);
  return new Blob(content.readFile(path)(), type, name, version);
};
