'use strict';

// esbuild turns an async generator into a plain one that yields what it awaits. This runs such a body.
// esbuild's own runner takes an await in `finally` for the end when return() caused it.

const asyncIterator = Symbol.asyncIterator ?? Symbol.for('Symbol.asyncIterator');

class Awaited {
  constructor(value) {
    this.value = value;
  }
}

class Delegated {
  constructor(iterable) {
    const open = iterable[asyncIterator];
    this.synchronous = open === undefined || open === null;
    this.iterator = this.synchronous ? iterable[Symbol.iterator]() : open.call(iterable);
  }
}

/** Answers one generator's requests in turn. */
class Runner {
  #requests = [];
  #delegated;
  #body;

  constructor(body) {
    this.#body = body;
  }

  request(method, value) {
    return new Promise((resolve, reject) => {
      if (this.#requests.push({ method, value, resolve, reject }) === 1) this.#serve();
    });
  }

  // One function, since awaiting a second one would add ticks.
  async #serve() {
    for (; this.#requests.length > 0; this.#requests.shift()) {
      let { method, value, resolve, reject } = this.#requests[0];
      let step = method === 'return' ? { value: new Awaited(value) } : undefined;
      for (; ; step = undefined) {
        if (!step && !this.#delegated) {
          try {
            step = this.#body[method](value);
            method = 'next';
          } catch (reason) {
            reject(reason);
            break;
          }
        }
        try {
          if (!step) {
            const { iterator, synchronous } = this.#delegated;
            this.#delegated = undefined;
            if (method === 'return' && !iterator.return) continue;
            if (method === 'throw' && !iterator.throw) {
              await iterator.return?.();
              throw new TypeError("The iterator does not provide a 'throw' method");
            }
            const result = synchronous ? iterator[method](value) : await iterator[method](value);
            if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`);
            const { done } = result;
            value = synchronous ? await result.value : result.value;
            if (!done) {
              this.#delegated = { iterator, synchronous };
              resolve({ value, done: false });
              break;
            }
            if (method === 'throw') method = 'next';
          } else if (step.value instanceof Awaited) {
            value = await step.value.value;
          } else if (step.value instanceof Delegated) {
            this.#delegated = step.value;
            value = undefined;
          } else {
            resolve({ value: step.done && step.value === undefined ? undefined : await step.value, done: step.done });
            break;
          }
        } catch (reason) {
          method = 'throw';
          value = reason;
        }
      }
    }
  }
}

const iteratorPrototype = {
  [asyncIterator]() {
    return this;
  },
};

class AsyncGenerator {
  #runner;

  constructor(body) {
    this.#runner = new Runner(body);
  }

  next(value) {
    return this.#runner.request('next', value);
  }

  return(value) {
    return this.#runner.request('return', value);
  }

  throw(reason) {
    return this.#runner.request('throw', reason);
  }
}
Object.setPrototypeOf(AsyncGenerator.prototype, iteratorPrototype);
Object.defineProperty(AsyncGenerator.prototype, Symbol.toStringTag, { value: 'AsyncGenerator', configurable: true });

/** @type {new (value: unknown) => object} */
exports.__await = Awaited;

/** @type {(iterable: AsyncIterable<unknown> | Iterable<unknown>) => Generator} */
exports.__yieldStar = function* (iterable) {
  return yield new Delegated(iterable);
};

/**
 * A body that uses `super` comes as a method, with functions that reach the real one.
 * @type {(self: unknown, args: ArrayLike<unknown> | null, body: Function | {body: Function},
 *   get?: (key: PropertyKey) => unknown, set?: (key: PropertyKey, value: unknown) => void) => object}
 */
exports.__asyncGenerator = (self, args, body, get, set) => {
  if (!get) return new AsyncGenerator(body.apply(self, args));
  const parent = new Proxy(
    {},
    {
      get: (_, key) => get(key),
      set(_, key, value) {
        set(key, value);
        return true;
      },
    },
  );
  return new AsyncGenerator(Object.setPrototypeOf(body, parent).body.apply(self, args));
};
