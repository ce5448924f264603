'use strict';

// A frame maps each storage to its store. It never changes, so a callback keeps its context by keeping the frame.

const { coded } = require('../errors');
const { checkFunction, checkObject, checkString } = require('../errors/check');
const { queueMicrotask } = require('../timers/tasks');
const native = require('./native');

const { current, within } = native;
const { apply } = Reflect;
const frameWith = (storage, store) => new Map(current()).set(storage, store);

native.trace();

/** Loaded by the first createHook. */
let hooks;

// The end of any promise job clears the frame, so this one cannot reach the host's next call.
function enter(frame) {
  native.enter(frame);
  queueMicrotask(() => {});
}

/** Runs callbacks in the context in which it was made. */
class AsyncResource {
  #frame = current();
  #scope;
  #trigger;

  /**
   * @param {string} type
   * @param {number | { triggerAsyncId?: number }} [options]
   */
  constructor(type, options = {}) {
    checkString(type, 'type');
    const { triggerAsyncId: trigger = native.id() } = typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (!Number.isSafeInteger(trigger) || trigger < -1) {
      throw coded(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${trigger}`);
    }
    this.#trigger = trigger;
    this.#scope = native.newScope(this, trigger);
    if (!hooks) return;
    if (type === '' && hooks.listensTo('init')) throw coded(TypeError, 'ERR_ASYNC_TYPE', 'Invalid name for async "type": ');
    native.announce(this.#scope, type);
  }

  /** @type {<F extends Function>(callback: F, type?: string, self?: unknown) => F} */
  static bind(callback, type, self) {
    checkFunction(callback, 'fn');
    return new AsyncResource(type || callback.name || 'bound-anonymous-fn').bind(callback, self);
  }

  /** @type {<F extends Function>(callback: F, self?: unknown) => F} */
  bind(callback, self) {
    checkFunction(callback, 'fn');
    const resource = this;
    function bound(...args) {
      return resource.runInAsyncScope(callback, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /** @type {<R>(callback: (...args: unknown[]) => R, self?: unknown, ...args: unknown[]) => R} */
  runInAsyncScope(callback, self, ...args) {
    return within(this.#frame, this.#scope, () => apply(callback, self, args));
  }

  emitDestroy() {
    native.destroy(this.#scope);
    return this;
  }

  /** @returns {number} */
  asyncId() {
    return native.idOf(this.#scope);
  }

  /** @returns {number} */
  triggerAsyncId() {
    return this.#trigger;
  }
}

/** @template T */
class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{ defaultValue?: T, name?: string }} [options] */
  constructor(options = {}) {
    const { defaultValue, name = '' } = checkObject(options, 'options');
    this.#defaultValue = defaultValue;
    this.#name = `${name}`;
  }

  /** @type {<F extends Function>(callback: F) => F} */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  /** @returns {<R>(callback: (...args: unknown[]) => R, ...args: unknown[]) => R} */
  static snapshot() {
    return AsyncResource.bind((callback, ...args) => callback(...args));
  }

  /** @returns {string} */
  get name() {
    return this.#name;
  }

  /** @returns {T | undefined} */
  getStore() {
    const frame = current();
    return frame?.has(this) ? frame.get(this) : this.#defaultValue;
  }

  /** @type {<R>(store: T, callback: (...args: unknown[]) => R, ...args: unknown[]) => R} */
  run(store, callback, ...args) {
    const outer = this.getStore();
    const frame = frameWith(this, store);
    const { size } = frame;
    let left = frame;
    try {
      return within(frame, undefined, () => {
        try {
          return apply(callback, null, args);
        } finally {
          left = current();
        }
      });
    } finally {
      // What other storages entered or disabled meanwhile outlasts the call.
      if (left !== frame || frame.size !== size) enter(new Map(left).set(this, outer));
    }
  }

  /** @type {<R>(callback: (...args: unknown[]) => R, ...args: unknown[]) => R} */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** @param {T} store */
  enterWith(store) {
    enter(frameWith(this, store));
  }

  /** @type {(store: T) => Disposable & { dispose(): void }} */
  withScope(store) {
    const outer = this.getStore();
    let open = true;
    const dispose = () => {
      if (open) this.enterWith(outer);
      open = false;
    };
    this.enterWith(store);
    return { dispose, [Symbol.dispose]: dispose };
  }

  /** The one change to a frame: callbacks that were scheduled under it lose the store too. */
  disable() {
    current()?.delete(this);
  }
}

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  /** @param {import('async_hooks').HookCallbacks} callbacks */
  createHook(callbacks) {
    hooks ??= require('./hooks');
    return new hooks.AsyncHook(callbacks);
  },
  /** @returns {number} */
  executionAsyncId: () => native.id(),
  /** @returns {number} */
  triggerAsyncId: () => native.triggerId(),
  /** @returns {object} */
  executionAsyncResource: () => native.resource(),
};

require('../engine/factories').allowNew(module.exports);
