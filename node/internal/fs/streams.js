'use strict';

// The constructors are functions, and call fs through its exports, because graceful-fs and its kin patch both.

const { coded, outOfRange } = require('../errors');
const { checkBoolean, checkFunction, checkInteger } = require('../errors/check');
const { Readable, Writable, finished } = require('../stream');
const { toBuffer, toDescriptor, toOptions, toPath } = require('./arguments');
const content = require('./content');
const { NativePromise } = require('./forms');
const { FileHandle, holdOpen } = require('./handle');
const fs = require('./index');
const pending = require('./pending');
const { native } = require('./system');

const FILE = Symbol('file');
const WRITE_RETRIES = 5;

/** Options may be inherited. */
function flatten(settings) {
  const [options, flat] = [toOptions(settings), {}];
  for (const name in options) flat[name] = options[name];
  return flat;
}

function stateOf(stream) {
  const state = stream._readableState ?? stream._writableState;
  if (state) return state;
  throw coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${stream.constructor.name}`);
}

/** Sets up what both kinds of stream share, and returns the options for the base class. */
function attach(stream, path, options, defaultFlags) {
  const handle = options.fd instanceof FileHandle ? options.fd : undefined;
  if (handle && options.fs) throw coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The FileHandle with fs method is not implemented');
  const file = { calls: options.fs ?? fs, handle, flush: options.flush, busy: false, size: 0, whenIdle: undefined };
  Object.defineProperty(stream, FILE, { value: file });
  if (options.fd === undefined || options.fd === null) {
    checkFunction(file.calls.open, 'options.fs.open');
    stream.fd = null;
    stream.path = path instanceof Uint8Array ? path : toPath(path);
    stream.flags = options.flags ?? defaultFlags;
    stream.mode = options.mode ?? 0o666;
  } else {
    stream.fd = toDescriptor(handle ? handle.fd : options.fd);
    handle?.once('close', () => closeWithHandle(stream));
  }
  if (options.autoClose ?? true) checkFunction(file.calls.close, 'options.fs.close');
  stream.start = stream.pos = options.start === undefined ? undefined : checkInteger(options.start, 'start', 0);
  return { ...options, autoDestroy: options.autoClose ?? true };
}

/** What a stream was given is written before its handle closes. */
function closeWithHandle(stream) {
  const isWriting = stream._writableState && !stream.destroyed && !stream.errored && !stream.writableFinished;
  if (typeof stream.fd === 'number') {
    const { promise, resolve } = NativePromise.withResolvers();
    holdOpen(stream[FILE].handle, promise);
    stream[FILE].letGo = resolve;
    stream.once('close', resolve);
  }
  if (!isWriting) return void stream.destroy();
  stream.autoClose = true;
  if (!stream.writableEnded) stream.end();
}

/** Reads or writes, and holds back a close until that is over. */
function transfer(stream, direction, buffer, done) {
  const file = stream[FILE];
  file.busy = true;
  file.size = buffer.length;
  file.calls[direction](stream.fd, buffer, 0, buffer.length, stream.pos, (error, count) => {
    file.busy = false;
    if (!error && stream.pos !== undefined) stream.pos += count;
    done(error, count);
    file.whenIdle?.();
  });
}

function release(stream, done) {
  const { calls, handle, flush } = stream[FILE];
  const { fd } = stream;
  if (typeof fd !== 'number') return done();
  stream.fd = null;
  const close = (earlier) => {
    stream[FILE].letGo?.();
    if (handle) handle.close().then(() => done(earlier), done);
    else calls.close(fd, (error) => done(earlier ?? error));
  };
  return flush ? calls.fsync(fd, close) : close();
}

const shared = {
  _construct(done) {
    if (typeof this.fd === 'number') {
      pending.end(this);
      return done();
    }
    return this.open === shared.open ? openFile(this, done) : awaitReplacedOpen(this, done);
  },

  /** Only there to be replaced. */
  open() {},

  _destroy(reason, done) {
    const file = this[FILE];
    pending.end(this);
    const finish = () => release(this, (error) => done(error ?? reason));
    if (file.busy) file.whenIdle = finish;
    else finish();
  },

  get pending() {
    return this.fd === null;
  },

  get autoClose() {
    return stateOf(this).autoDestroy;
  },

  set autoClose(value) {
    stateOf(this).autoDestroy = value;
  },
};

function openFile(stream, done) {
  stream[FILE].calls.open(stream.path, stream.flags, stream.mode, (error, fd) => {
    pending.end(stream);
    if (error) return done(error);
    stream.fd = fd;
    // A script that was handed the number may go on using it without the stream.
    if (stream[FILE].calls === fs && stream.autoClose && stream.listenerCount('open') === 0) native.own(fd, stream);
    done();
    stream.emit('open', fd);
    stream.emit('ready');
  });
}

/** A subclass's own open() reports by emitting 'open' or 'error'. */
function awaitReplacedOpen(stream, done) {
  const { emit } = stream;
  stream.emit = (event, ...args) => {
    if (event !== 'open' && event !== 'error') return emit.call(stream, event, ...args);
    stream.emit = emit;
    if (event === 'error') return done(args[0]);
    done();
    return emit.call(stream, event, ...args);
  };
  stream.open();
}

function derive(Stream, Base, methods) {
  Object.setPrototypeOf(Stream, Base);
  Object.setPrototypeOf(Stream.prototype, Base.prototype);
  Object.assign(Object.defineProperties(Stream.prototype, Object.getOwnPropertyDescriptors(shared)), methods);
}

/** @type {(path: string | Buffer | URL, options?: string | object) => void} */
function ReadStream(path, settings) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, settings);
  const options = attach(this, path, flatten(settings), 'r');
  checkFunction(this[FILE].calls.read, 'options.fs.read');
  this.end = options.end === undefined ? Number.POSITIVE_INFINITY : options.end;
  if (this.end !== Number.POSITIVE_INFINITY) checkInteger(this.end, 'end', 0);
  if (this.start > this.end) throw outOfRange('start', `<= "end" (here: ${this.end})`, this.start);
  this.bytesRead = 0;
  Readable.call(this, { ...options, highWaterMark: options.highWaterMark ?? 64 * 1024 });
}

const MEBIBYTE = 2 ** 20;

/** Cuts a large read down to what the file can fill, since a failed allocation would end the host. */
function affordable(stream, size) {
  if (size <= MEBIBYTE) return size;
  let available = 64 * MEBIBYTE;
  try {
    if (stream[FILE].calls === fs) available = fs.fstatSync(stream.fd).size;
  } catch {
    // The read will say what is wrong.
  }
  return Math.min(size, Math.max(available, MEBIBYTE), 1024 * MEBIBYTE);
}

derive(ReadStream, Readable, {
  _read(wanted) {
    const size = affordable(this, Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead)));
    if (size <= 0) return void this.push(null);
    const buffer = toBuffer(new ArrayBuffer(size));
    transfer(this, 'read', buffer, (error, count) => {
      if (this.destroyed) return;
      if (error) return void (this.autoClose ? this.destroy(error) : this.emit('error', error));
      this.bytesRead += count;
      if (count === 0) this.push(null);
      else this.push(count === size ? buffer : toBuffer(buffer.buffer.slice(0, count)));
    });
  },

  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

/** @type {(path: string | Buffer | URL, options?: string | object) => void} */
function WriteStream(path, settings) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, settings);
  const options = attach(this, path, flatten(settings), 'w');
  if (checkBoolean(options.flush ?? false, 'options.flush')) checkFunction(this[FILE].calls.fsync, 'options.fs.fsync');
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true });
  if (options.encoding) this.setDefaultEncoding(options.encoding);
  expectWrites(this);
}

function expectWrites(stream) {
  pending.begin(stream, (stepFailed) => writeBuffered(stream, stepFailed));
}

/** Writes what a stream still holds, when the event loop is over. Its write under way has been made, or has failed. */
function writeBuffered(stream, stepFailed) {
  const file = stream[FILE];
  const chunks = stream.writableBuffer.map(({ chunk }) => chunk);
  if (stream.destroyed || (chunks.length === 0 && !file.flush && !(stream.pending && stream.writableEnded))) return;
  if (file.calls !== fs || stream._write !== ownWrite || (file.busy && stepFailed)) {
    throw new Error(`the stream to '${stream.path ?? stream.fd}' was cut short`);
  }
  const fd = stream.fd ?? content.open(stream.path, stream.flags, stream.mode)();
  content.writev(fd, chunks, stream.pos === undefined ? undefined : stream.pos + (file.busy ? file.size : 0))();
  if (file.flush) content.fsync(fd)();
}

derive(WriteStream, Writable, {
  _write(chunk, encoding, done, fruitless = 0) {
    expectWrites(this);
    transfer(this, 'write', chunk, (error, count) => {
      pending.end(this);
      if (error && (error.code !== 'EAGAIN' || fruitless === WRITE_RETRIES)) return done(error);
      if (this.destroyed) return done(coded(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'));
      const written = error ? 0 : count;
      this.bytesWritten += written;
      if (written === chunk.length) return done();
      return this._write(chunk.subarray(written), encoding, done, error ? fruitless + 1 : 0);
    });
  },

  _writev(entries, done) {
    this._write(require('../buffer').Buffer.concat(entries.map(({ chunk }) => chunk)), 'buffer', done);
  },

  close(callback) {
    if (callback && this.closed) return require('../timers/tasks').nextTick(callback);
    if (callback) this.once('close', callback);
    if (!this.autoClose) this.once('finish', () => this.destroy());
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

const ownWrite = WriteStream.prototype._write;

module.exports = { ReadStream, WriteStream };
