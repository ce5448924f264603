'use strict';

const { coded, invalidArgType } = require('../errors');
const { checkObject } = require('../errors/check');

/** What a failed assertion throws. */
class AssertionError extends Error {
  /** @param {{ message?: string, actual?: unknown, expected?: unknown, operator?: string, diff?: string, stackStartFn?: Function }} options */
  constructor(options) {
    const { message, actual, expected, operator, stackStartFn, diff = 'simple' } = checkObject(options, 'options');
    const given = message === undefined || message === null ? undefined : String(message);
    const needsValues = given === undefined || /^(strict|deepStrict|partialDeepStrict)Equal$/.test(operator);
    super(needsValues ? require('./message').explain({ actual, expected, operator, diff }, given) : given);
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator, diff });
    // The stack's first line has the code in it, and the name does not.
    Object.defineProperty(this, 'name', {
      __proto__: null,
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    Error.captureStackTrace?.(this, stackStartFn ?? new.target);
    // The engine finds stackStartFn by its name in the source, which generated assertions lack.
    if (typeof this.stack === 'string') this.stack = this.stack.replace(/\n {4}at .*node:internal\/assert\/.*/g, '');
    this.name = 'AssertionError';
  }

  /** The message has the difference, so the two values are shown only in outline. */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, show) {
    return show(this, { ...options, customInspect: false, depth: 0 });
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

/** @type {(value: unknown) => string} */
const inspect = (value) => require('../util/inspect').inspect(value);

function wordsFrom([message, ...values], { actual, expected }) {
  if (message === undefined || message === null) return undefined;
  if (typeof message === 'string') return values.length ? require('../util/format').format(message, ...values) : message;
  if (typeof message !== 'function' && !(message instanceof Error))
    throw invalidArgType('message', ['string', 'function'], message);
  if (values.length) {
    throw coded(
      TypeError,
      'ERR_AMBIGUOUS_ARGUMENT',
      'The "message" argument is ambiguous. Only a string takes further arguments.',
    );
  }
  if (message instanceof Error) throw message;
  try {
    const words = message(actual, expected);
    return typeof words === 'string' ? words : undefined;
  } catch {
    // The failed assertion matters more than a fault in describing it.
    return undefined;
  }
}

/**
 * Throws for a failed assertion.
 * @param {object} failure AssertionError's options
 * @param {unknown[]} message the caller's: a format and its values, a function or an error
 * @param {() => string} [describe] words the failure if the caller has not
 * @returns {never}
 */
function raise(failure, message, describe) {
  const given = wordsFrom(message, failure);
  const error = new AssertionError({ ...failure, message: given ?? describe?.() });
  error.generatedMessage = !given;
  throw error;
}

module.exports = { AssertionError, inspect, raise };
