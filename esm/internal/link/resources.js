'use strict';

const { call, isObject, symbols } = require('./intrinsics.js');

function suppress(error, suppressed) {
  const message = 'An error was suppressed during disposal';
  if (typeof SuppressedError === 'function') return new SuppressedError(error, suppressed, message);
  return Object.assign(new Error(message), { name: 'SuppressedError', error, suppressed });
}

function disposerOf(value, name) {
  if (!isObject(value)) throw new TypeError('An object is expected with `using` declarations');
  return value[symbols[name]] ?? undefined;
}

function callable(method, name) {
  if (typeof method !== 'function') throw new TypeError(`Symbol(Symbol.${name}) is not a function`);
  return method;
}

/** What the using declarations of one scope hold. The lowered scope does the awaiting. */
class Resources {
  /** What to await when release returns true. */
  pending;
  #last;
  #failed = false;
  #error;
  /** An await using of null still takes a turn, unless another one has. */
  #owesTurn = false;
  #awaited = false;

  use(value) {
    if (value !== null && value !== undefined) this.#add(value, callable(disposerOf(value, 'dispose'), 'dispose'), false);
    return value;
  }

  useAsync(value) {
    let method;
    if (value !== null && value !== undefined) {
      method = disposerOf(value, 'asyncDispose');
      if (method === undefined) {
        const dispose = callable(disposerOf(value, 'dispose'), 'asyncDispose');
        method = async () => void call(dispose, value);
      }
      callable(method, 'asyncDispose');
    }
    this.#add(value, method, true);
    return value;
  }

  #add(value, method, awaits) {
    this.#last = { value, method, awaits, previous: this.#last };
  }

  fail(error) {
    this.#error = this.#failed ? suppress(error, this.#error) : error;
    this.#failed = true;
  }

  /** Disposes of resources until there is something to await. When none is left, it throws what failed. */
  release() {
    for (;;) {
      const resource = this.#last;
      if (this.#owesTurn && !this.#awaited && !resource?.awaits) {
        this.#owesTurn = false;
        this.pending = undefined;
        return true;
      }
      if (!resource) break;
      this.#last = resource.previous;
      if (!resource.method) {
        this.#owesTurn = true;
        continue;
      }
      try {
        this.pending = call(resource.method, resource.value);
        this.#awaited ||= resource.awaits;
        if (resource.awaits) return true;
      } catch (error) {
        this.fail(error);
      }
    }
    if (this.#failed) throw this.#error;
    return false;
  }
}

exports.Resources = Resources;
