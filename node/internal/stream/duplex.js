'use strict';

const { nextTick } = require('../timers/tasks');
const { extend, inherit } = require('./base');
const faults = require('./faults');
const { initialize } = require('./lifecycle');
const { Readable } = require('./readable');
const { ReadableState } = require('./readside');
const { writingMembers } = require('./writable');
const { WritableState } = require('./writeside');

/** The callback of a write that waits for the reader to want more. */
const heldWrite = Symbol('heldWrite');

function releaseWrite(stream) {
  const callback = stream[heldWrite];
  stream[heldWrite] = null;
  callback?.();
}

/** @param {import('stream').DuplexOptions} [options] */
function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  this._readableState = new ReadableState(options, this, true);
  this._writableState = new WritableState(options, this, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false) {
    Object.assign(this._writableState, { writable: false, ending: true, ended: true, finished: true });
  }
  initialize(this, options, ['read', 'write', 'writev', 'final', 'destroy', 'construct']);
}

inherit(Duplex, Readable);
extend(Duplex, writingMembers);
Object.assign(Duplex, {
  fromWeb: (pair, options) => require('./adapters').duplexFromWeb(pair, options),
  toWeb: (duplex, options) => require('./adapters').duplexToWeb(duplex, options),
  from: (body) => require('./compose').duplexFrom(body, 'body'),
});

/** @param {import('stream').TransformOptions} [options] */
function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  Duplex.call(this, options);
  this._readableState.sync = false;
  this[heldWrite] = null;
  if (typeof options?.transform === 'function') this._transform = options.transform;
  if (typeof options?.flush === 'function') this._flush = options.flush;
  this.on('prefinish', flushAfterOwnFinal);
}

function flushAndEnd(callback) {
  const done = (error, chunk) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (chunk !== undefined && chunk !== null) this.push(chunk);
    this.push(null);
    callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(done);
  else done();
}

function flushAfterOwnFinal() {
  if (this._final !== flushAndEnd) flushAndEnd.call(this);
}

inherit(Transform, Duplex);
extend(Transform, {
  _final: flushAndEnd,
  _transform() {
    throw faults.unimplemented('_transform');
  },
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return callback(error);
      if (result !== undefined && result !== null) this.push(result);
      if (output.ended) nextTick(callback);
      else if (this._writableState.ended || output.length === before || output.length < output.highWaterMark) callback();
      else this[heldWrite] = callback;
    });
  },
  _read() {
    releaseWrite(this);
  },
});

/** @param {import('stream').TransformOptions} [options] */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

inherit(PassThrough, Transform);
extend(PassThrough, {
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  },
});

/** @type {(options?: import('stream').DuplexOptions) => [Duplex, Duplex]} */
function duplexPair(options) {
  const pair = [new Duplex(options), new Duplex(options)];
  pair.forEach((near, index) => {
    const far = pair[1 - index];
    near._read = () => releaseWrite(near);
    near._write = (chunk, _encoding, callback) => {
      if (chunk?.length === 0 && !near.writableObjectMode) return nextTick(callback);
      far.push(chunk);
      far[heldWrite] = callback;
    };
    near._final = (callback) => {
      far.on('end', callback);
      far.push(null);
    };
    near._destroy = (error, callback) => {
      if (!far.destroyed) nextTick(() => (error ? far.destroy() : far.push(null)));
      callback(error);
    };
  });
  return pair;
}

module.exports = { Duplex, PassThrough, Transform, duplexPair };
