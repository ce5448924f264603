'use strict';

const native = require('./native');

const { defineProperty, getPrototypeOf, setPrototypeOf } = Object;
const BaseError = Error;
const { isError } = BaseError;
const { toString: headerOf } = BaseError.prototype;

function ErrorPrepareStackTrace(error, sites) {
  let header = '<error>';
  try {
    header = headerOf.call(error);
  } catch {
    // A name or a message that cannot be read must not cost the frames.
  }
  return [header, ...sites].join('\n    at ');
}

let formatter = ErrorPrepareStackTrace;
let formatting = false;

function format(error, frames) {
  const { CallSite } = require('./callsite');
  const sites = frames.map((frame) => new CallSite(frame));
  const custom = BaseError.prepareStackTrace;
  if (formatting || typeof custom !== 'function') return ErrorPrepareStackTrace(error, sites);
  formatting = true;
  try {
    return custom.call(globalThis.Error, error, sites);
  } finally {
    formatting = false;
  }
}

function defineStack(target, descriptor) {
  // goja renders its own stack before it lets go of it, which would run a subclass's getters too early.
  const prototype = isError(target) && Object.isExtensible(target) ? getPrototypeOf(target) : null;
  if (prototype) setPrototypeOf(target, null);
  try {
    defineProperty(target, 'stack', descriptor);
  } finally {
    if (prototype) setPrototypeOf(target, prototype);
  }
}

/**
 * Records the frames now, and formats them when the stack is first read.
 * @param {object} target
 * @param {Function} [above] its innermost call and the frames above that are left out
 */
function captureStackTrace(target, above) {
  if (Object(target) !== target) throw new TypeError(`Invalid argument ${String(target)}`);
  const limit = BaseError.stackTraceLimit;
  let frames = typeof limit === 'number' && native.frames(limit, typeof above === 'function' ? above.name : undefined);
  let stack;
  defineStack(target, {
    get() {
      if (frames) stack = format(target, frames);
      frames = undefined;
      return stack;
    },
    set(value) {
      if (this === target) [frames, stack] = [undefined, value];
      else defineProperty(this, 'stack', { value, writable: true, configurable: true });
    },
    enumerable: false,
    configurable: true,
  });
}

// goja has no hook in its error constructors, so stand-ins take their places while a formatter is set.
const standIns = new Map();
let standingIn = false;

function standInFor(Class) {
  const construct = (_, args, newTarget) => {
    const direct = newTarget === standIn;
    const error = Reflect.construct(Class, args, direct ? Class : newTarget);
    if (standingIn) captureStackTrace(error, direct ? undefined : newTarget);
    return error;
  };
  const standIn = new Proxy(Class, {
    construct,
    // goja's instanceof refuses a proxy.
    get: (_, key, receiver) =>
      key === Symbol.hasInstance && receiver === standIn ? (value) => value instanceof Class : Reflect.get(Class, key, receiver),
    apply: (_, __, args) => construct(Class, args, standIn),
    getPrototypeOf: () =>
      (standingIn && Object.isExtensible(Class) && standIns.get(getPrototypeOf(Class))) || getPrototypeOf(Class),
  });
  return standIn;
}

function useStandIns(wanted) {
  if (wanted === standingIn) return;
  standingIn = wanted;
  if (standIns.size === 0) {
    for (const Class of [BaseError, TypeError, RangeError, SyntaxError, ReferenceError, EvalError, URIError, AggregateError]) {
      standIns.set(Class, standInFor(Class));
    }
  }
  for (const [Class, standIn] of standIns) {
    const [from, to] = wanted ? [Class, standIn] : [standIn, Class];
    if (globalThis[Class.name] === from) Reflect.set(globalThis, Class.name, to);
    if (Class.prototype.constructor === from) Reflect.set(Class.prototype, 'constructor', to);
  }
}

/**
 * The getter of Error.prepareStackTrace, and with an argument its setter.
 * @param {[] | [unknown]} args
 * @returns {unknown}
 */
function accessFormatter(...args) {
  if (args.length === 0) return formatter;
  if (this === BaseError || this === standIns.get(BaseError)) {
    [formatter] = args;
    useStandIns(typeof formatter === 'function' && formatter !== ErrorPrepareStackTrace);
  } else {
    defineProperty(this, 'prepareStackTrace', { value: args[0], writable: true, enumerable: true, configurable: true });
  }
}

module.exports = { accessFormatter, captureStackTrace };
