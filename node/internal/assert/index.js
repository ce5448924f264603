'use strict';

const { coded, invalidArgType } = require('../errors');
const { checkOneOf } = require('../errors/check');
const { AssertionError, inspect, raise } = require('./error');

const settings = Symbol('options');
const deep = () => require('../util/equal');
const named = (name, fn) => Object.defineProperty(fn, 'name', { value: name });

// Makes the assertion `name` about two values, and its opposite.
function comparisons(name, holds, operators) {
  const make = (title, wanted, operator = title) => {
    const assertion = named(title, function (actual, expected, ...message) {
      if (arguments.length < 2)
        throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified');
      const options = this?.[settings];
      if (holds(actual, expected, options) === wanted) return;
      raise({ actual, expected, operator, diff: options?.diff, stackStartFn: assertion }, message);
    });
    return assertion;
  };
  const opposite = `not${name[0].toUpperCase()}${name.slice(1)}`;
  return { [name]: make(name, true, operators?.[0]), [opposite]: make(opposite, false, operators?.[1]) };
}

function truthiness(name) {
  const assertion = named(name, (...args) => {
    if (args[0]) return;
    const describe = args.length ? () => require('./source').describeFalsy() : () => 'No value argument passed to `assert.ok()`';
    raise({ actual: args[0], expected: true, operator: '==', stackStartFn: assertion }, args.slice(1), describe);
  });
  return assertion;
}

function matching(operator, wanted, complaint) {
  const assertion = named(operator, (text, pattern, ...message) => {
    if (!require('../util/types').isRegExp(pattern)) throw invalidArgType('regexp', 'RegExp', pattern);
    if (typeof text === 'string' && (pattern.exec(text) !== null) === wanted) return;
    raise({ actual: text, expected: pattern, operator, stackStartFn: assertion }, message, () =>
      typeof text === 'string'
        ? `The input ${complaint} the regular expression ${inspect(pattern)}. Input:\n\n${inspect(text)}\n`
        : `The "string" argument must be of type string. Received type ${typeof text} (${inspect(text)})`,
    );
  });
  return assertion;
}

function fail(message) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ message: message === undefined ? 'Failed' : message, operator: 'fail', stackStartFn: fail });
  error.generatedMessage = message === undefined;
  throw error;
}

function ifError(value) {
  if (value === undefined || value === null) return;
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const message = `ifError got unwanted exception: ${hasMessage ? value.message || (value.constructor?.name ?? '') : inspect(value)}`;
  throw new AssertionError({ actual: value, expected: null, operator: 'ifError', message, stackStartFn: ifError });
}

const assertions = {
  ok: truthiness('ok'),
  fail,
  // biome-ignore lint/suspicious/noDoubleEquals: this is what loose means
  ...comparisons('equal', (a, b) => a == b || Object.is(a, b), ['==', '!=']),
  ...comparisons('deepEqual', (a, b) => deep().isDeepEqual(a, b)),
  ...comparisons('deepStrictEqual', (a, b, options) => deep().isDeepStrictEqual(a, b, options?.skipPrototype)),
  ...comparisons('strictEqual', Object.is),
  partialDeepStrictEqual: comparisons('partialDeepStrictEqual', (a, b) => deep().isPartialDeepStrictEqual(a, b))
    .partialDeepStrictEqual,
  match: matching('match', true, 'did not match'),
  doesNotMatch: matching('doesNotMatch', false, 'was expected to not match'),
  ...require('./thrown'),
  ifError,
};

const strictForms = {
  equal: assertions.strictEqual,
  notEqual: assertions.notStrictEqual,
  deepEqual: assertions.deepStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
};

/** @param {{ diff?: 'simple' | 'full', strict?: boolean, skipPrototype?: boolean }} [options] */
function Assert(options) {
  if (!new.target)
    throw coded(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Class constructor Assert cannot be invoked without `new`');
  const chosen = { strict: true, ...options };
  if (chosen.diff !== undefined) checkOneOf(chosen.diff, 'options.diff', ['simple', 'full']);
  Object.defineProperty(this, settings, { value: chosen });
  Object.assign(this, { AssertionError }, chosen.strict && strictForms);
}
Object.assign(Assert.prototype, assertions);

const strict = truthiness('strict');
Object.assign(strict, { AssertionError }, assertions, strictForms, { Assert, strict });

/** @type {typeof import('assert')} */
module.exports = Object.assign(truthiness('assert'), { AssertionError }, assertions, { strict, Assert });
