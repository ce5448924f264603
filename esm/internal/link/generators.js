'use strict';

// An async generator is a plain one that yields what it awaits, under prototypes whose methods drive it.

const { evaluate, sourceOf } = require('./native');
const { NativePromise, call, isObject, methodOf, objects, symbols, uncurry } = require('./intrinsics.js');
const { checked, missingThrow, openAsync } = require('./iteration.js');

const { create, defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames, getOwnPropertySymbols } = objects;
const { getPrototypeOf, setPrototypeOf } = objects;

const plainFunctions = getPrototypeOf(function* () {});
const plainGenerators = plainFunctions.prototype;
const allFunctions = getPrototypeOf(plainFunctions);
const inherits = uncurry(objects.prototype.isPrototypeOf);
const startsWith = uncurry(''.startsWith);
const resume = {
  next: uncurry(plainGenerators.next),
  return: uncurry(plainGenerators.return),
  throw: uncurry(plainGenerators.throw),
};

const AWAIT = 0;
const YIELD = 1;
const DELEGATE = 2;

/** Why a body has just paused. It is set right before the pause, and read right after. */
let pause = AWAIT;

/** Answers one generator's requests in turn. */
class Driver {
  #body;
  #first;
  #last;
  /** The iterator of a yield* that is under way. */
  #inner;

  constructor(body) {
    this.#body = body;
  }

  request(method, value) {
    return new NativePromise((resolve, reject) => {
      const request = { method, value, resolve, reject, next: undefined };
      const idle = !this.#first;
      if (idle) this.#first = request;
      else this.#last.next = request;
      this.#last = request;
      if (idle) this.#serve();
    });
  }

  // One function, since awaiting a second one would add ticks.
  async #serve() {
    for (; this.#first; this.#first = this.#first.next) {
      let { method, value, resolve, reject } = this.#first;
      let awaits = method === 'return';
      let inner = this.#inner;
      this.#inner = undefined;
      for (;;) {
        if (awaits) {
          awaits = false;
          try {
            value = await value;
          } catch (reason) {
            method = 'throw';
            value = reason;
          }
        }
        if (inner) {
          try {
            const { iterator } = inner;
            const forward = method === 'next' ? inner.next : methodOf(iterator, method);
            if (!forward && method === 'return') {
              inner = undefined;
              awaits = true;
              continue;
            }
            if (!forward && method === 'throw') {
              const close = methodOf(iterator, 'return');
              if (close) checked(await call(close, iterator));
              throw missingThrow();
            }
            const result = checked(await call(forward, iterator, value));
            const { done } = result;
            value = result.value;
            if (!done) {
              this.#inner = inner;
              resolve({ value, done: false });
              break;
            }
            if (method === 'throw') method = 'next';
          } catch (reason) {
            method = 'throw';
            value = reason;
          }
          inner = undefined;
        }
        let step;
        try {
          step = resume[method](this.#body, value);
        } catch (reason) {
          reject(reason);
          break;
        }
        const why = pause;
        pause = AWAIT;
        if (step.done || why === YIELD) {
          resolve(step);
          break;
        }
        method = 'next';
        awaits = why === AWAIT;
        value = awaits ? step.value : undefined;
        if (!awaits) inner = step.value;
      }
    }
    this.#last = undefined;
  }
}

/** Keeps a generator's driver in a private field of the generator itself. */
class Driven extends function (object) {
  return object;
} {
  #driver = new Driver(this);

  static request(generator, method, value) {
    if (isObject(generator) && #driver in generator) return generator.#driver.request(method, value);
    if (isObject(generator) && !inherits(plainGenerators, generator)) return new Driven(generator).#driver.request(method, value);
    return new NativePromise((_, reject) => reject(new TypeError(`${method} method called on incompatible receiver`)));
  }
}

const fixed = (object, key, value) =>
  defineProperty(object, key, { __proto__: null, value, writable: false, configurable: true });

function eachOwnKey(object, visit) {
  const visitAll = (keys) => {
    for (let i = 0; i < keys.length; i++) visit(keys[i]);
  };
  visitAll(getOwnPropertyNames(object));
  visitAll(getOwnPropertySymbols(object));
}

function withHiddenMethods(object) {
  eachOwnKey(object, (key) => defineProperty(object, key, { __proto__: null, enumerable: false }));
  return object;
}

const asyncIterators = withHiddenMethods({
  [symbols.asyncIterator]() {
    return this;
  },
  async [symbols.asyncDispose]() {
    const close = methodOf(this, 'return');
    if (close) await call(close, this);
  },
});

const asyncGenerators = withHiddenMethods({
  __proto__: asyncIterators,
  constructor: undefined,
  next(value) {
    return Driven.request(this, 'next', value);
  },
  return(value) {
    return Driven.request(this, 'return', value);
  },
  throw(reason) {
    return Driven.request(this, 'throw', reason);
  },
});

const asyncFunctions = create(allFunctions);

function AsyncGeneratorFunction(...parts) {
  let parameters = '';
  for (let i = 0; i < parts.length - 1; i++) parameters += `${i > 0 ? ',' : ''}${parts[i]}`;
  const source = `async function* anonymous(${parameters}\n) {\n${parts.length > 0 ? parts[parts.length - 1] : ''}\n}`;
  // Neither part may reach into the other, or past the end.
  evaluate(`(async function* (${parameters}\n) {})`);
  const made = evaluate(`(${source})`);
  if (typeof made !== 'function' || sourceOf(made) !== source) throw new SyntaxError("Unexpected token '}'");
  const prototype = new.target?.prototype;
  return isObject(prototype) ? setPrototypeOf(made, prototype) : made;
}

setPrototypeOf(AsyncGeneratorFunction, allFunctions.constructor);
defineProperty(AsyncGeneratorFunction, 'prototype', { __proto__: null, value: asyncFunctions, writable: false });
fixed(AsyncGeneratorFunction, 'length', 1);
fixed(asyncFunctions, 'prototype', asyncGenerators);
fixed(asyncFunctions, 'constructor', AsyncGeneratorFunction);
fixed(asyncFunctions, symbols.toStringTag, 'AsyncGeneratorFunction');
fixed(asyncGenerators, 'constructor', asyncFunctions);
fixed(asyncGenerators, symbols.toStringTag, 'AsyncGenerator');

/**
 * Makes a new function an async generator, if it was written as one.
 * @type {<T>(value: T) => T}
 */
function stamp(value) {
  // The source comes first, since asking a proxy for its prototype would show.
  if (typeof value === 'function' && startsWith(sourceOf(value), 'async') && getPrototypeOf(value) === plainFunctions) {
    setPrototypeOf(value, asyncFunctions);
    setPrototypeOf(value.prototype, asyncGenerators);
  }
  return value;
}

exports.stamp = stamp;

/**
 * Stamps the methods of a new object or class.
 * @type {<T extends object>(object: T) => T}
 */
exports.stampOwn = (object) => {
  eachOwnKey(object, (key) => stamp(getOwnPropertyDescriptor(object, key).value));
  return object;
};

/**
 * Marks the pause that follows as a yield.
 * @type {<T>(value: T) => T}
 */
exports.emit = (value) => {
  pause = YIELD;
  return value;
};

/**
 * Marks the pause that follows as a yield*.
 * @type {(iterable: unknown) => object}
 */
exports.delegate = (iterable) => {
  const inner = openAsync(iterable);
  pause = DELEGATE;
  return inner;
};
