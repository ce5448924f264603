'use strict';

const { AbortError, invalidArgType, invalidArgValue } = require('../errors');
const { checkObject, checkSignal } = require('../errors/check');
const { Duplex, PassThrough } = require('./duplex');
const faults = require('./faults');
const { addAbortSignal, finished } = require('./finished');
const { fromIterable } = require('./from');
const { destroyAny } = require('./lifecycle');
const status = require('./status');

const BODY_KINDS = [
  'Blob',
  'ReadableStream',
  'WritableStream',
  'Stream',
  'Iterable',
  'AsyncIterable',
  'Function',
  '{ readable, writable } pair',
  'Promise',
];

/**
 * Presents a stream to write to and a stream to read from as one. Either may be absent.
 * `completion`, if given, is a promise that must settle before the duplex finishes.
 */
function join(input, output, completion) {
  const duplex = new Duplex({
    readable: Boolean(output),
    writable: Boolean(input),
    readableObjectMode: output?.readableObjectMode,
    writableObjectMode: input?.writableObjectMode,
  });
  const failed = (error) => error && duplex.destroy(error.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError() : error);
  completion?.catch(failed);

  if (input) {
    let waiting;
    let flushed = false;
    const proceed = () => {
      const callback = waiting;
      waiting = undefined;
      callback?.();
    };
    input.on('drain', proceed);
    finished(input, { readable: false }, (error) => {
      flushed = !error;
      if (error) failed(error);
      else proceed();
    });
    duplex._write = (chunk, encoding, callback) => {
      if (input.write(chunk, encoding)) callback();
      else waiting = callback;
    };
    duplex._final = (callback) => {
      waiting = completion ? () => completion.then(() => callback(), callback) : callback;
      if (flushed) proceed();
      else input.end();
    };
  }
  if (output) {
    output.on('data', (chunk) => duplex.push(chunk) || output.pause()).pause();
    output.on('end', () => duplex.push(null));
    finished(output, { writable: false }, failed);
    duplex._read = () => output.resume();
  }
  duplex._destroy = (reason, callback) => {
    const complete = duplex.readableEnded && duplex.writableFinished;
    const error = reason ?? (complete ? null : new AbortError());
    if (error) for (const part of [input, output]) destroyAny(part, error);
    callback(error);
  };
  return duplex;
}

function fromFunction(body, name) {
  const controller = new (require('../web/abort').AbortController)();
  const input = new PassThrough({ objectMode: true, highWaterMark: 1 });
  // A body may stop reading early, and what is written after that is dropped.
  const result = body(input.iterator({ destroyOnReturn: false }), { signal: controller.signal });
  let duplex;
  if (typeof result?.then === 'function') {
    const completion = Promise.resolve(result).then((value) => {
      if (value !== undefined && value !== null) throw faults.badReturn('nully', 'body', value);
      input.resume();
    });
    duplex = join(input, undefined, completion);
  } else if (status.isIterable(result)) {
    const output = fromIterable(Duplex, result, { writable: false });
    duplex = join(
      input,
      output.on('end', () => input.resume()),
    );
  } else {
    throw faults.badReturn('Iterable, AsyncIterable or AsyncFunction', name, result);
  }
  return duplex.on('close', () => controller.abort());
}

function fromPromise(promise, objectMode) {
  const duplex = new Duplex({ objectMode, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value !== undefined && value !== null) duplex.push(value);
      duplex.push(null);
    },
    (error) => destroyAny(duplex, error),
  );
  return duplex;
}

/**
 * Implements `Duplex.from`.
 * @type {(body: unknown, name: string) => Duplex}
 */
function duplexFrom(body, name) {
  const [reads, writes] = [status.hasReadSide(body), status.hasWriteSide(body)];
  if (reads && writes) return body;
  if (reads || writes) return reads ? join(undefined, body) : join(body, undefined);
  if (status.isStream(body)) return join();
  if (status.isWebReadable(body)) return join(undefined, require('./adapters').readableFromWeb(body));
  if (status.isWebWritable(body)) return join(require('./adapters').writableFromWeb(body), undefined);
  if (status.isWebPair(body)) return require('./adapters').duplexFromWeb(body);
  if (typeof body === 'function') return fromFunction(body, name);
  if (status.isIterable(body)) return fromIterable(Duplex, body, { writable: false });
  if (typeof body?.arrayBuffer === 'function')
    return fromPromise(
      body.arrayBuffer().then((memory) => new Uint8Array(memory)),
      false,
    );
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') {
    const part = (value) => (!value || status.isStream(value) ? value : duplexFrom(value, name));
    return join(part(body.writable), part(body.readable));
  }
  if (typeof body?.then === 'function') return fromPromise(body, true);
  throw invalidArgType(name, BODY_KINDS, body);
}

/** @type {(...stages: unknown[]) => Duplex} */
function compose(...stages) {
  if (stages.length === 0) throw faults.missing('streams');
  if (stages.length === 1) return duplexFrom(stages[0], 'body');
  const streams = stages.map((stage, index) => {
    const name = `streams[${index}]`;
    const stream = status.isStream(stage) ? stage : duplexFrom(stage, name);
    if (index < stages.length - 1 && !status.isReadable(stream)) throw invalidArgValue(name, stage, 'must be readable');
    if (index > 0 && !status.isWritable(stream)) throw invalidArgValue(name, stage, 'must be writable');
    return stream;
  });
  const [head, tail] = [streams[0], streams.at(-1)];
  const completion = require('./promises').pipeline(streams);
  const output = status.isReadable(tail) ? tail : undefined;
  const duplex = join(status.isWritable(head) ? head : undefined, output, completion);
  if (!output && !duplex.writable)
    completion.then(
      () => duplex.destroy(),
      () => {},
    );
  return duplex;
}

/**
 * Implements `readable.compose`.
 * @type {(source: import('stream').Readable, stage: unknown, options?: { signal?: AbortSignal }) => Duplex}
 */
function composeOnto(source, stage, options) {
  const signal = checkSignal(checkObject(options ?? {}, 'options').signal, 'options.signal');
  if (status.isStream(stage) && !status.isWritable(stage)) throw invalidArgValue('stream', stage, 'must be writable');
  const composed = compose(source, stage);
  return signal ? addAbortSignal(signal, composed) : composed;
}

module.exports = { compose, composeOnto, duplexFrom };
