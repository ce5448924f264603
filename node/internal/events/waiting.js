'use strict';

// Events as promises and as asynchronous iterators.

const { AbortError, invalidArgType } = require('../errors');
const { checkFunction, checkInteger, checkObject, checkSignal } = require('../errors/check');

/** Listeners on emitters, targets and signals that are all removed together. */
class Subscriptions {
  #undo = [];

  add(source, name, listener, method = 'on') {
    if (typeof source?.on === 'function') {
      source[method](name, listener);
      this.#undo.push(() => source.removeListener(name, listener));
    } else if (typeof source?.addEventListener === 'function') {
      source.addEventListener(name, listener);
      this.#undo.push(() => source.removeEventListener(name, listener));
    } else {
      throw invalidArgType('emitter', 'EventEmitter', source);
    }
  }

  addFailures(source, name, signal, fail) {
    if (name !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail);
    if (signal) this.#undo.push(addAbortListener(signal, () => fail(new AbortError(signal)))[Symbol.dispose]);
  }

  clear() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

function liveSignal(options) {
  const signal = checkSignal(checkObject(options, 'options').signal, 'options.signal');
  if (signal?.aborted) throw new AbortError(signal);
  return signal;
}

/** @type {(signal: AbortSignal, listener: (event?: Event) => void) => Disposable} */
function addAbortListener(signal, listener) {
  if (checkSignal(signal, 'signal') === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  checkFunction(listener, 'listener');
  if (signal.aborted) require('../timers/tasks').queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true, [require('../web/targets').unstoppable]: true });
  return { __proto__: null, [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

/** @type {(emitter: object, name: string | symbol, options?: { signal?: AbortSignal }) => Promise<unknown[]>} */
async function once(emitter, name, options = {}) {
  const signal = liveSignal(options);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    const succeed = (...args) => {
      subscriptions.clear();
      resolve(args);
    };
    subscriptions.add(emitter, name, succeed, 'once');
    subscriptions.addFailures(emitter, name, signal, (error) => {
      subscriptions.clear();
      reject(error);
    });
  });
}

/**
 * @param {object} emitter
 * @param {string | symbol} name
 * @param {{ signal?: AbortSignal, close?: string[], highWaterMark?: number, lowWaterMark?: number }} [options]
 * @param {(args: unknown[]) => unknown} [pick] makes the iterator's value from an event's arguments
 * @returns {AsyncIterableIterator<unknown>}
 */
function on(emitter, name, options = {}, pick = (args) => args) {
  const signal = liveSignal(options);
  const high = checkInteger(
    options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER,
    'options.highWaterMark',
    1,
  );
  const low = checkInteger(options.lowWaterMark ?? options.lowWatermark ?? 1, 'options.lowWaterMark', 1);
  const subscriptions = new Subscriptions();
  const backlog = [];
  const waiters = [];
  const failures = [];
  let paused = false;
  let ended = false;

  const end = () => {
    ended = true;
    paused = false;
    subscriptions.clear();
    for (const { resolve } of waiters.splice(0)) resolve({ value: undefined, done: true });
  };
  const fail = (error) => {
    if (waiters.length) waiters.shift().reject(error);
    else failures.push(error);
    end();
  };

  subscriptions.add(emitter, name, (...args) => {
    const result = { value: pick(args), done: false };
    if (waiters.length) {
      waiters.shift().resolve(result);
    } else if (backlog.push(result) > high && !paused && !ended) {
      paused = true;
      emitter.pause();
    }
  });
  subscriptions.addFailures(emitter, name, signal, fail);
  for (const closing of options.close ?? []) subscriptions.add(emitter, closing, end);

  return {
    next: () =>
      new Promise((resolve, reject) => {
        if (backlog.length) resolve(backlog.shift());
        else if (failures.length) reject(failures.shift());
        else if (ended) resolve({ value: undefined, done: true });
        else waiters.push({ resolve, reject });
        if (paused && backlog.length < low) {
          paused = false;
          emitter.resume();
        }
      }),
    async return() {
      end();
      return { value: undefined, done: true };
    },
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
    [Symbol.for('nodejs.watermarkData')]: {
      low,
      high,
      get size() {
        return backlog.length;
      },
      get isPaused() {
        return paused;
      },
    },
  };
}

module.exports = { addAbortListener, on, once };
