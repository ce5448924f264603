'use strict';

const { Deferred, ignore, invalidState } = require('./webshared');

/**
 * Moves chunks from a source to a sink, and carries the end of either to the other.
 * @param {import('./websource').Source} source
 * @param {object} sink
 * @param {{ preventAbort?: boolean, preventCancel?: boolean, preventClose?: boolean, signal?: AbortSignal }} options
 * @returns {Promise<void>}
 */
exports.pipe = (source, sink, { preventAbort, preventCancel, preventClose, signal }) => {
  const reader = source.acquire();
  const writer = sink.acquire();
  const outcome = new Deferred();
  let lastWrite;
  let stopping = false;
  let watch;
  source.disturbed = true;

  // The first ending wins. What was already read is written before it takes effect.
  async function stop(ending) {
    if (stopping) return;
    stopping = true;
    let awaited;
    do {
      awaited = lastWrite;
      await awaited;
    } while (awaited !== lastWrite);
    try {
      outcome.resolve(await ending());
    } catch (error) {
      outcome.reject(error);
    }
    sink.release();
    source.release();
    watch?.[Symbol.dispose]();
  }

  const fail = (reason, { abort, cancel }) =>
    stop(async () => {
      await Promise.all([
        abort && !preventAbort && sink.abort(reason),
        cancel && !preventCancel && source.state === 'readable' && source.cancel(reason),
      ]);
      throw reason;
    });
  const sourceFailed = (reason) => fail(reason, { abort: true });
  const sinkFailed = (reason) => fail(reason, { cancel: true });
  const aborted = () => fail(signal.reason, { abort: true, cancel: true });
  const sourceClosed = () =>
    stop(() => {
      if (sink.state === 'errored') throw sink.failure;
      return preventClose || sink.isClosing ? undefined : sink.close();
    });

  async function pump() {
    while (!stopping) {
      await writer.ready.promise;
      if (stopping) return;
      const { done, value } = await source.read();
      if (done || !outcome.pending) return;
      lastWrite = sink.write(value).then(undefined, ignore);
    }
  }

  if (signal?.aborted) aborted();
  else if (source.state === 'errored') sourceFailed(source.failure);
  else if (sink.state === 'errored') sinkFailed(sink.failure);
  else if (source.state === 'readable' && sink.isClosing) sinkFailed(invalidState('Destination WritableStream is closed'));
  else if (signal) watch = require('../events').addAbortListener(signal, aborted);
  reader.closed.promise.then(sourceClosed, sourceFailed);
  writer.closed.promise.then(undefined, sinkFailed);
  pump().then(undefined, ignore);
  return outcome.promise;
};
