'use strict';

const { Stream } = require('./base');
const { asBuffer } = require('./chunks');
const { Duplex, PassThrough, Transform, duplexPair } = require('./duplex');
const { addAbortSignal, finished } = require('./finished');
const { destroyAny } = require('./lifecycle');
const { Readable } = require('./readable');
const { getDefaultHighWaterMark, setDefaultHighWaterMark } = require('./side');
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = require('./status');
const { Writable } = require('./writable');

module.exports = Object.assign(Stream, {
  isDestroyed,
  isDisturbed,
  isErrored,
  isReadable,
  isWritable,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  duplexPair,
  pipeline: (...args) => require('./pipeline').pipeline(...args),
  addAbortSignal,
  finished,
  destroy: destroyAny,
  compose: (...stages) => require('./compose').compose(...stages),
  setDefaultHighWaterMark,
  getDefaultHighWaterMark,
  promises: require('./promises'),
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (value) => value instanceof Uint8Array,
  _uint8ArrayToBuffer: asBuffer,
});

for (const name of ['pipeline', 'finished']) {
  Object.defineProperty(Stream[name], Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    value: Stream.promises[name],
  });
}
