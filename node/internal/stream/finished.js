'use strict';

const { AbortError, invalidArgType, notSupported } = require('../errors');
const { checkFunction, checkObject, checkSignal } = require('../errors/check');
const { nextTick } = require('../timers/tasks');
const { listen } = require('./base');
const faults = require('./faults');
const status = require('./status');

const STREAM_KINDS = ['ReadableStream', 'WritableStream', 'Stream'];
const isWeb = (stream) => status.isWebReadable(stream) || status.isWebWritable(stream);

/**
 * Calls back when the signal aborts, and returns the function that stops waiting.
 * @type {(signal: AbortSignal | undefined, callback: () => void) => () => void}
 */
function onAbort(signal, callback) {
  signal?.addEventListener('abort', callback, { once: true });
  return () => signal?.removeEventListener('abort', callback);
}

function watchStream(stream, options, report) {
  const { _readableState: input, _writableState: output } = stream;
  const reads = options.readable ?? status.hasReadSide(stream);
  const writes = options.writable ?? status.hasWriteSide(stream);
  const side = status.sideOf(stream);
  // A stream that will close by itself is only done once it has, since closing can still fail.
  const willClose =
    side?.autoDestroy &&
    side.emitClose &&
    side.closed === false &&
    reads === status.hasReadSide(stream) &&
    writes === status.hasWriteSide(stream);

  let readDone = Boolean(input && !input.errored && (input.endEmitted || (input.ended && input.length === 0)));
  let writeDone = Boolean(stream.writableFinished || (output && !output.errored && output.ended && output.length === 0));

  const sideDone = (otherIsWatched, otherIsDone, otherIsOpen) => {
    const closeFollows = willClose && !stream.destroyed && (otherIsWatched || !otherIsOpen);
    if (!closeFollows && (otherIsDone || !otherIsWatched)) report();
  };
  const ended = () => {
    readDone = true;
    sideDone(writes, writeDone, stream.writable);
  };
  const flushed = () => {
    writeDone = true;
    sideDone(reads, readDone, stream.readable);
  };
  const closed = () => {
    const error = output?.errored || input?.errored;
    if (error && typeof error !== 'boolean') return report(error);
    const readCut = reads && !readDone && !input?.endEmitted && status.hasReadSide(stream) && typeof stream.pause === 'function';
    const writeCut = writes && !writeDone && !output?.finished && !(output?.ended && output.length === 0);
    return readCut || writeCut ? report(faults.prematureClose()) : report();
  };
  const listeners = { end: ended, finish: flushed, close: closed };
  if (options.error !== false) listeners.error = report;
  if (writes && !output) {
    // The oldest writable streams have no 'finish'.
    const orFlushed = (listener) => () => {
      if (!stream.writable) flushed();
      listener();
    };
    Object.assign(listeners, { end: orFlushed(ended), close: orFlushed(closed) });
  }

  const isClosed = output?.closed || input?.closed || stream.closed === true;
  const failed = output?.errorEmitted || input?.errorEmitted;
  const onlySideIsOver =
    (!reads &&
      (writeDone || status.isWritable(stream) === false) &&
      !output?.pendingcb &&
      (!willClose || status.isReadable(stream))) ||
    (!writes && (readDone || status.isReadable(stream) === false) && (!willClose || status.isWritable(stream)));
  if (isClosed || (failed ? !willClose : onlySideIsOver)) nextTick(closed);
  return listen(stream, listeners);
}

function watchWeb(stream, report) {
  const closed = stream[Symbol.for('nodejs.webstream.isClosedPromise')];
  if (!closed) throw notSupported('stream.finished on a web stream');
  closed.promise.then(
    () => nextTick(report),
    (error) => nextTick(report, error),
  );
}

/**
 * Calls back once when a stream has ended, failed or closed too early. Returns the function that removes its listeners.
 * @type {(stream: object, options: object | Function, callback?: (error?: Error) => void) => () => void}
 */
function finished(stream, given, last) {
  const options = arguments.length === 2 ? {} : checkObject(given ?? {}, 'options');
  let callback = checkFunction(arguments.length === 2 ? given : last, 'callback');
  const signal = checkSignal(options.signal, 'options.signal');
  if (!isWeb(stream) && !status.isStream(stream)) throw invalidArgType('stream', STREAM_KINDS, stream);

  const report = (...outcome) => {
    const waiting = callback;
    callback = undefined;
    leaveSignal();
    waiting?.apply(stream, outcome);
  };
  const leaveStream = isWeb(stream) ? watchWeb(stream, report) : watchStream(stream, options, report);
  const aborted = () => {
    leaveStream?.();
    report(new AbortError(signal));
  };
  const leaveSignal = onAbort(signal, aborted);
  if (signal?.aborted) nextTick(aborted);
  return () => {
    callback = undefined;
    leaveSignal();
    leaveStream?.();
  };
}

/** @type {<T>(signal: AbortSignal, stream: T) => T} */
function addAbortSignal(signal, stream) {
  checkSignal(signal ?? null, 'signal');
  if (!isWeb(stream) && !status.isStream(stream)) throw invalidArgType('stream', STREAM_KINDS, stream);
  const method = isWeb(stream) ? Symbol.for('nodejs.webstream.controllerErrorFunction') : 'destroy';
  if (isWeb(stream) && !stream[method]) throw notSupported('stream.addAbortSignal on a web stream');
  const abort = () => stream[method](new AbortError(signal));
  if (signal.aborted) abort();
  else finished(stream, onAbort(signal, abort));
  return stream;
}

module.exports = { addAbortSignal, finished, onAbort };
