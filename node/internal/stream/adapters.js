'use strict';

// Conversions between Node's streams and web streams.

const { Buffer } = require('../buffer');
const { AbortError, invalidArgType, invalidArgValue } = require('../errors');
const { checkBoolean, checkObject, checkOneOf } = require('../errors/check');
const { nextTick } = require('../timers/tasks');
const { Duplex } = require('./duplex');
const { Readable } = require('./readable');
const { Writable } = require('./writable');
const { finished } = require('./finished');
const { destroyAny } = require('./lifecycle');
const status = require('./status');

const asAbort = (error) => (error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError({ reason: error }) : error);

/** Calls back outside the promise, so that what the callback throws is an uncaught exception. */
function answer(promise, callback) {
  promise.then(
    () => nextTick(callback),
    (error) => nextTick(callback, error),
  );
}

function checkReadable(stream, name) {
  if (!status.isWebReadable(stream)) throw invalidArgType(name, 'ReadableStream', stream);
  return stream;
}

function checkWritable(stream, name) {
  if (!status.isWebWritable(stream)) throw invalidArgType(name, 'WritableStream', stream);
  return stream;
}

/** Checks the options first, so that a refusal leaves the streams unlocked. */
function fromWeb(Class, readable, writable, options = {}) {
  const { objectMode = false, decodeStrings = true, encoding } = checkObject(options, 'options');
  checkBoolean(objectMode, 'options.objectMode');
  if (!readable) checkBoolean(decodeStrings, 'options.decodeStrings');
  else if (encoding !== undefined && !Buffer.isEncoding(encoding)) throw invalidArgValue('options.encoding', encoding);
  const [reader, writer] = [readable?.getReader(), writable?.getWriter()];
  const stream = new Class({
    allowHalfOpen: false,
    ...options,
    read() {
      reader.read().then(({ value, done }) => stream.push(done ? null : value), failed);
    },
    write: (chunk, _encoding, callback) => answer(writer.write(chunk), callback),
    final: (callback) => answer(writer.close(), callback),
    destroy(error, callback) {
      const closing = [reader?.cancel(error)];
      if (writer && !stream.writableFinished) closing.push(error ? writer.abort(error) : writer.close());
      answer(Promise.allSettled(closing), () => callback(error));
    },
  });
  const failed = (error) => destroyAny(stream, error);
  reader?.closed.catch(failed);
  writer?.closed.catch(failed);
  return stream;
}

/** @type {(stream: ReadableStream, options?: object) => Readable} */
exports.readableFromWeb = (stream, options) => fromWeb(Readable, checkReadable(stream, 'readableStream'), undefined, options);

/** @type {(stream: WritableStream, options?: object) => Writable} */
exports.writableFromWeb = (stream, options) => fromWeb(Writable, undefined, checkWritable(stream, 'writableStream'), options);

/** @type {(pair: { readable: ReadableStream, writable: WritableStream }, options?: object) => Duplex} */
exports.duplexFromWeb = (pair, options) =>
  fromWeb(
    Duplex,
    checkReadable(checkObject(pair, 'pair').readable, 'pair.readable'),
    checkWritable(pair.writable, 'pair.writable'),
    options,
  );

/** @type {(stream: Readable, options?: { strategy?: QueuingStrategy, type?: 'bytes' }) => ReadableStream} */
exports.readableToWeb = (stream, options) => {
  if (typeof stream?._readableState !== 'object') throw invalidArgType('streamReadable', 'stream.Readable', stream);
  if (options !== undefined) checkOneOf(checkObject(options, 'options').type, 'options.type', ['bytes', undefined]);
  const { readableObjectMode: objectMode, readableHighWaterMark: highWaterMark } = stream;
  const size = objectMode || options?.type === 'bytes' ? undefined : (chunk) => chunk.byteLength ?? chunk.length;
  let cancelled = false;
  const source = {
    type: options?.type,
    start(controller) {
      finished(stream, { writable: false }, (error) => {
        if (cancelled) return;
        if (error) return controller.error(asAbort(error));
        controller.close();
        controller.byobRequest?.respond(0);
      });
      stream.pause().on('data', (chunk) => {
        if (cancelled || (source.type && chunk.length === 0)) return;
        controller.enqueue(objectMode || typeof chunk === 'string' ? chunk : new Uint8Array(chunk));
        if (controller.desiredSize <= 0) stream.pause();
      });
    },
    pull: () => void stream.resume(),
    cancel(reason) {
      cancelled = true;
      destroyAny(stream, reason);
    },
  };
  return new (require('./webreadable').ReadableStream)(source, options?.strategy ?? { highWaterMark, size });
};

/** @type {(stream: Writable) => WritableStream} */
exports.writableToWeb = (stream) => {
  if (!status.hasWriteSide(stream)) throw invalidArgType('streamWritable', 'stream.Writable', stream);
  const flushed = require('./promises').finished(stream, { readable: false });
  const sink = {
    start(controller) {
      flushed.then(
        () => controller.error(new AbortError()),
        (error) => controller.error(asAbort(error)),
      );
    },
    write(chunk) {
      if (stream.write(chunk instanceof ArrayBuffer && !stream.writableObjectMode ? new Uint8Array(chunk) : chunk)) return;
      return new Promise((resolve, reject) => {
        const leave = finished(stream, { readable: false }, (error) => (error ? reject(asAbort(error)) : resolve()));
        stream.once('drain', () => resolve(leave()));
      });
    },
    close() {
      stream.end();
      return flushed;
    },
    abort: (reason) => destroyAny(stream, reason),
  };
  const size = stream.writableObjectMode ? undefined : (chunk) => chunk?.byteLength ?? chunk?.length ?? 1;
  return new (require('./webwritable').WritableStream)(sink, { highWaterMark: stream.writableHighWaterMark, size });
};

/** @type {(duplex: Duplex, options?: { readableType?: 'bytes' }) => { readable: ReadableStream, writable: WritableStream }} */
exports.duplexToWeb = (duplex, options = {}) => {
  if (!duplex?._readableState || !duplex._writableState) throw invalidArgType('duplex', 'stream.Duplex', duplex);
  checkObject(options, 'options');
  return {
    writable: exports.writableToWeb(duplex),
    readable: exports.readableToWeb(duplex, { type: options.readableType ?? options.type }),
  };
};
