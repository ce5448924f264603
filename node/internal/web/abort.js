'use strict';

const { coded, invalidArgType } = require('../errors');
const { checkInteger } = require('../errors/check');
const { Event, EventTarget, fire } = require('./events');
const { checkInternal, expose, internal } = require('./idl');
const { defineHandler, stateOf } = require('./targets');

function exception(message, name) {
  const { DOMException } = require('./exception');
  return new DOMException(message, name);
}

const plainReason = () => exception('This operation was aborted', 'AbortError');

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  #reason;
  // A signal from any() follows its sources, none of which is itself from any().
  #sources;
  #followers = new Set();

  static {
    abort = (signal, reason) => {
      if (signal.#aborted) return;
      const affected = [signal, ...signal.#followers];
      for (const each of affected) {
        each.#aborted = true;
        each.#reason = reason;
        for (const source of each.#sources ?? []) source.#followers.delete(each);
      }
      for (const each of affected) {
        if (stateOf(each).count('abort')) fire(each, new Event('abort'));
      }
    };
  }

  constructor(key = undefined) {
    checkInternal(key);
    super();
    stateOf(this).limit = 0;
  }

  get aborted() {
    return this.#aborted;
  }

  get reason() {
    return this.#reason;
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  /** @type {(reason?: unknown) => AbortSignal} */
  static abort(reason = plainReason()) {
    const signal = new AbortSignal(internal);
    abort(signal, reason);
    return signal;
  }

  /** @type {(delay: number) => AbortSignal} */
  static timeout(delay) {
    checkInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(internal);
    const expire = () => abort(signal, exception('The operation was aborted due to timeout', 'TimeoutError'));
    require('../timers').setTimeout(expire, delay).unref();
    return signal;
  }

  /** @type {(signals: Iterable<AbortSignal>) => AbortSignal} */
  static any(signals) {
    if (typeof signals !== 'object' || typeof signals?.[Symbol.iterator] !== 'function') {
      throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'signals cannot be converted to sequence.');
    }
    const given = [...signals];
    given.forEach((each, index) => {
      if (Object(each) !== each || !(#aborted in each)) throw invalidArgType(`signals[${index}]`, 'AbortSignal', each);
    });
    const first = given.find((each) => each.#aborted);
    if (first) return AbortSignal.abort(first.#reason);
    const signal = new AbortSignal(internal);
    signal.#sources = given.flatMap((each) => each.#sources ?? each);
    for (const source of signal.#sources) source.#followers.add(signal);
    return signal;
  }
}

class AbortController {
  #signal = new AbortSignal(internal);

  get signal() {
    return this.#signal;
  }

  abort(reason = plainReason()) {
    abort(this.#signal, reason);
  }
}

defineHandler(AbortSignal, 'abort');
expose(AbortSignal, ['aborted']);
expose(AbortController, ['signal']);

module.exports = { AbortController, AbortSignal };
