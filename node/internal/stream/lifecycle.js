'use strict';

// Construction, failure and destruction, which concern both sides of a stream at once.

const EventEmitter = require('../events');
const { AbortError } = require('../errors');
const { nextTick } = require('../timers/tasks');
const { Stream } = require('./base');
const faults = require('./faults');

const deferredTeardown = Symbol('deferredTeardown');

const has = (stream, fact) => Boolean(stream._readableState?.[fact] || stream._writableState?.[fact]);

function mark(stream, fact, value = true) {
  if (stream._readableState) stream._readableState[fact] = value;
  if (stream._writableState) stream._writableState[fact] = value;
}

/**
 * Keeps a stream's first error.
 * @type {(stream: Stream, error: unknown) => void}
 */
function recordError(stream, error) {
  if (!error) return;
  if (stream._readableState) stream._readableState.errored ||= error;
  if (stream._writableState) stream._writableState.errored ||= error;
}

function announceError(stream, error) {
  if (has(stream, 'errorEmitted')) return;
  mark(stream, 'errorEmitted');
  stream.emit('error', error);
}

function announceClose(stream, error) {
  if (error) announceError(stream, error);
  mark(stream, 'closeEmitted');
  if (has(stream, 'emitClose')) stream.emit('close');
}

function tearDown(stream, reason, callback) {
  let answered = false;
  const done = (error) => {
    if (answered) return;
    answered = true;
    recordError(stream, error);
    mark(stream, 'closed');
    if (typeof callback === 'function') callback(error);
    nextTick(announceClose, stream, error);
  };
  try {
    stream._destroy(reason || null, done);
  } catch (error) {
    done(error);
  }
}

/** @type {(stream: Stream, reason?: unknown, callback?: (error?: unknown) => void) => Stream} */
function destroy(stream, reason, callback) {
  if (has(stream, 'destroyed')) {
    if (typeof callback === 'function') callback();
    return stream;
  }
  recordError(stream, reason);
  mark(stream, 'destroyed');
  if ((stream._writableState ?? stream._readableState).constructed) tearDown(stream, reason, callback);
  else stream[deferredTeardown] = (error) => tearDown(stream, combine(error, reason), callback);
  return stream;
}

function combine(later, earlier) {
  if (!later || !earlier || later === earlier) return later || earlier;
  return Object.assign(new AggregateError([earlier, later], earlier.message), { code: earlier.code });
}

/**
 * Destroys a stream with an error, or only reports the error if the stream has no autoDestroy.
 * @type {(stream: Stream, error: unknown, later?: boolean) => void}
 */
function fail(stream, error, later) {
  if (has(stream, 'destroyed')) return;
  if (has(stream, 'autoDestroy')) {
    stream.destroy(error);
  } else if (error) {
    recordError(stream, error);
    if (later) nextTick(announceError, stream, error);
    else announceError(stream, error);
  }
}

function construct(stream) {
  let answered = false;
  const settle = (error) => {
    if (answered) return fail(stream, error ?? faults.calledTwice());
    answered = true;
    mark(stream, 'constructed');
    if (has(stream, 'destroyed')) return stream[deferredTeardown]?.(error);
    if (error) return fail(stream, error, true);
    stream._readableState?.start();
    stream._writableState?.start();
  };
  try {
    stream._construct((error) => nextTick(settle, error));
  } catch (error) {
    nextTick(settle, error);
  }
}

/**
 * The part of a constructor that follows the making of the sides.
 * @param {Stream} stream
 * @param {object | undefined} options
 * @param {string[]} hooks options that stand for the method of that name with an underscore
 */
function initialize(stream, options, hooks) {
  if (options) {
    for (const hook of hooks) if (typeof options[hook] === 'function') stream[`_${hook}`] = options[hook];
  }
  Stream.call(stream, options);
  if (options?.signal) require('./finished').addAbortSignal(options.signal, stream);
  if (typeof stream._construct !== 'function') return;
  mark(stream, 'constructed', false);
  nextTick(construct, stream);
}

/**
 * Destroys a stream of any generation. One that has not finished gets an AbortError in the absence of a reason.
 * @type {(stream: Stream, reason?: unknown) => void}
 */
function destroyAny(stream, reason) {
  const status = require('./status');
  if (!stream || status.isDestroyed(stream)) return;
  const error = reason || (status.isFinished(stream) ? reason : new AbortError());
  const request = [stream, stream.req].find((each) => each?.setHeader && typeof each.abort === 'function');
  // A request to an HTTP server lets go of its socket, so that it can still be answered.
  if (!request && typeof stream._dumped === 'boolean') stream.socket = null;
  if (request) request.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else {
    nextTick(() => {
      if (error) stream.emit('error', error);
      stream.emit('close');
    });
  }
  if (!stream.destroyed) stream[status.abandoned] = true;
}

/**
 * The members that Readable and Writable share.
 * @type {(side: '_readableState' | '_writableState', isComplete: (stream: Stream) => boolean) => object}
 */
const lifecycleMembers = (side, isComplete) => ({
  _destroy(error, callback) {
    callback(error);
  },
  _undestroy() {
    this._readableState?.reopen();
    this._writableState?.reopen();
  },
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
  async [Symbol.asyncDispose]() {
    const reason = this.destroyed || isComplete(this) ? null : new AbortError();
    if (!this.destroyed) this.destroy(reason);
    const error = await new Promise((resolve) => require('./finished').finished(this, resolve));
    const expected = side === '_readableState' ? error === reason : error?.name === 'AbortError';
    if (error && !expected) throw error;
  },
  get errored() {
    return this[side]?.errored ?? null;
  },
  get closed() {
    return this[side]?.closed ?? false;
  },
  get destroyed() {
    return this[side]?.destroyed ?? false;
  },
  set destroyed(value) {
    mark(this, 'destroyed', Boolean(value));
  },
});

module.exports = { destroy, destroyAny, fail, initialize, lifecycleMembers, recordError };
