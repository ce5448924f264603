'use strict';

const { nextTick, queueMicrotask } = require('../timers/tasks');
const native = require('./native');

function checkWeak(value, role) {
  if (Object(value) === value || (typeof value === 'symbol' && Symbol.keyFor(value) === undefined)) return value;
  throw new TypeError(`Invalid ${role}: ${String(value)}`);
}

// A target that a script has seen stays until the promise jobs of that turn are over.
const seen = new Set();

function keep(target) {
  if (seen.size === 0) queueMicrotask(() => nextTick(() => seen.clear()));
  seen.add(target);
  return target;
}

/** @template {WeakKey} T */
class WeakRef {
  #read;

  /** @param {T} target */
  constructor(target) {
    this.#read = native.weaken(keep(checkWeak(target, 'WeakRef target')));
  }

  /** @returns {T | undefined} */
  deref() {
    const target = this.#read();
    return target === undefined ? undefined : keep(target);
  }
}

/** @template T */
class FinalizationRegistry {
  #cells = new Map();
  #idsByToken = new WeakMap();
  #lastId = 0;
  #notify;

  /** @param {(held: T) => void} cleanup */
  constructor(cleanup) {
    if (typeof cleanup !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
    this.#notify = (id) => {
      const cell = this.#cells.get(id);
      if (!this.#cells.delete(id)) return;
      cell.ids?.delete(id);
      cleanup(cell.held);
    };
  }

  /** @type {(target: WeakKey, held: T, token?: WeakKey) => void} */
  register(target, held, token = undefined) {
    if (checkWeak(target, 'FinalizationRegistry target') === held) {
      throw new TypeError('FinalizationRegistry.prototype.register: target and holdings must not be same');
    }
    const id = ++this.#lastId;
    let ids;
    if (token !== undefined) {
      ids = this.#idsByToken.get(checkWeak(token, 'unregisterToken')) ?? new Set();
      this.#idsByToken.set(token, ids.add(id));
    }
    this.#cells.set(id, { held, ids });
    native.whenCollected(target, this.#notify, id);
  }

  /** @type {(token: WeakKey) => boolean} */
  unregister(token) {
    const ids = this.#idsByToken.get(checkWeak(token, 'unregisterToken')) ?? new Set();
    this.#idsByToken.delete(token);
    for (const id of ids) this.#cells.delete(id);
    return ids.size > 0;
  }
}

for (const { name, prototype } of [WeakRef, FinalizationRegistry]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = { FinalizationRegistry, WeakRef };
