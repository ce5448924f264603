'use strict';

const { AbortError, coded } = require('../errors');
const { checkBoolean, checkNumber, checkObject, checkSignal } = require('../errors/check');
const timers = require('./index');

// Calls onAbort if the signal aborts before the returned function is called.
function watch(options, onAbort) {
  const { signal, ref = true } = checkObject(options, 'options');
  checkSignal(signal, 'options.signal');
  checkBoolean(ref, 'options.ref');
  if (signal?.aborted) throw new AbortError(signal);
  const listener = () => onAbort(new AbortError(signal));
  signal?.addEventListener('abort', listener, { once: true });
  return () => signal?.removeEventListener('abort', listener);
}

function later(schedule, value, options) {
  return new Promise((resolve, reject) => {
    const unwatch = watch(options, (error) => {
      timer[Symbol.dispose]();
      reject(error);
    });
    const timer = schedule(() => {
      unwatch();
      resolve(value);
    });
    if (options.ref === false) timer.unref();
  });
}

/** @typedef {{ signal?: AbortSignal, ref?: boolean }} Options */

/** @type {<T>(delay?: number, value?: T, options?: Options) => Promise<T>} */
function setTimeout(delay = 1, value = undefined, options = {}) {
  return later((done) => timers.setTimeout(done, checkNumber(delay, 'delay')), value, options);
}

/** @type {<T>(value?: T, options?: Options) => Promise<T>} */
function setImmediate(value, options = {}) {
  return later(timers.setImmediate, value, options);
}

/** @type {<T>(delay?: number, value?: T, options?: Options) => AsyncIterableIterator<T>} */
function setInterval(delay = 1, value = undefined, options = {}) {
  const waiting = [];
  let stop;
  let finished = false;
  let failure;
  let due = 0;

  function finish() {
    finished = true;
    stop?.();
    for (const wake of waiting.splice(0)) wake();
  }

  function start() {
    checkNumber(delay, 'delay');
    const unwatch = watch(options, (error) => {
      failure = error;
      finish();
    });
    const timer = timers.setInterval(() => {
      due++;
      waiting.shift()?.();
    }, delay);
    if (options.ref === false) timer.unref();
    stop = () => {
      unwatch();
      timer.close();
    };
  }

  return {
    async next() {
      if (!stop && !finished) start();
      while (due === 0 && !finished) await new Promise((wake) => waiting.push(wake));
      if (due > 0) {
        due--;
        return { value, done: false };
      }
      const error = failure;
      failure = undefined;
      if (error) throw error;
      return { value: undefined, done: true };
    },
    async return(result) {
      due = 0;
      finish();
      return { value: result, done: true };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

function checkScheduler(self) {
  if (self !== scheduler) throw coded(TypeError, 'ERR_INVALID_THIS', 'Value of "this" must be of type Scheduler');
}

class Scheduler {
  constructor() {
    throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  /** @type {(delay: number, options?: Options) => Promise<void>} */
  wait(delay, options) {
    checkScheduler(this);
    return setTimeout(delay, undefined, options);
  }

  /** @returns {Promise<void>} */
  yield() {
    checkScheduler(this);
    return setImmediate();
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
