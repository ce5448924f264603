'use strict';

const { causeOf } = require('./causes');

// A body that is collected unread takes its listener with it.
const abandoned = new FinalizationRegistry(({ weakSignal, listener }) =>
  weakSignal.deref()?.removeEventListener('abort', listener),
);

/** A body that comes from Go, with the part of a stream reader's interface that needs no stream. */
class Feed {
  #source;
  #signal;
  #rejectRead;
  #failure;
  #controller;
  #onAbort;

  // A signal that lives long must not keep a body that was never read, and with it a connection.
  static #listener(weakFeed) {
    return () => {
      const feed = weakFeed.deref();
      if (feed) feed.#fail(feed.#signal.reason);
    };
  }

  /** @type {(source: import('../wire/types').Source, signal?: AbortSignal) => Feed} */
  constructor(source, signal) {
    this.#source = source;
    this.#signal = signal;
    if (signal === undefined) return;
    this.#onAbort = Feed.#listener(new WeakRef(this));
    abandoned.register(this, { weakSignal: new WeakRef(signal), listener: this.#onAbort });
    signal.addEventListener('abort', this.#onAbort, { once: true });
  }

  /** @type {() => Promise<{ done: boolean, value: Uint8Array | null }>} */
  read() {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure.reason);
      this.#rejectRead = reject;
      this.#source.read((error, value) => {
        if (error) return this.#fail(new TypeError('terminated', { cause: causeOf(error) }));
        if (value === null) this.#signal?.removeEventListener('abort', this.#onAbort);
        this.#rejectRead = undefined;
        resolve({ done: value === null, value });
      });
    });
  }

  async cancel(reason) {
    this.#fail(reason);
  }

  #fail(reason) {
    if (this.#failure) return;
    this.#failure = { reason };
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#source.cancel();
    this.#rejectRead?.(reason);
    this.#controller?.error(reason);
  }

  /** @type {() => ReadableStream<Uint8Array>} */
  toStream() {
    const { ReadableStream } = require('node:internal/stream/web');
    return new ReadableStream({
      type: 'bytes',
      start: (controller) => {
        this.#controller = controller;
        if (this.#failure) controller.error(this.#failure.reason);
      },
      pull: async (controller) => {
        const { done, value } = await this.read();
        if (!done) return controller.enqueue(value);
        controller.close();
        controller.byobRequest?.respond(0);
      },
      cancel: (reason) => this.cancel(reason),
    });
  }
}

module.exports = { Feed };
