'use strict';

const { coded, invalidArgType, invalidArgValue, outOfRange } = require('../errors');
const { checkNumber, checkObject, checkSignal } = require('../errors/check');
const { Queue, answerHelpers, checkView, core, exposeChecked, ignore, invalidState } = require('./webshared');
const { Source } = require('./websource');

const detached = () => Promise.reject(invalidState('The reader is not attached to a stream'));

// It stands in for %AsyncIteratorPrototype%, which only esm has.
const iteratorPrototype = {
  async [Symbol.asyncDispose]() {
    await this.return();
  },
};

function checkResult(result, problem) {
  if (Object(result) !== result) throw invalidState(problem);
  return result;
}

class ReadableStreamDefaultReader {
  #stream;
  #source;
  #lock;

  /** @param {ReadableStream} stream */
  constructor(stream) {
    if (!(stream instanceof ReadableStream)) throw invalidArgType('stream', 'ReadableStream', stream);
    this.#stream = stream;
    this.#source = stream[core];
    this.#lock = this.#source.acquire();
  }

  get closed() {
    return this.#lock.closed.promise;
  }

  read() {
    return this.#source?.read() ?? detached();
  }

  cancel(reason) {
    return this.#source?.cancel(reason) ?? detached();
  }

  releaseLock() {
    this.#source?.release();
    this.#source = undefined;
  }

  static {
    exposeChecked(ReadableStreamDefaultReader, (reader) => ({
      stream: reader.#source && reader.#stream,
      readRequests: reader.#source?.reads.length ?? 0,
      close: reader.closed,
    }));
  }
}

function checkMin(view, min = 1) {
  if (!Number.isInteger(checkNumber(min, 'options.min'))) throw invalidArgValue('options.min', min, 'must be an integer');
  if (min <= 0) throw invalidArgValue('options.min', min, 'must be greater than 0');
  const measure = view instanceof DataView ? 'byteLength' : 'length';
  if (min > view[measure]) throw outOfRange('options.min', `<= view.${measure}`, min);
  return min;
}

class ReadableStreamBYOBReader {
  #stream;
  #source;
  #lock;

  /** @param {ReadableStream} stream */
  constructor(stream) {
    if (!(stream instanceof ReadableStream)) throw invalidArgType('stream', 'ReadableStream', stream);
    if (!stream.locked && !stream[core].isBytes) throw invalidArgValue('stream', stream, 'must be a byte stream');
    this.#stream = stream;
    this.#source = stream[core];
    this.#lock = this.#source.acquire();
  }

  get closed() {
    return this.#lock.closed.promise;
  }

  /** @type {(view: ArrayBufferView, options?: { min?: number }) => Promise<ReadableStreamReadResult<ArrayBufferView>>} */
  read(view, options = {}) {
    try {
      if (checkView(view, 'view').buffer.detached || view.byteLength === 0) {
        throw invalidState('View or Viewed ArrayBuffer is zero-length or detached');
      }
      const min = checkMin(view, checkObject(options ?? {}, 'options').min);
      return this.#source?.readInto(view, min) ?? detached();
    } catch (error) {
      return Promise.reject(error);
    }
  }

  cancel(reason) {
    return this.#source?.cancel(reason) ?? detached();
  }

  releaseLock() {
    this.#source?.release();
    this.#source = undefined;
  }

  static {
    exposeChecked(ReadableStreamBYOBReader, (reader) => ({
      stream: reader.#source && reader.#stream,
      readIntoRequests: reader.#source?.reads.length ?? 0,
      close: reader.closed,
    }));
  }
}

function sourceOf(underlying, strategy) {
  const { type } = checkObject(underlying, 'source');
  if (type === undefined) return new Source(underlying, new Queue(strategy, 1));
  if (`${type}` !== 'bytes') throw invalidArgValue('source.type', type);
  return new (require('./webbytes').ByteSource)(underlying, strategy);
}

function startPipe(stream, destination, options) {
  if (!(destination instanceof require('./webwritable').WritableStream))
    throw invalidArgType('transform.writable', 'WritableStream', destination);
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
    Object.defineProperty(this, core, { value: sourceOf(source, strategy) });
    this[core].start(source);
  }

  /** @type {(iterable: Iterable<unknown> | AsyncIterable<unknown>) => ReadableStream} */
  static from(iterable) {
    const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
    const open = iterable?.[isAsync ? Symbol.asyncIterator : Symbol.iterator];
    if (typeof open !== 'function') throw coded(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
    const iterator = checkResult(open.call(iterable), 'The iterator method must return an object');
    const { next } = iterator;
    const unfit = (method) => `The promise returned by the iterator.${method}() method must fulfill with an object`;
    const pull = async (controller) => {
      const { done, value } = checkResult(await next.call(iterator), unfit('next'));
      if (done) controller.close();
      else controller.enqueue(isAsync ? value : await value);
    };
    const cancel = async (reason) => {
      const stop = iterator.return;
      if (stop !== undefined && stop !== null) checkResult(await stop.call(iterator, reason), unfit('return'));
    };
    return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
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
    return new ReadableStreamBYOBReader(this);
  }

  pipeThrough(transform, options = undefined) {
    const readable = transform?.readable;
    if (!(readable instanceof ReadableStream)) throw invalidArgType('transform.readable', 'ReadableStream', readable);
    startPipe(this, transform.writable, options).then(undefined, ignore);
    return readable;
  }

  pipeTo(destination, options = undefined) {
    try {
      return startPipe(this, destination, options);
    } catch (error) {
      return Promise.reject(error);
    }
  }

  tee() {
    return require('./webtee').tee(this[core], ReadableStream);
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
      __proto__: iteratorPrototype,
      next: () => inTurn(next),
      return: (value) => inTurn(() => stop(value)),
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }
}

exposeChecked(ReadableStream, (stream) => ({
  locked: stream.locked,
  state: stream[core].state,
  supportsBYOB: stream[core].isBytes,
}));
ReadableStream.prototype[Symbol.asyncIterator] = ReadableStream.prototype.values;
answerHelpers(ReadableStream, { readable: (source) => source.state === 'readable', disturbed: (source) => source.disturbed });

module.exports = { ReadableStream, ReadableStreamBYOBReader, ReadableStreamDefaultReader };
