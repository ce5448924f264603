'use strict';

// The listeners of each EventTarget, which the events module also reads.

/** @typedef {{ callback: Function | object, capture: boolean, once: boolean, unstoppable: boolean, removed?: boolean }} Listener */

const key = Symbol('listeners');

class TargetState {
  /** @type {number | undefined} */
  limit;
  /** The `onabort` and kindred properties, by type. */
  handlers = new Map();
  // Each array is replaced and never changed, so that a dispatch can keep reading it.
  #byType = new Map();
  #warned = false;

  /** @type {(type: string) => Listener[]} */
  listeners(type) {
    return this.#byType.get(type) ?? [];
  }

  callbacks(type) {
    return this.listeners(type).map(({ callback }) => callback);
  }

  find(type, callback, capture) {
    return this.listeners(type).find((each) => each.callback === callback && each.capture === capture);
  }

  add(target, type, listener) {
    const listeners = [...this.listeners(type), listener];
    this.#byType.set(type, listeners);
    const count = listeners.length;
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
    listener.removed = true;
    const rest = this.listeners(type).filter((each) => each !== listener);
    if (rest.length) this.#byType.set(type, rest);
    else this.#byType.delete(type);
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
