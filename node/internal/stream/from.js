'use strict';

const { Buffer } = require('../buffer');
const { invalidArgType } = require('../errors');
const { nextTick } = require('../timers/tasks');
const { listen } = require('./base');
const faults = require('./faults');
const { fail } = require('./lifecycle');
const { isIterable } = require('./status');

/**
 * Makes a stream that reads from an iterable.
 * @type {<T>(Class: new (options: object) => T, iterable: Iterable<unknown> | AsyncIterable<unknown>, options?: object) => T}
 */
exports.fromIterable = (Class, iterable, options) => {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    const read = function () {
      this.push(iterable);
      this.push(null);
    };
    return new Class({ objectMode: true, ...options, read });
  }
  if (!isIterable(iterable)) throw invalidArgType('iterable', ['Iterable'], iterable);
  const isAsync = Boolean(iterable[Symbol.asyncIterator]);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let pulling = false;

  async function pull() {
    pulling = true;
    try {
      for (let wanted = true; wanted; ) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        const chunk = !isAsync && typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw faults.nullChunk();
        wanted = stream.push(chunk);
      }
      pulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }

  async function close(error) {
    if (error && typeof iterator.throw === 'function') {
      const { value, done } = await iterator.throw(error);
      await value;
      if (done) return;
    }
    if (typeof iterator.return === 'function') await (await iterator.return()).value;
  }

  stream._read = () => {
    if (!pulling) pull();
  };
  stream._destroy = (reason, callback) => {
    close(reason).then(
      () => nextTick(callback, reason),
      (error) => nextTick(callback, error || reason),
    );
  };
  return stream;
};

/**
 * Implements `readable.wrap`.
 * @type {(stream: import('stream').Readable, source: import('stream').Stream) => void}
 */
exports.feedFromLegacy = (stream, source) => {
  let paused = false;
  const destroy = () => stream.destroy();
  listen(source, {
    data(chunk) {
      if (stream.push(chunk) || !source.pause) return;
      paused = true;
      source.pause();
    },
    end: () => stream.push(null),
    error: (error) => fail(stream, error),
    close: destroy,
    destroy,
  });
  stream._read = () => {
    if (!paused) return;
    paused = false;
    source.resume?.();
  };
  for (const key of Object.keys(source)) {
    if (stream[key] === undefined && typeof source[key] === 'function') stream[key] = source[key].bind(source);
  }
};
