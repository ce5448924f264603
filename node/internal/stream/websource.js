'use strict';

const { checkInternal, expose, internal } = require('../web/idl');
const { Deferred, hook, ignore, invalidState } = require('./webshared');

/** The working part of a ReadableStream: its queue, its state and the reads that wait. */
class Source {
  /** @type {'readable' | 'closed' | 'errored'} */
  state = 'readable';
  failure;
  disturbed = false;
  /** Present while a reader holds the stream. @type {{ closed: Deferred } | undefined} */
  lock;
  /** Settles with the stream, whoever holds it. */
  finished = new Deferred();
  isBytes = false;
  closing = false;
  /** @type {Deferred[]} */
  reads = [];
  #pull;
  #cancel;
  #controller;
  #started = false;
  #pulling = false;
  #pullAgain = false;

  /**
   * @param {UnderlyingSource} underlying
   * @param {import('./webshared').Queue} queue
   * @param {Function} [Controller]
   */
  constructor(underlying, queue, Controller = ReadableStreamDefaultController) {
    this.queue = queue;
    this.#pull = hook(underlying, 'source', 'pull');
    this.#cancel = hook(underlying, 'source', 'cancel');
    this.#controller = new Controller(internal, this);
  }

  start(underlying) {
    const ready = () => {
      this.#started = true;
      this.fill();
    };
    new Deferred().resolve(underlying.start?.(this.#controller)).promise.then(ready, (error) => this.error(error));
  }

  get isOpen() {
    return this.state === 'readable' && !this.closing;
  }

  get desiredSize() {
    if (this.state === 'readable') return this.queue.room;
    return this.state === 'closed' ? 0 : null;
  }

  get wantsMore() {
    return this.isOpen && this.#started && (this.reads.length > 0 || this.queue.room > 0);
  }

  fill() {
    if (!this.wantsMore) return;
    this.#pullAgain = this.#pulling;
    if (this.#pulling) return;
    this.#pulling = true;
    const pulled = () => {
      this.#pulling = false;
      if (this.#pullAgain) this.fill();
    };
    this.#pull(this.#controller).then(pulled, (error) => this.error(error));
  }

  enqueue(chunk) {
    if (!this.isOpen) throw invalidState('Controller is already closed');
    if (this.reads.length) {
      this.reads.shift().resolve({ done: false, value: chunk });
    } else {
      try {
        this.queue.push(chunk);
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.fill();
  }

  /** Ends the stream once its queue has been read. */
  close() {
    if (!this.isOpen) return;
    this.closing = true;
    if (this.queue.isEmpty) this.#finish();
  }

  #finish() {
    this.state = 'closed';
    this.queue.clear();
    this.finished.resolve();
    this.lock?.closed.resolve();
    this.endReads();
  }

  endReads() {
    for (const read of this.reads.splice(0)) read.resolve({ done: true, value: undefined });
  }

  error(reason) {
    if (this.state !== 'readable') return;
    this.state = 'errored';
    this.failure = reason;
    this.queue.clear();
    this.finished.spoil(reason);
    this.lock?.closed.spoil(reason);
    for (const read of this.reads.splice(0)) read.reject(reason);
  }

  cancel(reason) {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve();
    if (this.state === 'errored') return Promise.reject(this.failure);
    this.#finish();
    return this.#cancel(reason).then(ignore);
  }

  read() {
    this.disturbed = true;
    if (this.state === 'closed') return Promise.resolve({ done: true, value: undefined });
    if (this.state === 'errored') return Promise.reject(this.failure);
    const read = new Deferred();
    if (this.queue.isEmpty) this.reads.push(read);
    else read.resolve({ done: false, value: this.queue.shift() });
    this.afterRead();
    return read.promise;
  }

  afterRead() {
    if (this.closing && this.queue.isEmpty) this.#finish();
    else this.fill();
  }

  acquire() {
    if (this.lock) throw invalidState('ReadableStream is locked');
    const closed = new Deferred();
    if (this.state === 'closed') closed.resolve();
    if (this.state === 'errored') closed.spoil(this.failure);
    this.lock = { closed };
    return this.lock;
  }

  release() {
    this.lock.closed = this.lock.closed.spoil(invalidState('Reader released'));
    this.lock = undefined;
    for (const read of this.reads.splice(0)) read.reject(invalidState('Releasing reader'));
  }
}

class ReadableStreamDefaultController {
  #source;

  constructor(key, source) {
    checkInternal(key);
    this.#source = source;
  }

  get desiredSize() {
    return this.#source.desiredSize;
  }

  enqueue(chunk) {
    this.#source.enqueue(chunk);
  }

  close() {
    if (!this.#source.isOpen) throw invalidState('Controller is already closed');
    this.#source.close();
  }

  error(reason) {
    this.#source.error(reason);
  }
}

expose(ReadableStreamDefaultController, []);

module.exports = { ReadableStreamDefaultController, Source };
