'use strict';

const { coded, invalidArgType } = require('../errors');
const { checkInteger } = require('../errors/check');
const { Event, EventTarget, fire } = require('./events');
const { checkInternal, expose, internal, transferable } = require('./idl');
const { defineHandler, stateOf } = require('./targets');

function exception(message, name) {
  const { DOMException } = require('./exception');
  return new DOMException(message, name);
}

const plainReason = () => exception('This operation was aborted', 'AbortError');

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

/** How many followers a signal gains, at the least, before it looks for those that it can let go. */
const SWEEP_INTERVAL = 64;

/** A source's hold on a signal from any(). One that nobody listens to need last only while a script can read it. */
class Follower {
  #strong;
  #weak;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#strong = signal;
    stateOf(signal).onListen = () => {
      this.#strong = this.signal;
    };
  }

  /** @returns {AbortSignal | undefined} undefined once it is collected */
  get signal() {
    return this.#strong ?? this.#weak();
  }

  loosen() {
    if (this.#strong === undefined || stateOf(this.#strong).count('abort') > 0) return;
    this.#weak ??= require('../engine/native').weaken(this.#strong);
    this.#strong = undefined;
  }
}

class AbortSignal extends EventTarget {
  #aborted = false;
  #reason;
  // A signal from any() follows its sources, none of which is itself from any().
  #sources;
  #asFollower;
  #followers = new Set();
  #sweepAt = SWEEP_INTERVAL;

  static {
    abort = (signal, reason) => {
      if (signal.#aborted) return;
      const affected = [signal, ...Array.from(signal.#followers, (each) => each.signal).filter(Boolean)];
      for (const each of affected) {
        each.#aborted = true;
        each.#reason = reason;
        for (const source of each.#sources ?? []) source.#followers.delete(each.#asFollower);
      }
      signal.#followers.clear();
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

  #lead(follower) {
    const followers = this.#followers.add(follower);
    if (followers.size < this.#sweepAt) return;
    for (const each of followers) {
      if (each.signal === undefined) followers.delete(each);
      else each.loosen();
    }
    this.#sweepAt = followers.size + Math.max(SWEEP_INTERVAL, followers.size >> 2);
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
    signal.#asFollower = new Follower(signal);
    for (const source of signal.#sources) source.#lead(signal.#asFollower);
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

/** The signal that arrives when this one is transferred. It learns of an abort in a later turn, as through a port. */
function heirOf(signal) {
  if (signal.aborted) return transferableAbortSignal(AbortSignal.abort(signal.reason));
  const heir = transferableAbortSignal(new AbortSignal(internal));
  // No listener of the signal can stop a follower's event.
  AbortSignal.any([signal]).addEventListener('abort', () => require('../timers/tasks').afterIO(() => abort(heir, signal.reason)));
  return heir;
}

/** @type {(signal: AbortSignal) => AbortSignal} */
function transferableAbortSignal(signal) {
  if (!(signal instanceof AbortSignal)) throw invalidArgType('signal', 'AbortSignal', signal);
  return Object.defineProperty(signal, transferable, { value: heirOf, configurable: true });
}

/** @returns {AbortController} */
function transferableAbortController() {
  const controller = new AbortController();
  transferableAbortSignal(controller.signal);
  return controller;
}

module.exports = { AbortController, AbortSignal, transferableAbortController, transferableAbortSignal };
