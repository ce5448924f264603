'use strict';

const { Buffer } = require('../buffer');
const { coded } = require('../errors');
const { Transform, finished } = require('../stream');
const { afterIO, nextTick } = require('../timers/tasks');
const { Codec } = require('./codec');
const constants = require('./constants');
const { flushesOf, isDeflate, ranged, settle } = require('./options');

const STATE = Symbol('state');
// Marks the empty chunk that carries a flush through the queue of writes.
const FLUSH = Symbol('flush');

function ZlibBase(kind, options) {
  const settings = settle(kind, options);
  Transform.call(this, {
    autoDestroy: true,
    ...options,
    flush: undefined,
    encoding: null,
    objectMode: false,
    writableObjectMode: false,
  });
  this[STATE] = { settings, waiting: undefined };
  this._handle = new Codec(settings);
  this.bytesWritten = 0;
}
Object.setPrototypeOf(ZlibBase, Transform);
Object.setPrototypeOf(ZlibBase.prototype, Transform.prototype);

/** Pushes output until the codec needs input, and waits whenever the reader has had enough. */
function pump(stream, done) {
  const codec = stream._handle;
  while (stream._handle === codec && codec) {
    let piece;
    try {
      piece = codec.read();
    } catch (error) {
      stream.destroy(error);
      return;
    }
    stream.bytesWritten = codec.consumed;
    if (piece === undefined) {
      if (codec.unread > 0) stream.push(null);
      break;
    }
    if (!stream.push(piece) && piece.length >= stream[STATE].settings.chunkSize) {
      stream[STATE].waiting = done;
      return;
    }
  }
  done();
}

function feed(stream, input, flush, done) {
  stream._handle?.write(input, flush);
  afterIO(() => pump(stream, done));
}

function openCodec(stream) {
  if (!stream._handle) throw coded(Error, 'ERR_INTERNAL_ASSERTION', 'zlib binding closed');
  return stream._handle;
}

Object.assign(ZlibBase.prototype, {
  _transform(chunk, _encoding, done) {
    feed(this, chunk, chunk[FLUSH] ?? this[STATE].settings.flush, done);
  },
  _flush(done) {
    feed(this, Buffer.alloc(0), this[STATE].settings.finishFlush, done);
  },
  // Writing is finished before the last output is read.
  _final(done) {
    done();
  },
  _read(size) {
    const { waiting } = this[STATE];
    this[STATE].waiting = undefined;
    if (waiting) afterIO(() => pump(this, waiting));
    else Transform.prototype._read.call(this, size);
  },
  _destroy(error, done) {
    this._handle = null;
    done(error);
  },
  // Undocumented, but tar compresses through it.
  _processChunk(chunk, flush) {
    const codec = openCodec(this);
    codec.write(chunk, flush);
    return codec.readAll();
  },
  flush(...args) {
    const [kind, callback] = typeof args[0] === 'function' ? [undefined, args[0]] : args;
    const { usual, highest } = flushesOf(this[STATE].settings);
    const mode = ranged(kind, 'kind', 0, highest, usual);
    if (!this.writableEnded) this.write(Object.assign(Buffer.alloc(0), { [FLUSH]: mode }), callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once('end', callback);
  },
  reset() {
    openCodec(this);
    this._handle = new Codec(this[STATE].settings);
  },
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
});

Object.defineProperty(ZlibBase.prototype, '_closed', {
  configurable: true,
  enumerable: true,
  get() {
    return !this._handle;
  },
});

// Undocumented, but pngjs passes them to the handle's writeSync.
Object.defineProperties(ZlibBase.prototype, {
  _outOffset: { configurable: true, writable: true, value: 0 },
  _chunkSize: {
    configurable: true,
    get() {
      return this[STATE]?.settings.chunkSize;
    },
  },
  _outBuffer: {
    configurable: true,
    get() {
      return this[STATE] && Buffer.alloc(this._chunkSize);
    },
  },
});

// Undocumented, but they are the only way to read these settings.
const tuning = {
  get _level() {
    return this[STATE].settings.level;
  },
  get _strategy() {
    return this[STATE].settings.strategy;
  },
};

function params(level, strategy, callback) {
  const { settings } = this[STATE];
  const next = {
    level: ranged(level, 'level', -1, 9, settings.level),
    strategy: ranged(strategy, 'strategy', 0, 4, settings.strategy),
  };
  this.flush(constants.Z_SYNC_FLUSH, () => {
    Object.assign(settings, next);
    this._handle?.tune(next.level, next.strategy);
    callback?.();
  });
}

/** @type {(name: string, kind: import('./options').Kind) => new (options?: object) => Transform} */
exports.defineStream = (name, kind) => {
  function Stream(options) {
    if (!(this instanceof Stream)) return new Stream(options);
    ZlibBase.call(this, kind, options);
  }
  Object.setPrototypeOf(Stream.prototype, ZlibBase.prototype);
  if (isDeflate(kind)) Object.defineProperties(Stream.prototype, Object.getOwnPropertyDescriptors(tuning)).params = params;
  return Object.setPrototypeOf(Object.defineProperty(Stream, 'name', { value: name }), ZlibBase);
};
