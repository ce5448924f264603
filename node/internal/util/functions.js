'use strict';

// The helpers that wrap or link functions.

const { coded, invalidArgType } = require('../errors');
const { checkFunction, checkString } = require('../errors/check');

const custom = Symbol.for('nodejs.util.promisify.custom');
const warnedCodes = new Set();

/** @type {(original: Function) => (...args: unknown[]) => Promise<unknown>} */
function promisify(original) {
  const markAsOwnPromise = (fn) => Object.defineProperty(fn, custom, { value: fn, configurable: true });
  if (checkFunction(original, 'original')[custom])
    return markAsOwnPromise(checkFunction(original[custom], 'util.promisify.custom'));
  function promised(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, result) => {
        if (error) reject(error);
        else resolve(result);
      });
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  return Object.defineProperties(markAsOwnPromise(promised), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

function asError(reason) {
  return reason || Object.assign(coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), { reason });
}

/** @type {(original: (...args: unknown[]) => Promise<unknown>) => Function} */
function callbackify(original) {
  const { nextTick } = require('../timers/tasks');
  const descriptors = Object.getOwnPropertyDescriptors(checkFunction(original, 'original'));
  if (typeof descriptors.length?.value === 'number') descriptors.length.value++;
  if (typeof descriptors.name?.value === 'string') descriptors.name.value += 'Callbackified';
  return Object.defineProperties(function (...args) {
    const callback = checkFunction(args.pop(), 'last argument').bind(this);
    original.apply(this, args).then(
      (result) => nextTick(callback, null, result),
      (reason) => nextTick(callback, asError(reason)),
    );
  }, descriptors);
}

/** @type {<T extends Function>(fn: T, message: string, code?: string, options?: { modifyPrototype?: boolean }) => T} */
function deprecate(fn, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) checkString(code, 'code');
  let warned = false;
  function deprecated(...args) {
    if (!warned && !require('../process').noDeprecation) {
      warned = true;
      if (!warnedCodes.has(code)) require('../process').emitWarning(message, 'DeprecationWarning', code, deprecated);
      if (code !== undefined) warnedCodes.add(code);
    }
    return new.target ? Reflect.construct(fn, args, new.target) : fn.apply(this, args);
  }
  if (!modifyPrototype) return deprecated;
  if (fn.prototype) deprecated.prototype = fn.prototype;
  return Object.defineProperty(Object.setPrototypeOf(deprecated, fn), 'length', { value: fn.length });
}

/** @type {(Child: Function, Parent: Function) => void} */
function inherits(Child, Parent) {
  if (Child === undefined || Child === null) throw invalidArgType('ctor', 'function', Child);
  if (Parent === undefined || Parent === null) throw invalidArgType('superCtor', 'function', Parent);
  if (Parent.prototype === undefined) throw invalidArgType('superCtor.prototype', 'object', undefined);
  Object.defineProperty(Child, 'super_', { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
}

module.exports = { callbackify, deprecate, inherits, promisify };
