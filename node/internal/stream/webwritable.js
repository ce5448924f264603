'use strict';

const { invalidArgType } = require('../errors');
const { checkObject } = require('../errors/check');
const { checkInternal, internal } = require('../web/idl');
const { Deferred, Queue, answerHelpers, core, exposeChecked, hook, invalidState, outOfBounds } = require('./webshared');

/** The working part of a WritableStream. It calls the underlying sink for one thing at a time. */
class Sink {
  /** @type {'writable' | 'erroring' | 'errored' | 'closed'} */
  state = 'writable';
  failure;
  /** Present while a writer holds the stream. @type {{ ready: Deferred, closed: Deferred } | undefined} */
  lock;
  /** Settles with the stream, whoever holds it. */
  finished = new Deferred();
  #queue;
  #writes = [];
  #closing;
  #aborting;
  #busy = true;
  #hooks;
  #controller = new WritableStreamDefaultController(internal, this);
  #aborter;

  constructor(underlying, strategy) {
    if (underlying.type !== undefined) throw outOfBounds('type', underlying.type);
    this.#queue = new Queue(strategy, 1);
    this.#hooks = Object.fromEntries(['write', 'close', 'abort'].map((name) => [name, hook(underlying, 'sink', name)]));
  }

  start(underlying) {
    this.#perform(new Deferred().resolve(underlying.start?.(this.#controller)).promise);
  }

  get aborter() {
    this.#aborter ??= new (require('../web/abort').AbortController)();
    return this.#aborter;
  }

  get isClosing() {
    return this.#closing !== undefined;
  }

  get hasEnded() {
    return this.state === 'closed' || this.state === 'errored';
  }

  get desiredSize() {
    if (this.state === 'writable') return this.#queue.room;
    return this.state === 'closed' ? 0 : null;
  }

  #perform(operation, request, succeeded) {
    this.#busy = true;
    const fulfilled = () => {
      this.#busy = false;
      request?.resolve();
      succeeded?.();
      this.#advance();
    };
    operation.then(fulfilled, (error) => {
      this.#busy = false;
      request?.reject(error);
      if (request && request === this.#closing) this.#takeAbort()?.done.reject(error);
      if (this.state === 'writable') this.error(error);
      else this.#advance();
    });
  }

