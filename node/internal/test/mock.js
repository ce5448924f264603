'use strict';

const { invalidArgType, invalidArgValue } = require('../errors');
const { checkBoolean, checkFunction, checkInteger, checkObject } = require('../errors/check');

const checkTimes = (times = Infinity) => (times === Infinity ? times : checkInteger(times, 'options.times', 1));
const isOptions = (value) => typeof value === 'object' && value !== null;

function checkKey(key, name) {
  if (typeof key !== 'string' && typeof key !== 'symbol') throw invalidArgType(name, ['string', 'symbol'], key);
}

function findDescriptor(object, key) {
  for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const descriptor = Object.getOwnPropertyDescriptor(holder, key);
    if (descriptor) return descriptor;
  }
}

/** Serves a mock's `mock` property. */
const withContext = (context) => (target, key, receiver) => (key === 'mock' ? context : Reflect.get(target, key, receiver));

let spyOn;

class MockFunctionContext {
  #calls = [];
  #once = new Map();
  #implementation;
  #restore;
  #times;

  static {
    /** Without putBack, restoring makes the mock behave as the original. */
    spyOn = (original, implementation, times, putBack) => {
      const context = new MockFunctionContext();
      context.#implementation = implementation;
      context.#times = times;
      context.#restore = putBack ?? (() => context.mockImplementation(original));
      // The lists are copied, since under WithStockBuiltins a trap's array lies over goja's own stack.
      return new Proxy(original, {
        apply: (_, self, args) =>
          context.#record({ arguments: [...args], target: undefined, this: self }, (fn) => Reflect.apply(fn, self, args)),
        construct: (target, args, newTarget) =>
          context.#record({ arguments: [...args], target }, (fn) => Reflect.construct(fn, args, newTarget)),
        get: withContext(context),
      });
    };
  }

  #record(call, perform) {
    const index = this.#calls.length;
    const fn = this.#once.get(index) ?? this.#implementation;
    this.#once.delete(index);
    if (index + 1 === this.#times) this.restore();
    let result, error;
    try {
      result = perform(fn);
      return result;
    } catch (thrown) {
      error = thrown;
      throw thrown;
    } finally {
      this.#calls.push({ __proto__: null, this: result, ...call, error, result, stack: new Error() });
    }
  }

  get calls() {
    return [...this.#calls];
  }
  callCount() {
    return this.#calls.length;
  }
  mockImplementation(implementation) {
    this.#implementation = checkFunction(implementation, 'implementation');
  }
  mockImplementationOnce(implementation, onCall) {
    checkFunction(implementation, 'implementation');
    this.#once.set(checkInteger(onCall ?? this.#calls.length, 'onCall', this.#calls.length), implementation);
  }
  resetCalls() {
    this.#calls = [];
  }
  restore() {
    this.#restore();
  }
}

class MockPropertyContext {
  #accesses = [];
  #once = new Map();
  #object;
  #key;
  #descriptor;
  #value;

  constructor(object, key, replacement) {
    const descriptor = Object.getOwnPropertyDescriptor(object, key);
    if (!descriptor) throw invalidArgValue('propertyName', key, 'is not a property of the object');
    [this.#object, this.#key, this.#descriptor] = [object, key, descriptor];
    this.#value = replacement.length ? replacement[0] : object[key];
    const { configurable, enumerable } = descriptor;
    const get = () => this.#access('get', this.#value);
    Object.defineProperty(object, key, { configurable, enumerable, get, set: (value) => this.mockImplementation(value) });
  }

  #access(type, usual) {
    const index = this.#accesses.length;
    const value = this.#once.has(index) ? this.#once.get(index) : usual;
    this.#once.delete(index);
    this.#accesses.push({ __proto__: null, type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return [...this.#accesses];
  }
  accessCount() {
    return this.#accesses.length;
  }
  mockImplementation(value) {
    if (!this.#descriptor.writable) throw invalidArgValue('propertyName', this.#key, 'cannot be set');
    this.#value = this.#access('set', value);
  }
  mockImplementationOnce(value, onAccess) {
    this.#once.set(checkInteger(onAccess ?? this.#accesses.length, 'onAccess', this.#accesses.length), value);
  }
  resetAccesses() {
    this.#accesses = [];
  }
  restore() {
    Object.defineProperty(this.#object, this.#key, this.#descriptor);
  }
}

/** Makes mocks, and remembers them in order to undo them. */
class MockTracker {
  #contexts = [];
  #timers;

  #track(mock) {
    this.#contexts.push(mock.mock);
    return mock;
  }

  get timers() {
    this.#timers ??= new (require('./timers').MockTimers)();
    return this.#timers;
  }

  fn(original = function () {}, implementation = original, options = {}) {
    if (isOptions(original)) return this.fn(undefined, undefined, original);
    if (isOptions(implementation)) return this.fn(original, undefined, implementation);
    checkFunction(original, 'original');
    checkFunction(implementation, 'implementation');
    return this.#track(spyOn(original, implementation, checkTimes(checkObject(options, 'options').times)));
  }

  method(object, methodName, implementation, options = {}) {
    checkKey(methodName, 'methodName');
    if (typeof object !== 'function') checkObject(object, 'object');
    if (isOptions(implementation)) return this.method(object, methodName, undefined, implementation);
    if (implementation !== undefined) checkFunction(implementation, 'implementation');
    const { getter = false, setter = false, times } = checkObject(options, 'options');
    checkBoolean(getter, 'options.getter');
    checkBoolean(setter, 'options.setter');
    checkTimes(times);
    if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
    const descriptor = findDescriptor(object, methodName);
    const part = getter ? 'get' : setter ? 'set' : 'value';
    const original = descriptor?.[part];
    if (typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const mock = spyOn(original, implementation ?? original, times, () => Object.defineProperty(object, methodName, descriptor));
    Object.defineProperty(object, methodName, { ...descriptor, [part]: mock });
    return this.#track(mock);
  }

  #accessor(kind, object, methodName, implementation, options = {}) {
    if (isOptions(implementation)) return this.#accessor(kind, object, methodName, undefined, implementation);
    if (checkObject(options, 'options')[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, methodName, implementation, { [kind]: true, ...options });
  }
  getter(...args) {
    return this.#accessor('getter', ...args);
  }
  setter(...args) {
    return this.#accessor('setter', ...args);
  }

  property(object, propertyName, ...value) {
    checkObject(object, 'object');
    checkKey(propertyName, 'propertyName');
    return this.#track(new Proxy(object, { get: withContext(new MockPropertyContext(object, propertyName, value)) }));
  }

  module(specifier, options = {}) {
    const caller = require('./location').callerLocation()?.file ?? require('../path').resolve('[eval]');
    const context = require('./modules').mockModule(specifier, options, caller);
    this.#contexts.push(context);
    return context;
  }

  restoreAll() {
    for (const context of this.#contexts.toReversed()) context.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#contexts = [];
  }
}

module.exports = { MockTracker };
