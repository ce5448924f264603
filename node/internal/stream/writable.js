'use strict';

const { nextTick } = require('../timers/tasks');
const { Stream, extend, inherit } = require('./base');
const { checkEncoding } = require('./chunks');
const faults = require('./faults');
const { destroy, fail, initialize, lifecycleMembers } = require('./lifecycle');
const { WritableState } = require('./writeside');

/** @param {import('stream').WritableOptions} [options] */
function Writable(options) {
  if (!(this instanceof Writable) && !(this instanceof Stream.Duplex)) return new Writable(options);
  this._writableState = new WritableState(options, this, this instanceof Stream.Duplex);
  initialize(this, options, ['write', 'writev', 'final', 'destroy', 'construct']);
}

inherit(Writable, Stream);

// A Duplex inherits from Readable alone, yet counts as a Writable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

/** What Duplex has too. */
const writingMembers = {
  _write(chunk, encoding, callback) {
    if (!this._writev) throw faults.unimplemented('_write');
    this._writev([{ chunk, encoding }], callback);
  },
  _writev: null,
  write(chunk, encoding, callback) {
    const side = this._writableState;
    return (typeof encoding === 'function' ? side.write(chunk, null, encoding) : side.write(chunk, encoding, callback)) === true;
  },
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') this._writableState.end(null, null, chunk);
    else if (typeof encoding === 'function') this._writableState.end(chunk, null, encoding);
    else this._writableState.end(chunk, encoding, callback);
    return this;
  },
  cork() {
    this._writableState.corked++;
  },
  uncork() {
    const side = this._writableState;
    if (side.corked > 0 && --side.corked === 0) side.flush();
  },
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkEncoding(typeof encoding === 'string' ? encoding.toLowerCase() : encoding);
    return this;
  },
  destroy(error, callback) {
    const side = this._writableState;
    if (!side.destroyed) nextTick(() => side.rejectWaiting());
    return destroy(this, error, callback);
  },

  get writable() {
    const side = this._writableState;
    return Boolean(side) && side.writable !== false && !(side.destroyed || side.errored || side.ending || side.ended);
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableNeedDrain() {
    const side = this._writableState;
    return Boolean(side) && side.needDrain && !side.destroyed && !side.ending;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
};

extend(Writable, writingMembers);
extend(
  Writable,
  lifecycleMembers('_writableState', (stream) => stream.writableFinished),
);
extend(Writable, {
  pipe() {
    fail(this, faults.cannotPipe());
  },
  get writableAborted() {
    const side = this._writableState;
    return side.writable !== false && Boolean(side.destroyed || side.errored) && !side.finished;
  },
});

Object.assign(Writable, {
  WritableState,
  fromWeb: (stream, options) => require('./adapters').writableFromWeb(stream, options),
  toWeb: (stream) => require('./adapters').writableToWeb(stream),
});

module.exports = { Writable, writingMembers };
