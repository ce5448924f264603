'use strict';

// The assertions about what a function throws or a promise rejects with.

const { coded, invalidArgType, invalidArgValue } = require('../errors');
const { checkFunction } = require('../errors/check');
const { AssertionError, inspect, raise } = require('./error');

const errorTypes = ['function', 'Error', 'RegExp', 'Object'];
const isRegExp = (value) => require('../util/types').isRegExp(value);
const isErrorClass = (value) => value === Error || Object.prototype.isPrototypeOf.call(Error, value);
const isThenable = (value) => typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function';

// An outcome is { thrown } after a failure and undefined otherwise, since undefined can be thrown.
function outcomeOf(fn) {
  checkFunction(fn, 'fn');
  try {
    fn();
  } catch (thrown) {
    return { thrown };
  }
}

async function settlementOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isThenable(promise)) {
    const error = invalidArgType('promiseFn', ['function', 'Promise'], promise);
    if (typeof source !== 'function') throw error;
    const got = error.message.slice(error.message.indexOf('Received ') + 'Received '.length);
    throw coded(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      `Expected instance of Promise to be returned from the "promiseFn" function but got ${got}.`,
    );
  }
  try {
    await promise;
  } catch (thrown) {
    return { thrown };
  }
}

// Each of these three returns undefined for a match, and otherwise a function that words the mismatch.

function againstPattern(actual, pattern) {
  if (pattern.exec(String(actual))) return undefined;
  return () => `The input did not match the regular expression ${inspect(pattern)}. Input:\n\n${inspect(String(actual))}\n`;
}

function againstFunction(actual, expected) {
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  const isError = actual instanceof Error;
  if (isErrorClass(expected)) {
    return () => {
      const name = isError ? actual.constructor?.name || actual.name : require('../util/inspect').inspect(actual, { depth: -1 });
      const received = name === expected.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
      const detail = isError && actual.message ? `\n\nError message:\n\n${actual.message}` : '';
      return `The error is expected to be an instance of "${expected.name}". Received ${received}${detail}`;
    };
  }
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const subject = `The ${expected.name ? `"${expected.name}" ` : ''}validation function`;
  return () =>
    `${subject} is expected to return "true". Received ${inspect(verdict)}${isError ? `\n\nCaught error:\n\n${actual}` : ''}`;
}

/** Holds the properties that were compared, and lends the diff its name. */
class Comparison {}

function againstProperties(actual, expected) {
  const diff = (a, b) => () => require('./message').explain({ actual: a, expected: b, operator: 'deepStrictEqual' });
  if (typeof actual !== 'object' || actual === null) return diff(actual, expected);
  const keys = Object.keys(expected).concat(expected instanceof Error ? ['name', 'message'] : []);
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  const [found, wanted] = [new Comparison(), new Comparison()];
  // Defined and not assigned, since Object.prototype can have a setter of the same name.
  const put = (side, key, value) =>
    Object.defineProperty(side, key, { __proto__: null, value, enumerable: true, configurable: true });
  for (const key of keys) {
    if (key in actual) put(found, key, actual[key]);
    const matches = typeof found[key] === 'string' && isRegExp(expected[key]) && expected[key].exec(found[key]);
    put(wanted, key, matches ? found[key] : expected[key]);
  }
  return require('../util/equal').isDeepStrictEqual(found, wanted) ? undefined : diff(found, wanted);
}

function expectFailure(assertion, noun, outcome, args) {
  const onlyWords = typeof args[0] === 'string';
  const [expected, message] = onlyWords ? [undefined, args[0]] : args;
  if (onlyWords ? args.length > 1 : expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw invalidArgType('error', errorTypes, args[0]);
  }
  const failure = { actual: outcome?.thrown, expected, operator: assertion.name, stackStartFn: assertion };
  if (!outcome) {
    const name = expected?.name ? ` (${expected.name})` : '';
    throw new AssertionError({ ...failure, message: `Missing expected ${noun}${name}${message ? `: ${message}` : '.'}` });
  }
  const { thrown } = outcome;
  if (onlyWords && (thrown === message || thrown?.message === message)) {
    const reason = `The error ${thrown === message ? '' : 'message '}"${message}" is identical to the message.`;
    throw coded(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "error/message" argument is ambiguous. ${reason}`);
  }
  if (!expected) return;
  const against = typeof expected === 'function' ? againstFunction : isRegExp(expected) ? againstPattern : againstProperties;
  const mismatch = against(thrown, expected);
  if (mismatch) raise(failure, message ? [String(message)] : [], mismatch);
}

function expectSuccess(assertion, noun, outcome, args) {
  if (!outcome) return;
  const { thrown } = outcome;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected) {
    if (typeof expected !== 'function' && !isRegExp(expected)) throw invalidArgType('expected', ['function', 'RegExp'], expected);
    if ((isRegExp(expected) ? againstPattern : againstFunction)(thrown, expected)) throw thrown;
  }
  const words = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${thrown?.message}"`;
  throw new AssertionError({ actual: thrown, expected, operator: assertion.name, stackStartFn: assertion, message: words });
}

/** @type {(fn: Function, expected?: Function | RegExp | object | string, message?: string) => void} */
exports.throws = function throws(fn, ...args) {
  expectFailure(throws, 'exception', outcomeOf(fn), args);
};

/** @type {(source: Function | Promise<unknown>, expected?: Function | RegExp | object | string, message?: string) => Promise<void>} */
exports.rejects = async function rejects(source, ...args) {
  expectFailure(rejects, 'rejection', await settlementOf(source), args);
};

/** @type {(fn: Function, expected?: Function | RegExp | string, message?: string) => void} */
exports.doesNotThrow = function doesNotThrow(fn, ...args) {
  expectSuccess(doesNotThrow, 'exception', outcomeOf(fn), args);
};

/** @type {(source: Function | Promise<unknown>, expected?: Function | RegExp | string, message?: string) => Promise<void>} */
exports.doesNotReject = async function doesNotReject(source, ...args) {
  expectSuccess(doesNotReject, 'rejection', await settlementOf(source), args);
};
