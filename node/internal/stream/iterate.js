'use strict';

const { checkObject } = require('../errors/check');
const { finished } = require('./finished');
const { destroyAny } = require('./lifecycle');

/**
 * Iterates over a readable stream. As with an async generator, nothing starts before the first request, and requests take turns.
 * @param {import('stream').Readable} source
 * @param {{ destroyOnReturn?: boolean }} [options]
 * @returns {AsyncIterableIterator<unknown>}
 */
exports.iterate = (source, options) => {
  if (options !== undefined) checkObject(options, 'options');
  const stream = typeof source.read === 'function' ? source : require('./readable').Readable.wrap(source, { objectMode: true });
  let stopWatching;
  let outcome;
  let wake;
  let over = false;
  const notify = () => wake?.();

  function release(failed) {
    if (over) return;
    over = true;
    if (!stopWatching) return;
    const left = !outcome;
    const destroys = left ? options?.destroyOnReturn !== false : stream._readableState?.autoDestroy;
    if (destroys && (failed || options?.destroyOnReturn !== false)) return destroyAny(stream, null);
    stream.removeListener('readable', notify);
    stopWatching();
  }

  async function next() {
    if (!over && !stopWatching) {
      stream.on('readable', notify);
      stopWatching = finished(stream, { writable: false }, (error) => {
        outcome = { error };
        notify();
      });
    }
    while (!over) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) return { value: await chunk, done: false };
      if (outcome) {
        release(Boolean(outcome.error));
        if (outcome.error) throw outcome.error;
      } else {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
    }
    return { value: undefined, done: true };
  }

  let pending = 0;
  let latest;
  const settled = () => pending--;
  function inTurn(step) {
    latest = pending++ === 0 ? step() : latest.then(step, step);
    latest.then(settled, settled);
    return latest;
  }

  return {
    stream,
    next: () => inTurn(next),
    return: (value) =>
      inTurn(async () => {
        release(false);
        return { value: await value, done: true };
      }),
    throw: (error) =>
      inTurn(async () => {
        release(true);
        throw error;
      }),
    [Symbol.asyncIterator]() {
      return this;
    },
    async [Symbol.asyncDispose]() {
      await this.return();
    },
  };
};
