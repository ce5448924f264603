'use strict';

const { Deferred, core, ignore } = require('./webshared');

/**
 * Makes two streams that each give what the source gives.
 * @param {import('./websource').Source} source
 * @param {typeof ReadableStream} Stream
 * @param {(chunk: unknown) => unknown} [copy] makes the second stream's chunk
 * @returns {ReadableStream[]}
 */
exports.tee = (source, Stream, copy = (chunk) => chunk) => {
  const { closed } = source.acquire();
  const reasons = new Map();
  const ended = new Deferred();
  let reading;

  const fail = (error) => {
    for (const branch of branches) branch.error(error);
  };

  function share({ done, value }) {
    const [first, second] = branches;
    if (done) {
      first.close();
      second.close();
      return;
    }
    const other = second.isOpen ? copy(value) : undefined;
    if (first.isOpen) first.enqueue(value);
    if (second.isOpen) second.enqueue(other);
  }

  /** @param {import('./webbytes').ByteSource} [lender] the branch whose buffer was read into */
  function shareBytes({ done, value }, lender) {
    const takers = branches.filter((branch) => branch.isOpen && branch !== lender);
    if (value?.length > 0) {
      for (const branch of takers) branch.enqueue(!lender && branch === takers.at(-1) ? value : value.slice());
      if (lender?.isOpen) lender.respondWithNewView(value);
    }
    if (!done) return;
    for (const branch of branches) {
      branch.close();
      if (branch === lender && value?.buffer.detached === false && branch.byobRequest) branch.respondWithNewView(value);
      else branch.byobRequest?.respond(0);
    }
  }

  function pull(index) {
    // A branch that asks during a read is served by it, or else asks again.
    if (reading) return reading.then(() => branches[index].fill());
    const view = branches[index].byobRequest?.view;
    reading = (view ? source.readInto(view, 1) : source.read()).then((result) => {
      reading = undefined;
      try {
        if (source.isBytes) shareBytes(result, view && branches[index]);
        else share(result);
      } catch (error) {
        fail(error);
        ended.resolve(source.cancel(error));
      }
    }, ignore);
    return reading;
  }

  function cancel(index, reason) {
    if (reasons.set(index, reason).size === 2) ended.resolve(source.cancel([reasons.get(0), reasons.get(1)]));
    return ended.promise;
  }

  const type = source.isBytes ? 'bytes' : undefined;
  const streams = [0, 1].map((index) => new Stream({ type, pull: () => pull(index), cancel: (reason) => cancel(index, reason) }));
  const branches = streams.map((stream) => stream[core]);
  closed.promise.then(undefined, fail).then(() => ended.resolve());
  return streams;
};
