'use strict';

const { Stream, extend, inherit } = require('./base');
const faults = require('./faults');
const { destroy, initialize, lifecycleMembers } = require('./lifecycle');
const { connect, disconnect } = require('./pipe');
const { ReadableState } = require('./readside');

/** @param {import('stream').ReadableOptions} [options] */
function Readable(options) {
  if (!(this instanceof Readable)) return new Readable(options);
  this._readableState = new ReadableState(options, this, this instanceof Stream.Duplex);
  initialize(this, options, ['read', 'destroy', 'construct']);
}

inherit(Readable, Stream);
extend(
  Readable,
  lifecycleMembers('_readableState', (stream) => stream.readableEnded),
);

extend(Readable, {
  _read() {
    throw faults.unimplemented('_read');
  },
  destroy(error, callback) {
    return destroy(this, error, callback);
  },
  push(chunk, encoding) {
    return this._readableState.accept(chunk, encoding, false);
  },
  unshift(chunk, encoding) {
    return this._readableState.accept(chunk, encoding, true);
  },
  read(size) {
    return this._readableState.read(size);
  },
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },
  isPaused() {
    return this._readableState.paused || this._readableState.flowing === false;
  },
  pause() {
    if (!this._readableState.destroyed) this._readableState.pause();
    return this;
  },
  resume() {
    if (!this._readableState.destroyed) this._readableState.resume();
    return this;
  },
  pipe(target, options) {
    connect(this, target, options);
    return target;
  },
  unpipe(target) {
    disconnect(this, target);
    return this;
  },
  on(event, listener) {
    Stream.prototype.on.call(this, event, listener);
    const side = this._readableState;
    if (event === 'readable') side.readableListenerAdded();
    if (event === 'data') {
      side.readableListening ||= this.listenerCount('readable') > 0;
      if (side.flowing !== false) this.resume();
    }
    return this;
  },
  removeListener(event, listener) {
    Stream.prototype.removeListener.call(this, event, listener);
    if (event === 'readable') this._readableState.readableListenerRemoved();
    return this;
  },
  removeAllListeners(...events) {
    Stream.prototype.removeAllListeners.apply(this, events);
    if (events[0] === 'readable' || events[0] === undefined) this._readableState.readableListenerRemoved();
    return this;
  },
  wrap(source) {
    require('./from').feedFromLegacy(this, source);
    return this;
  },
  iterator(options) {
    return require('./iterate').iterate(this, options);
  },
  [Symbol.asyncIterator]() {
    return require('./iterate').iterate(this);
  },
  compose(stream, options) {
    return require('./compose').composeOnto(this, stream, options);
  },

  get readable() {
    const side = this._readableState;
    return Boolean(side) && side.readable !== false && !side.destroyed && !side.errorEmitted && !side.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const side = this._readableState;
    return side.readable !== false && Boolean(side.destroyed || side.errored) && !side.endEmitted;
  },
  get readableBuffer() {
    return this._readableState?.buffer.slice(this._readableState.bufferIndex);
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
});

Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

for (const name of ['drop', 'filter', 'flatMap', 'map', 'take', 'every', 'forEach', 'reduce', 'toArray', 'some', 'find']) {
  const { [name]: value } = {
    [name](...args) {
      return require('./operators')[name](this, ...args);
    },
  };
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

Object.assign(Readable, {
  ReadableState,
  from: (iterable, options) => require('./from').fromIterable(Readable, iterable, options),
  fromWeb: (stream, options) => require('./adapters').readableFromWeb(stream, options),
  toWeb: (stream, options) => require('./adapters').readableToWeb(stream, options),
  wrap(source, options) {
    const destroySource = (error, done) => {
      Stream.destroy(source, error);
      done(error);
    };
    const objectMode = source.readableObjectMode ?? source.objectMode ?? true;
    return new Readable({ objectMode, ...options, destroy: destroySource }).wrap(source);
  },
});

module.exports = { Readable };
