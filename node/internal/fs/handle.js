'use strict';

const { notSupported } = require('../errors');
const EventEmitter = require('../events');
const { toBuffer } = require('./arguments');
const content = require('./content');
const { promised } = require('./forms');
const metadata = require('./metadata');
const promises = require('./promises');
const { native } = require('./system');

const CLOSED = -1;

/** What fs.promises.open gives. */
class FileHandle extends EventEmitter {
  #fd;
  #closing;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
    native.own(fd, this);
  }

  get fd() {
    return this.#fd;
  }

  #open(syscall) {
    if (this.#fd === CLOSED) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
    return this;
  }

  async #run(syscall, operation, ...args) {
    return await promised(operation(this.#open(syscall).fd, ...args));
  }

  // Work is done in the order asked, so what is under way ends before the descriptor closes.
  close = () => {
    if (this.#fd !== CLOSED) {
      native.disown(this.#fd);
      this.#closing = promised(content.close(this.#fd));
      this.#fd = CLOSED;
      this.emit('close');
    }
    return this.#closing;
  };

  async read(first, ...rest) {
    const direct = ArrayBuffer.isView(first);
    const buffer = direct ? first : (first?.buffer ?? toBuffer(new ArrayBuffer(16384)));
    return { __proto__: null, bytesRead: await this.#run('read', content.read, buffer, ...(direct ? rest : [first])), buffer };
  }

  async readv(buffers, position) {
    return { __proto__: null, bytesRead: await this.#run('readv', content.readv, buffers, position), buffers };
  }

  async write(buffer, ...rest) {
    return { __proto__: null, bytesWritten: await this.#run('write', content.write, buffer, ...rest), buffer };
  }

  async writev(buffers, position) {
    return { __proto__: null, bytesWritten: await this.#run('writev', content.writev, buffers, position), buffers };
  }

  async readFile(options) {
    return await promises.readFile(this.#open('readFile'), options);
  }

  async writeFile(data, options) {
    await promises.writeFile(this.#open('writeFile'), data, options);
  }

  async appendFile(data, options) {
    await promises.appendFile(this.#open('writeFile'), data, options);
  }

  stat(options) {
    return this.#run('fstat', metadata.fstat, options);
  }

  chmod(mode) {
    return this.#run('fchmod', metadata.fchmod, mode);
  }

  chown(uid, gid) {
    return this.#run('fchown', metadata.fchown, uid, gid);
  }

  utimes(accessed, modified) {
    return this.#run('futimes', metadata.futimes, accessed, modified);
  }

  truncate(length) {
    return this.#run('ftruncate', content.ftruncate, length);
  }

  sync() {
    return this.#run('fsync', content.fsync);
  }

  datasync() {
    return this.#run('fdatasync', content.fdatasync);
  }

  createReadStream(options) {
    return new (require('./streams').ReadStream)(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return new (require('./streams').WriteStream)(undefined, { ...options, fd: this });
  }

  readLines(options) {
    return require('../readline').createInterface({ input: this.createReadStream(options), crlfDelay: Number.POSITIVE_INFINITY });
  }

  readableWebStream() {
    throw notSupported('FileHandle.readableWebStream');
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }
}

module.exports = { FileHandle };
