'use strict';

const { coded } = require('../errors');
const { checkBoolean, checkObject } = require('../errors/check');
const EventEmitter = require('../events');
const { toBuffer } = require('./arguments');
const content = require('./content');
const { NativePromise, promised } = require('./forms');
const metadata = require('./metadata');
const promises = require('./promises');
const { native } = require('./system');

const CLOSED = -1;

/** Keeps a handle's descriptor open until work of several steps has settled. @type {(handle: FileHandle, work: Promise<unknown>) => void} */
let holdOpen;

/** What fs.promises.open gives. */
class FileHandle extends EventEmitter {
  #fd;
  #closing;
  #holds;
  #isStreamed = false;

  static {
    holdOpen = (handle, work) => {
      handle.#holds = Promise.allSettled([handle.#holds, work]).then(() => {});
    };
  }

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
      const work = content.close(this.#fd);
      const { promise, resolve } = NativePromise.withResolvers();
      [this.#fd, this.#closing] = [CLOSED, promise];
      try {
        this.emit('close');
      } finally {
        resolve(this.#holds?.then(() => promised(work)) ?? promised(work));
      }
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

  /** @param {{ autoClose?: boolean, type?: 'bytes' }} [options] */
  readableWebStream(options = {}) {
    const { autoClose = false, type = 'bytes' } = checkObject(options, 'options');
    checkBoolean(autoClose, 'options.autoClose');
    if (this.#fd === CLOSED || this.#isStreamed) {
      throw coded(Error, 'ERR_INVALID_STATE', `Invalid state: The FileHandle is ${this.#fd === CLOSED ? 'closed' : 'locked'}`);
    }
    this.#isStreamed = true;
    if (type !== 'bytes') {
      // The misspelling is Node's.
      const warning = 'A non-"bytes" options.type has no effect. A byte-oriented steam is always created.';
      require('../process/native').current().emitWarning(warning, 'ExperimentalWarning');
    }
    const finish = () => (autoClose ? this.close() : undefined);
    const pull = async (controller) => {
      // A cancelled stream has no request.
      const view = controller.byobRequest?.view;
      if (!view) return;
      const { bytesRead } = await this.read(view, 0, view.length);
      if (!controller.byobRequest) return;
      if (bytesRead === 0) controller.close();
      controller.byobRequest.respond(bytesRead);
      if (bytesRead === 0) await finish();
    };
    const { ReadableStream } = require('../stream/webreadable');
    const stream = new ReadableStream({ type: 'bytes', autoAllocateChunkSize: 16384, pull, cancel: finish });
    const source = stream[require('../stream/webshared').core];
    this.once('close', () => source.isOpen && source.cancel());
    return stream;
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }
}

module.exports = { FileHandle, holdOpen };
