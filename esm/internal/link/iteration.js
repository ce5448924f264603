'use strict';

const { call, describe, isObject, methodOf, symbols } = require('./intrinsics.js');

/** @type {(result: unknown) => IteratorResult<unknown>} */
function checked(result) {
  if (!isObject(result)) throw new TypeError(`Iterator result ${describe(result)} is not an object`);
  return result;
}

const missingThrow = () => new TypeError("The iterator does not provide a 'throw' method");

function close(iterator) {
  const method = methodOf(iterator, 'return');
  if (method) checked(call(method, iterator));
}

/** Awaits the values of a synchronous iterator. */
class AsyncFromSync {
  #iterator;
  #next;

  constructor(iterator) {
    this.#iterator = iterator;
    this.#next = iterator.next;
  }

  next(...values) {
    return this.#step('next', values);
  }

  return(...values) {
    return this.#step('return', values);
  }

  throw(...values) {
    return this.#step('throw', values);
  }

  async #step(name, values) {
    const iterator = this.#iterator;
    const method = name === 'next' ? this.#next : methodOf(iterator, name);
    if (!method && name === 'return') return { value: values[0], done: true };
    if (!method && name === 'throw') {
      close(iterator);
      throw missingThrow();
    }
    const { done, value } = checked(values.length > 0 ? call(method, iterator, values[0]) : call(method, iterator));
    try {
      return { value: await value, done: !!done };
    } catch (reason) {
      try {
        if (!done && name !== 'return') close(iterator);
      } catch {
        // The first failure counts.
      }
      throw reason;
    }
  }
}

/** @type {(iterable: unknown) => {iterator: object, next: Function}} */
function openAsync(iterable) {
  const asynchronous = methodOf(iterable, symbols.asyncIterator);
  const method = asynchronous ?? methodOf(iterable, symbols.iterator);
  if (!method) throw new TypeError(`${describe(iterable)} is not async iterable`);
  const opened = call(method, iterable);
  if (!isObject(opened))
    throw new TypeError(`Result of the Symbol.${asynchronous ? 'asyncIterator' : 'iterator'} method is not an object`);
  const iterator = asynchronous ? opened : new AsyncFromSync(opened);
  return { iterator, next: iterator.next };
}

/** The state of one for await. The lowered loop does the awaiting. */
class Loop {
  value;
  /** What the iterator's return method gave. */
  closed;
  #source;
  #inBody = false;

  open(iterable) {
    this.#source = openAsync(iterable);
  }

  next() {
    this.#inBody = false;
    return call(this.#source.next, this.#source.iterator);
  }

  /** Reports whether the body is to run. */
  accept(result) {
    if (checked(result).done) return false;
    this.value = result.value;
    this.#inBody = true;
    return true;
  }

  /** Reports whether there is something to await. */
  close() {
    if (!this.#inBody) return false;
    this.#inBody = false;
    const { iterator } = this.#source;
    const method = methodOf(iterator, 'return');
    if (method) this.closed = call(method, iterator);
    return method !== undefined;
  }

  check(result) {
    checked(result);
  }
}

exports.Loop = Loop;
exports.checked = checked;
exports.missingThrow = missingThrow;
exports.openAsync = openAsync;
