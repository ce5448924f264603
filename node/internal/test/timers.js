'use strict';

// mock.timers: timers and a Date whose clock moves only when a test says so.

const { AbortError, coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkArray, checkNumber, checkSignal, checkString } = require('../errors/check');
const timers = require('../timers');
const promises = require('../timers/promises');

const RealDate = Date;
const supported = ['setTimeout', 'setInterval', 'setImmediate', 'Date', 'scheduler.wait', 'AbortSignal.timeout'];
const invalidState = (words) => coded(Error, 'ERR_INVALID_STATE', `Invalid state: ${words}`);

function checkTime(time) {
  if (checkNumber(time, 'time') < 0) throw invalidArgValue('time', time, 'must be a positive integer');
  return time;
}

class Timeout {
  #clear;
  constructor(fields, clear) {
    Object.assign(this, fields);
    this.#clear = clear;
  }
  hasRef() {
    return true;
  }
  ref() {
    return this;
  }
  unref() {
    return this;
  }
  refresh() {
    return this;
  }
  close() {
    this.#clear(this);
    return this;
  }
  [Symbol.dispose]() {
    this.close();
  }
  [Symbol.toPrimitive]() {
    return this.id;
  }
}

function dateOn(now) {
  function MockDate(...args) {
    if (!new.target) return new RealDate(now()).toString();
    return Reflect.construct(RealDate, args.length ? args : [now()], new.target);
  }
  Object.defineProperties(MockDate, Object.getOwnPropertyDescriptors(RealDate));
  return Object.assign(MockDate, { now, isMock: true, toString: () => RealDate.toString() });
}

class MockTimers {
  #pending = new Map();
  #undo; // set while enabled
  #now = 0;
  #lastId = 0;

  #clear = (timer) => void this.#pending.delete(timer?.id ?? Number(timer));

  #schedule(callback, delay, args, interval) {
    const timer = new Timeout({ id: ++this.#lastId, callback, args, interval, runAt: this.#now + delay }, this.#clear);
    this.#pending.set(timer.id, timer);
    return timer;
  }

  #after(callback, delay, args, repeats) {
    const time = delay >= 2 ** 31 ? 1 : Math.max(Number(delay) || 0, 0);
    return this.#schedule(callback, time, args, repeats ? Math.max(time, 1) : undefined);
  }

  /** A promise for the timer that start() makes, which the signal cancels. */
  async #promised(start, signal) {
    if (checkSignal(signal, 'options.signal')?.aborted) throw new AbortError(signal);
    const { promise, resolve, reject } = Promise.withResolvers();
    const timer = start(resolve);
    const abort = () => reject(new AbortError(signal), timer.close());
    signal?.addEventListener('abort', abort);
    return promise.finally(() => signal?.removeEventListener('abort', abort));
  }

  #sleep = (delay, value, options) => this.#promised((wake) => this.#after(wake, delay, [value]), options?.signal);

  #ticks(delay, value, { signal } = {}) {
    let due = 0;
    let wake;
    const fire = () => {
      due++;
      wake?.();
    };
    const timer = this.#after(fire, delay, [], true);
    const next = async () => {
      if (signal?.aborted) throw new AbortError(signal, timer.close());
      if (!this.#pending.has(timer.id)) return { done: true, value: undefined };
      if (!due) {
        await this.#promised((resolve) => {
          wake = resolve;
          return timer;
        }, signal);
      }
      due--;
      return { done: false, value };
    };
    const stop = async () => ({ done: true, value: void timer.close() });
    const iterator = { next, return: stop, [Symbol.asyncIterator]: () => iterator };
    return iterator;
  }

  #replace(object, key, value) {
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    this.#undo.push(() => (descriptor ? Object.defineProperty(object, key, descriptor) : delete object[key]));
    Object.defineProperty(object, key, { value, writable: true, configurable: true, enumerable: descriptor?.enumerable });
  }

  #install(api) {
    const family = (set, promised) => {
      for (const holder of [globalThis, timers]) {
        this.#replace(holder, api, set);
        this.#replace(holder, api.replace('set', 'clear'), this.#clear);
      }
      this.#replace(promises, api, promised);
    };
    switch (api) {
      case 'setTimeout':
        return family((fn, delay, ...args) => this.#after(fn, delay, args), this.#sleep);
      case 'setInterval':
        return family((fn, delay, ...args) => this.#after(fn, delay, args, true), this.#ticks.bind(this));
      case 'setImmediate':
        // Due in the past, so that it comes before a timeout of 0.
        return family(
          (fn, ...args) => this.#schedule(fn, -1, args),
          (value, options) => this.#promised((wake) => this.#schedule(wake, -1, [value]), options?.signal),
        );
      case 'scheduler.wait':
        return this.#replace(promises.scheduler, 'wait', (delay, options) => this.#sleep(delay, undefined, options));
      case 'AbortSignal.timeout':
        return this.#replace(AbortSignal, 'timeout', (delay) => {
          const controller = new AbortController();
          this.#after(
            () => controller.abort(new DOMException('The operation was aborted due to timeout', 'TimeoutError')),
            delay,
            [],
          );
          return controller.signal;
        });
      default:
        return this.#replace(
          globalThis,
          'Date',
          dateOn(() => this.#now),
        );
    }
  }

  #checkEnabled() {
    if (!this.#undo) throw invalidState('You should enable MockTimers first by calling the .enable function');
  }

  enable({ apis = supported, now = 0 } = {}) {
    if (this.#undo) throw invalidState('MockTimers is already enabled!');
    if (Number.isNaN(now)) throw invalidArgValue('now', now, `epoch must be a positive integer received ${now}`);
    checkArray(apis, 'options.apis').forEach((api, i) => {
      if (!supported.includes(checkString(api, `options.apis[${i}]`)))
        throw invalidArgValue('options.apis', api, `option ${api} is not supported`);
    });
    if (typeof now !== 'number' && !(now instanceof RealDate)) throw invalidArgType('initialTime', 'number', now);
    if (apis.includes('Date') && globalThis.Date.isMock) throw invalidState('Date is already being mocked!');
    this.#now = checkTime(Number(now));
    this.#undo = [];
    for (const api of apis) this.#install(api);
  }

  setTime(time = 0) {
    checkTime(time);
    this.#checkEnabled();
    this.#now = time;
  }

  tick(time = 1) {
    this.#checkEnabled();
    const end = this.#now + checkTime(time);
    while (this.#undo) {
      let next;
      for (const timer of this.#pending.values()) if (timer.runAt <= end && !(next?.runAt <= timer.runAt)) next = timer;
      this.#now = end;
      if (!next) return;
      if (next.interval === undefined) this.#clear(next);
      else next.runAt += next.interval;
      Reflect.apply(next.callback, undefined, next.args);
    }
  }

  runAll() {
    this.#checkEnabled();
    let last = this.#now;
    for (const { runAt } of this.#pending.values()) last = Math.max(last, runAt);
    this.tick(last - this.#now);
  }

  reset() {
    for (const undo of this.#undo?.reverse() ?? []) undo();
    this.#undo = undefined;
    this.#pending.clear();
    this.#now = 0;
  }

  [Symbol.dispose]() {
    this.reset();
  }
}

module.exports = { MockTimers };
