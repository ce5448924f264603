'use strict';

const { ReadableStream } = require('./webreadable');
const { ignore } = require('./webshared');
const { TransformStream } = require('./webtransform');
const { WritableStream } = require('./webwritable');

/**
 * Prepares to transfer a stream. Its heir gets copies of the chunks, through a pipe that `start` lays.
 * @param {unknown} stream
 * @param {(chunk: unknown) => unknown} copy
 * @returns {{ heir: object, isLocked: boolean, start: () => void } | undefined} nothing if it is not a stream
 */
function prepareTransfer(stream, copy) {
  if (stream instanceof TransformStream) {
    const [readable, writable] = [stream.readable, stream.writable].map((side) => prepareTransfer(side, copy));
    const heir = Object.defineProperties(new TransformStream(), {
      readable: { value: readable.heir },
      writable: { value: writable.heir },
    });
    const start = () => {
      readable.start();
      writable.start();
    };
    return { heir, isLocked: readable.isLocked || writable.isLocked, start };
  }
  const reads = stream instanceof ReadableStream;
  if (!reads && !(stream instanceof WritableStream)) return undefined;
  const transform = (chunk, controller) => controller.enqueue(copy(chunk));
  const { readable, writable } = new TransformStream({ transform });
  const start = () => void (reads ? stream.pipeTo(writable) : readable.pipeTo(stream)).then(undefined, ignore);
  return { heir: reads ? readable : writable, isLocked: stream.locked, start };
}

module.exports = { prepareTransfer };