  #takeAbort() {
    const request = this.#aborting;
    this.#aborting = undefined;
    return request;
  }

  #advance() {
    if (this.#busy || this.hasEnded) return;
    if (this.state === 'erroring') {
      this.#fail();
    } else if (!this.#queue.isEmpty) {
      this.#busy = true;
      const request = this.#writes.shift();
      this.#perform(this.#hooks.write(this.#queue.first, this.#controller), request, () => {
        this.#queue.shift();
        this.#signalRoom();
      });
    } else if (this.#closing) {
      this.#busy = true;
      this.#perform(this.#hooks.close(), this.#closing, () => {
        this.state = 'closed';
        this.#takeAbort()?.done.resolve();
        this.finished.resolve();
        this.lock?.closed.resolve();
      });
    }
  }

  #signalRoom() {
    if (!this.lock || this.state !== 'writable') return;
    if (this.#queue.room > 0 || this.#closing) this.lock.ready.resolve();
    else if (!this.lock.ready.pending) this.lock.ready = new Deferred();
  }

  #fail() {
    this.state = 'errored';
    this.#queue.clear();
    for (const write of this.#writes.splice(0)) write.reject(this.failure);
    const announce = () => {
      this.#closing?.reject(this.failure);
      this.finished.spoil(this.failure);
      if (this.lock) this.lock.closed = this.lock.closed.spoil(this.failure);
    };
    const request = this.#takeAbort();
    if (!request || request.isLate) {
      request?.done.reject(this.failure);
      announce();
      return;
    }
    const { done, reason } = request;
    this.#hooks.abort(reason).then(
      () => done.resolve() && announce(),
      (error) => done.reject(error) && announce(),
    );
  }

  error(reason) {
    if (this.state !== 'writable') return;
    this.state = 'erroring';
    this.failure = reason;
    if (this.lock) this.lock.ready = this.lock.ready.spoil(reason);
    this.#advance();
  }

  write(chunk) {
    if (this.state !== 'errored' && this.#closing) return Promise.reject(invalidState('WritableStream is closed'));
    if (this.state !== 'writable') return Promise.reject(this.failure);
    try {
      this.#queue.push(chunk);
    } catch (error) {
      this.error(error);
      return Promise.reject(error);
    }
    const request = new Deferred();
    this.#writes.push(request);
    this.#signalRoom();
    this.#advance();
    return request.promise;
  }

  close() {
    if (this.hasEnded || this.#closing) return Promise.reject(invalidState('WritableStream is closed'));
    this.#closing = new Deferred();
    this.#signalRoom();
    this.#advance();
    return this.#closing.promise;
  }

  abort(reason) {
    if (!this.hasEnded) this.aborter.abort(reason);
    // A listener on the signal may have ended the stream.
    if (this.hasEnded) return Promise.resolve();
    this.#aborting ??= { done: new Deferred(), reason, isLate: this.state === 'erroring' };
    const { promise } = this.#aborting.done;
    this.error(reason);
    return promise;
  }

  acquire() {
    if (this.lock) throw invalidState('WritableStream is locked');
    const lock = { ready: new Deferred(), closed: new Deferred() };
    this.lock = lock;
    if (this.state === 'writable') {
      this.#signalRoom();
    } else if (this.state === 'closed') {
      lock.ready.resolve();
      lock.closed.resolve();
    } else {
      lock.ready.spoil(this.failure);
      if (this.state === 'errored') lock.closed.spoil(this.failure);
    }
    return lock;
  }

  release() {
    const reason = invalidState('Writer has been released');
    this.lock.ready = this.lock.ready.spoil(reason);
    this.lock.closed = this.lock.closed.spoil(reason);
    this.lock = undefined;
  }
}

class WritableStreamDefaultController {
  #sink;

  constructor(key, sink) {
    checkInternal(key);
    this.#sink = sink;
  }

  get signal() {
    return this.#sink.aborter.signal;
  }

  error(reason) {
    this.#sink.error(reason);
  }
}

const unbound = () => invalidState('Writer is not bound to a WritableStream');

class WritableStreamDefaultWriter {
  #stream;
  #sink;
  #lock;

  /** @param {WritableStream} stream */
  constructor(stream) {
    if (!(stream instanceof WritableStream)) throw invalidArgType('stream', 'WritableStream', stream);
    this.#stream = stream;
    this.#sink = stream[core];
    this.#lock = this.#sink.acquire();
  }

  get closed() {
    return this.#lock.closed.promise;
  }

  get ready() {
    return this.#lock.ready.promise;
  }

  get desiredSize() {
    if (!this.#sink) throw unbound();
    return this.#sink.desiredSize;
  }

  write(chunk) {
    return this.#sink?.write(chunk) ?? Promise.reject(unbound());
  }

  close() {
    return this.#sink?.close() ?? Promise.reject(unbound());
  }

  abort(reason) {
    return this.#sink?.abort(reason) ?? Promise.reject(unbound());
  }

  releaseLock() {
    this.#sink?.release();
    this.#sink = undefined;
  }

  static {
    exposeChecked(WritableStreamDefaultWriter, (writer) => ({
      stream: writer.#sink && writer.#stream,
      close: writer.closed,
      ready: writer.ready,
      desiredSize: writer.#sink?.desiredSize,
    }));
  }
}

class WritableStream {
  /**
   * @param {UnderlyingSink} [sink]
   * @param {QueuingStrategy} [strategy]
   */
  constructor(sink = {}, strategy = {}) {
    Object.defineProperty(this, core, { value: new Sink(checkObject(sink, 'sink'), strategy) });
    this[core].start(sink);
  }

  get locked() {
    return this[core].lock !== undefined;
  }

  abort(reason) {
    return this.locked ? Promise.reject(invalidState('WritableStream is locked')) : this[core].abort(reason);
  }

  close() {
    return this.locked ? Promise.reject(invalidState('WritableStream is locked')) : this[core].close();
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }
}

exposeChecked(WritableStream, (stream) => ({ locked: stream.locked, state: stream[core].state }));
answerHelpers(WritableStream, { writable: (sink) => sink.state === 'writable' });
exposeChecked(WritableStreamDefaultController, []);

module.exports = { WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter };
