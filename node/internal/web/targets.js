'use strict';

// The listeners of each EventTarget, which the events module also reads.

/** @typedef {{ callback: Function | object, capture: boolean, once: boolean, unstoppable: boolean, removed?: boolean }} Listener */

const key = Symbol('listeners');

/** A callback can listen once in each phase, so it needs a second key for capturing. */
let captureKeys;

function keyOf(callback, capture) {
  if (!capture) return callback;
  captureKeys ??= new WeakMap();
  if (!captureKeys.has(callback)) captureKeys.set(callback, Symbol());
  return captureKeys.get(callback);
}

class TargetState {
  /** @type {number | undefined} */
  limit;
  /** Is told of each new listener. @type {(() => void) | undefined} */
  onListen;
  /** The `onabort` and kindred properties, by type. */
  handlers = new Map();
  /** @type {Map<string, Map<unknown, Listener>>} */
  #byType = new Map();
  #warned = false;

  /**
   * Returns a copy, which a dispatch can keep reading.
   * @type {(type: string) => Listener[]}
   */
  listeners(type) {
    return [...(this.#byType.get(type)?.values() ?? [])];
  }

  count(type) {
    return this.#byType.get(type)?.size ?? 0;
  }

  callbacks(type) {
    return this.listeners(type).map(({ callback }) => callback);
  }

  find(type, callback, capture) {
    return Object(callback) === callback ? this.#byType.get(type)?.get(keyOf(callback, capture)) : undefined;
  }

  add(target, type, listener) {
    if (!this.#byType.has(type)) this.#byType.set(type, new Map());
    const count = this.#byType.get(type).set(keyOf(listener.callback, listener.capture), listener).size;
    this.onListen?.();
    if (count === 1 || this.#warned) return;
    const limit = this.limit ?? require('../events/defaults').maxListeners;
    if (limit === 0 || count <= limit) return;
    this.#warned = true;
    const warning = new Error(
      `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ${target.constructor.name}. ` +
        `MaxListeners is ${limit}. Use events.setMaxListeners() to increase limit`,
    );
    require('../process/native')
      .current()
      .emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', target, type, count }));
  }

  remove(type, listener) {
    if (listener.removed) return;
    listener.removed = true;
    const listeners = this.#byType.get(type);
    listeners.delete(keyOf(listener.callback, listener.capture));
    if (listeners.size === 0) this.#byType.delete(type);
  }
}

/** The option for a listener that runs despite stopImmediatePropagation. */
exports.unstoppable = Symbol('unstoppable');

/**
 * The state is a property, so that it is also found through a Proxy of the target.
 * @param {object} target
 */
exports.attachState = (target) => {
  Object.defineProperty(target, key, { value: new TargetState() });
};

/** @type {(target: unknown) => TargetState | undefined} */
exports.stateOf = (target) => target?.[key];

/**
 * Defines a property such as `onabort`.
 * @type {(Class: Function, type: string) => void}
 */
exports.defineHandler = (Class, type) => {
  Object.defineProperty(Class.prototype, `on${type}`, {
    configurable: true,
    get() {
      return this[key].handlers.get(type) ?? null;
    },
    set(handler) {
      const { handlers } = this[key];
      if (!handlers.has(type)) this.addEventListener(type, (event) => handlers.get(type)?.call?.(this, event));
      handlers.set(type, handler);
    },
  });
};
