'use strict';

// What a test's function is given.

const { checkBoolean, checkFunction, checkInteger, checkObject, checkString } = require('../errors/check');
const { clearTimeout, setTimeout } = require('../timers');

const registered = new Map();

/** @type {(name: string, fn: Function) => void} */
function register(name, fn) {
  registered.set(checkString(name, 'name'), checkFunction(fn, 'fn'));
}

function assertionsFor(test) {
  const { AssertionError, Assert, strict, ...standard } = require('../assert');
  const all = {
    ...standard,
    snapshot: (value, options) => require('./snapshot').snapshot(test.context, value, options),
    fileSnapshot: (...args) => require('./snapshot').fileSnapshot(...args),
    ...Object.fromEntries(registered),
  };
  const assertions = { __proto__: null };
  for (const [name, fn] of Object.entries(all)) {
    assertions[name] = (...args) => {
      test.count();
      return fn.apply(test.context, args);
    };
  }
  return assertions;
}

function poll(condition, interval, timeout) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let last, next;
  let expired = false;
  const limit = setTimeout(() => {
    expired = true;
    clearTimeout(next);
    reject(new Error('waitFor() timed out', last));
  }, timeout);
  (async function attempt() {
    try {
      resolve(await condition());
      clearTimeout(limit);
    } catch (cause) {
      last = { cause };
      if (!expired) next = setTimeout(attempt, interval);
    }
  })();
  return promise;
}

let testOf;

class SuiteContext {
  #test;
  static {
    testOf = (context) => context.#test;
  }
  constructor(test) {
    this.#test = test;
  }
  get signal() {
    return this.#test.signal;
  }
  get name() {
    return this.#test.name;
  }
  get fullName() {
    return this.#test.fullName;
  }
  get filePath() {
    return this.#test.root.filePath;
  }
  get passed() {
    return !this.#test.error;
  }
  /** Failed tests are never run again. */
  get attempt() {
    return 0;
  }
  diagnostic(message) {
    this.#test.diagnostics.push(message);
  }
  log(message) {
    this.diagnostic(checkString(message, 'message'));
  }
}

class TestContext extends SuiteContext {
  #assert;
  get error() {
    return testOf(this).error;
  }
  get tags() {
    return testOf(this).tags;
  }
  get assert() {
    this.#assert ??= assertionsFor(testOf(this));
    return this.#assert;
  }
  get mock() {
    const test = testOf(this);
    test.mock ??= new (require('./mock').MockTracker)();
    return test.mock;
  }
  plan(count, options = {}) {
    const test = testOf(this);
    if (test.plan) throw require('./failure').failure('testCodeFailure', 'cannot set plan more than once');
    checkInteger(count, 'count', 0, 2 ** 32 - 1);
    const { wait = false } = checkObject(options, 'options');
    if (typeof wait === 'number') checkInteger(wait, 'options.wait', 0, 2 ** 31 - 1);
    else checkBoolean(wait, 'options.wait');
    test.plan = { count, wait, reached: Promise.withResolvers() };
    test.assertions = 0;
  }
  runOnly(value) {
    testOf(this).runOnly = Boolean(value);
  }
  skip(message) {
    testOf(this).skip = message || true;
  }
  todo(message) {
    testOf(this).todo = message || true;
  }
  test(...args) {
    return testOf(this).subtest(args);
  }
  before(fn, options) {
    testOf(this).addHook('before', fn, options);
  }
  after(fn, options) {
    testOf(this).addHook('after', fn, options);
  }
  beforeEach(fn, options) {
    testOf(this).addHook('beforeEach', fn, options);
  }
  afterEach(fn, options) {
    testOf(this).addHook('afterEach', fn, options);
  }
  waitFor(condition, options = {}) {
    checkFunction(condition, 'condition');
    const { interval = 50, timeout = 1000 } = checkObject(options, 'options');
    return poll(
      condition,
      checkInteger(interval, 'options.interval', 0, 2 ** 31 - 1),
      checkInteger(timeout, 'options.timeout', 0, 2 ** 31 - 1),
    );
  }
}

module.exports = { SuiteContext, TestContext, register };
