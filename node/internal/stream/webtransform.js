'use strict';

const { checkObject } = require('../errors/check');
const { checkInternal, internal } = require('../web/idl');
const { ReadableStream } = require('./webreadable');
const { Deferred, core, exposeChecked, hook, invalidState, outOfBounds } = require('./webshared');
const { WritableStream } = require('./webwritable');

/** The working part of a TransformStream: the sink of its writable side, and the source of its readable side. */
class Transformation {
  // Pending while the readable side wants nothing.
  #demand = new Deferred();
  #ending;
  #controller = new TransformStreamDefaultController(internal, this);

  constructor(transformer, writableStrategy, readableStrategy) {
    for (const name of ['readableType', 'writableType']) {
      if (transformer[name] !== undefined) throw outOfBounds(`transformer.${name}`, transformer[name]);
    }
    const passing = { transform: (chunk) => this.enqueue(chunk) };
    const transform = hook(transformer.transform === undefined ? passing : transformer, 'transformer', 'transform');
    const flush = hook(transformer, 'transformer', 'flush');
    const cancel = hook(transformer, 'transformer', 'cancel');
    const started = new Deferred();
    const start = () => started.promise;
    const sink = {
      start,
      write: (chunk) => this.#write(() => transform(chunk, this.#controller)),
      close: () => this.#end(flush, this.#controller, this.source, () => this.source.close()),
      abort: (reason) => this.#end(cancel, reason, this.source, () => this.source.error(reason)),
    };
    const source = {
      start,
      pull: () => {
        this.#demand.resolve();
      },
      cancel: (reason) => this.#end(cancel, reason, this.sink, () => this.#stopWriting(reason)),
    };
    this.writable = new WritableStream(sink, writableStrategy);
    this.readable = new ReadableStream(source, {
      highWaterMark: readableStrategy?.highWaterMark ?? 0,
      size: readableStrategy?.size,
    });
    this.sink = this.writable[core];
    this.source = this.readable[core];
    started.resolve(transformer.start?.(this.#controller));
  }

  get backpressure() {
    return this.#demand.pending;
  }

  async #write(transform) {
    if (this.#demand.pending) await this.#demand.promise;
    if (this.sink.state === 'erroring') throw this.sink.failure;
    try {
      await transform();
    } catch (error) {
      this.error(error);
      throw error;
    }
  }

  // Only one of flush and cancel is ever called.
  #end(finalize, argument, otherSide, endOtherSide) {
    this.#ending ??= finalize(argument).then(
      () => {
        if (otherSide.state === 'errored') throw otherSide.failure;
        endOtherSide();
      },
      (error) => {
        this.error(error);
        throw error;
      },
    );
    return this.#ending;
  }

  #stopWriting(reason) {
    this.sink.error(reason);
    this.#demand.resolve();
  }

  enqueue(chunk) {
    if (!this.source.isOpen) throw invalidState('Unable to enqueue');
    try {
      this.source.enqueue(chunk);
    } catch (error) {
      this.#stopWriting(error);
      throw error;
    }
    if (!this.source.wantsMore && !this.#demand.pending) this.#demand = new Deferred();
  }

  error(reason) {
    this.source.error(reason);
    this.#stopWriting(reason);
  }

  terminate() {
    this.source.close();
    this.#stopWriting(invalidState('TransformStream has been terminated'));
  }
}

class TransformStreamDefaultController {
  #transformation;

  constructor(key, transformation) {
    checkInternal(key);
    this.#transformation = transformation;
  }

  get desiredSize() {
    return this.#transformation.source.desiredSize;
  }

  enqueue(chunk) {
    this.#transformation.enqueue(chunk);
  }

  error(reason) {
    this.#transformation.error(reason);
  }

  terminate() {
    this.#transformation.terminate();
  }
}

class TransformStream {
  #transformation;

  /**
   * @param {Transformer} [transformer]
   * @param {QueuingStrategy} [writableStrategy]
   * @param {QueuingStrategy} [readableStrategy]
   */
  constructor(transformer = {}, writableStrategy = {}, readableStrategy = {}) {
    this.#transformation = new Transformation(checkObject(transformer, 'transformer'), writableStrategy, readableStrategy);
  }

  get readable() {
    return this.#transformation.readable;
  }

  get writable() {
    return this.#transformation.writable;
  }

  static {
    exposeChecked(TransformStream, (stream) => {
      const { readable, writable, backpressure } = stream.#transformation;
      return { readable, writable, backpressure };
    });
  }
}

exposeChecked(TransformStreamDefaultController, []);

module.exports = { TransformStream, TransformStreamDefaultController };
