'use strict';

const { coded, invalidArgType, invalidArgValue, notSupported } = require('../errors');
const { checkObject, checkSignal } = require('../errors/check');
const { expose } = require('../web/idl');
const { Deferred, answerHelpers, core, ignore, invalidState } = require('./webshared');
const { Source } = require('./websource');

class ReadableStreamDefaultReader {
  #source;
  #lock;

  /** @param {ReadableStream} stream */
  constructor(stream) {
    if (!(stream instanceof ReadableStream)) throw invalidArgType('stream', 'ReadableStream', stream);
    this.#source = stream[core];
    this.#lock = this.#source.acquire();
  }

  get closed() {
    return this.#lock.closed.promise;
  }

  read() {
    return this.#source?.read() ?? Promise.reject(invalidState('The reader is not attached to a stream'));
  }

  cancel(reason) {
    return this.#source?.cancel(reason) ?? Promise.reject(invalidState('The reader is not attached to a stream'));
  }

  releaseLock() {
    this.#source?.release();
    this.#source = undefined;
  }
}

function startPipe(stream, destination, name, options) {
  if (!(destination instanceof require('./webwritable').WritableStream))
    throw invalidArgType(name, 'WritableStream', destination);
  const settings = checkObject(options ?? {}, 'options');
  checkSignal(settings.signal, 'options.signal');
  if (stream.locked) throw invalidState('The ReadableStream is locked');
  if (destination.locked) throw invalidState('The WritableStream is locked');
  return require('./webpipe').pipe(stream[core], destination[core], settings);
}

class ReadableStream {
  /**
   * @param {UnderlyingSource} [source]
   * @param {QueuingStrategy} [strategy]
   */
  constructor(source = {}, strategy = {}) {
    Object.defineProperty(this, core, { value: new Source(checkObject(source, 'source'), strategy) });
    this[core].start(source);
  }

  /** @type {(iterable: Iterable<unknown> | AsyncIterable<unknown>) => ReadableStream} */
  static from(iterable) {
    const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
    const open = iterable?.[isAsync ? Symbol.asyncIterator : Symbol.iterator];
    if (typeof open !== 'function') throw coded(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
    const iterator = open.call(iterable);
    const pull = async (controller) => {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(isAsync ? value : await value);
    };
    return new ReadableStream({ pull, cancel: (reason) => iterator.return?.(reason) }, { highWaterMark: 0 });
  }

  get locked() {
    return this[core].lock !== undefined;
  }

  cancel(reason) {
    return this.locked ? Promise.reject(invalidState('ReadableStream is locked')) : this[core].cancel(reason);
  }

  getReader(options) {
    const { mode } = checkObject(options ?? {}, 'options');
    if (mode === undefined) return new ReadableStreamDefaultReader(this);
    if (`${mode}` !== 'byob') throw invalidArgValue('options.mode', mode);
    throw this[core].isBytes
      ? notSupported('ReadableStreamBYOBReader')
      : invalidArgValue('stream', this, 'must be a byte stream');
  }

  pipeThrough(transform, options) {
    const readable = transform?.readable;
    if (!(readable instanceof ReadableStream)) throw invalidArgType('transform.readable', 'ReadableStream', readable);
    startPipe(this, transform.writable, 'transform.writable', options).then(undefined, ignore);
    return readable;
  }

  pipeTo(destination, options) {
    try {
      return startPipe(this, destination, 'destination', options);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  tee() {
    const source = this[core];
    const { closed } = source.acquire();
    const reasons = new Map();
    const ended = new Deferred();
    let reading;
    const share = ({ done, value }) => {
      reading = undefined;
      for (const { [core]: branch } of branches) {
        if (done) branch.close();
        else if (branch.isOpen) branch.enqueue(source.isBytes ? value.slice() : value);
      }
    };
    const pull = () => {
      reading ??= source.read().then(share, ignore);
      return reading;
    };
    const branches = [0, 1].map((index) => {
      const cancel = (reason) => {
        if (reasons.set(index, reason).size === 2) ended.resolve(source.cancel([reasons.get(0), reasons.get(1)]));
        return ended.promise;
      };
      return new ReadableStream({ pull, cancel });
    });
    const fail = (error) => {
      for (const branch of branches) branch[core].error(error);
    };
    closed.promise.then(undefined, fail).then(() => ended.resolve());
    return branches;
  }

  values(options) {
    const { preventCancel } = checkObject(options ?? {}, 'options');
    let reader = new ReadableStreamDefaultReader(this);
    let previous = Promise.resolve();
    const finish = () => {
      reader?.releaseLock();
      reader = undefined;
    };
    // Each call waits for the one before it, as a generator's would.
    const inTurn = (action) => {
      previous = previous.then(action, action);
      return previous;
    };
    const next = async () => {
      try {
        const result = reader ? await reader.read() : { done: true, value: undefined };
        if (result.done) finish();
        return result;
      } catch (error) {
        finish();
        throw error;
      }
    };
    const stop = async (value) => {
      const cancelled = preventCancel ? undefined : reader?.cancel(value);
      finish();
      await cancelled;
      return { done: true, value };
    };
    return {
      next: () => inTurn(next),
      return: (value) => inTurn(() => stop(value)),
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }
}

ReadableStream.prototype[Symbol.asyncIterator] = ReadableStream.prototype.values;
expose(ReadableStream, (stream) => ({ locked: stream.locked, state: stream[core].state, supportsBYOB: false }));
answerHelpers(ReadableStream, { readable: (source) => source.state === 'readable', disturbed: (source) => source.disturbed });
expose(ReadableStreamDefaultReader, []);

module.exports = { ReadableStream, ReadableStreamDefaultReader };
