'use strict';

// What readable and writable web streams have in common.

const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkFunction, checkObject } = require('../errors/check');
const { expose } = require('../web/idl');

/** The key under which a stream keeps the object that does its work. */
exports.core = Symbol('core');

/**
 * Lets the stream module's helpers, and their copies on npm, ask about a web stream under the symbols that Node registers.
 * @type {(Class: Function, checks: Record<string, (core: object) => boolean>) => void}
 */
exports.answerHelpers = (Class, checks) => {
  const answer = (key, read) =>
    Object.defineProperty(Class.prototype, Symbol.for(`nodejs.${key}`), {
      configurable: true,
      get() {
        return this[exports.core] && read(this[exports.core]);
      },
    });
  answer('webstream.isClosedPromise', (core) => ({ promise: core.finished.promise }));
  answer('webstream.controllerErrorFunction', (core) => (reason) => core.error(reason));
  answer('stream.errored', (core) => core.state === 'errored');
  for (const [name, read] of Object.entries(checks)) answer(`stream.${name}`, read);
};

/** Copies a private base class's members to a class, since Web IDL has them on the class itself. @param {Function} Class */
exports.ownInherited = ({ prototype }) => {
  const { constructor: _, ...members } = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(prototype));
  Object.defineProperties(prototype, members);
};

const PROMISED = /^(abort|cancel|close|closed|pipeTo|read|ready|write)$/;

function guarded(Class, member, rejects) {
  const { [member.name]: guard } = {
    [member.name](first, second) {
      if (this instanceof Class) return member.call(this, first, second);
      const error = coded(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${Class.name}`);
      if (rejects) return Promise.reject(error);
      throw error;
    },
  };
  return Object.defineProperty(guard, 'length', { value: member.length });
}

/**
 * As expose of idl.js, and has each member, which takes two arguments at most, check its `this`.
 * @type {typeof expose}
 */
exports.exposeChecked = (Class, shown) => {
  const { constructor: _, ...members } = Object.getOwnPropertyDescriptors(Class.prototype);
  const isController = Class.name.endsWith('Controller');
  for (const [name, { get, value }] of Object.entries(members)) {
    const guard = guarded(Class, get ?? value, !isController && PROMISED.test(name));
    Object.defineProperty(Class.prototype, name, get ? { get: guard } : { value: guard });
  }
  expose(Class, shown);
};

exports.ignore = () => {};

/** @type {(problem: string) => TypeError} */
exports.invalidState = (problem) => coded(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${problem}`);

/** A promise that is settled from outside. */
exports.Deferred = class Deferred {
  pending = true;
  #resolve;
  #reject;
  promise = new Promise((resolve, reject) => {
    this.#resolve = resolve;
    this.#reject = reject;
  });

  resolve(value) {
    this.pending = false;
    this.#resolve(value);
    return this;
  }

  reject(reason) {
    this.pending = false;
    this.#reject(reason);
    return this;
  }

  /** Rejects a promise that nobody has to watch. If it has settled, a new one is returned in its place. */
  spoil(reason) {
    const deferred = this.pending ? this : new Deferred();
    deferred.promise.then(undefined, exports.ignore);
    return deferred.reject(reason);
  }
};

/**
 * Reads an optional method of a source, sink or transformer, as a function that always returns a promise.
 * @type {(owner: object, role: string, name: string) => (...args: unknown[]) => Promise<unknown>}
 */
exports.hook = (owner, role, name) => {
  const method = owner[name];
  if (method !== undefined) checkFunction(method, `${role}.${name}`);
  return (...args) => {
    try {
      return Promise.resolve(method?.apply(owner, args));
    } catch (error) {
      return Promise.reject(error);
    }
  };
};

function outOfBounds(name, value) {
  const { code, message } = invalidArgValue(name, value);
  return coded(RangeError, code, message);
}
exports.outOfBounds = outOfBounds;

/** @type {(buffer: ArrayBufferLike) => boolean} */
exports.isShared = (buffer) => buffer[Symbol.toStringTag] === 'SharedArrayBuffer';

/** @type {(view: unknown, name: string) => ArrayBufferView} */
exports.checkView = (view, name) => {
  if (!ArrayBuffer.isView(view)) throw invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], view);
  if (exports.isShared(view.buffer)) throw invalidArgValue(name, view, 'must not be backed by a SharedArrayBuffer');
  return view;
};

/** Chunks in order, measured by a queuing strategy. */
exports.Queue = class Queue {
  #entries = [];
  #total = 0;
  #size;
  #mark;

  /**
   * @param {{ highWaterMark?: number, size?: (chunk: unknown) => number } | null | undefined} strategy
   * @param {number} defaultMark
   */
  constructor(strategy, defaultMark) {
    const { size = () => 1, highWaterMark = defaultMark } = checkObject(strategy ?? {}, 'strategy');
    this.#size = checkFunction(size, 'strategy.size');
    this.#mark = Number(highWaterMark);
    if (!(this.#mark >= 0)) throw outOfBounds('strategy.highWaterMark', highWaterMark);
  }

  get isEmpty() {
    return this.#entries.length === 0;
  }

  get room() {
    return this.#mark - this.#total;
  }

  get total() {
    return this.#total;
  }

  get first() {
    return this.#entries[0].chunk;
  }

  push(chunk) {
    const size = Number(this.#size.call(undefined, chunk));
    if (!(size >= 0 && size < Infinity)) throw outOfBounds('size', size);
    this.#entries.push({ chunk, size });
    this.#total += size;
  }

  shift() {
    const { chunk, size } = this.#entries.shift();
    this.#total = Math.max(0, this.#total - size);
    return chunk;
  }

  /** Takes the first chunk of a queue of bytes, or as much of it as the limit allows. */
  shiftBytes(limit) {
    const { chunk, size } = this.#entries[0];
    if (size <= limit) return this.shift();
    this.#entries[0] = { chunk: chunk.subarray(limit), size: size - limit };
    this.#total -= limit;
    return chunk.subarray(0, limit);
  }

  clear() {
    this.#entries = [];
    this.#total = 0;
  }
};
