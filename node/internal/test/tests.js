'use strict';

// The tree of tests and suites, and the order in which it runs.

const { AsyncLocalStorage } = require('../asynchooks');
const { AbortError, invalidArgType, outOfRange } = require('../errors');
const { checkArray, checkInteger, checkNumber, checkSignal, checkString } = require('../errors/check');
const { clearTimeout, setTimeout } = require('../timers');
const { SuiteContext, TestContext } = require('./context');
const { failure, isCancellation } = require('./failure');
const { callerLocation } = require('./location');

/** The test that the running code belongs to. */
const running = new AsyncLocalStorage();

function checkTimeout(timeout) {
  if (timeout === undefined || timeout === null || timeout === Infinity) return undefined;
  if (checkNumber(timeout, 'options.timeout') >= 0 && timeout < 2 ** 31) return timeout;
  throw outOfRange('options.timeout', `>= 0 && <= ${2 ** 31 - 1}`, timeout);
}

function checkConcurrency(concurrency) {
  if (concurrency === undefined || concurrency === null) return undefined;
  if (typeof concurrency === 'boolean') return concurrency ? Infinity : 1;
  if (typeof concurrency !== 'number') throw invalidArgType('options.concurrency', ['boolean', 'number'], concurrency);
  return checkInteger(concurrency, 'options.concurrency', 1, 2 ** 32 - 1);
}

const checkTags = (tags = []) =>
  checkArray(tags, 'options.tags').map((tag, i) => checkString(tag, `options.tags[${i}]`).toLowerCase());

/**
 * Calls a test's or a hook's function, which gets a callback if it asks for one.
 * However that ends, it takes as many promise jobs as in Node, since tests count on them to finish their plans.
 */
function invoke(fn, context) {
  if (fn.length !== 2) return new Promise((resolve) => resolve(Promise.resolve(fn.call(context, context))));
  return new Promise((resolve, reject) => {
    const done = Promise.withResolvers();
    let calls = 0;
    const result = fn.call(context, context, (error) => {
      if (++calls === 2) throw failure('multipleCallbackInvocations', 'callback invoked multiple times');
      return error ? done.reject(error) : done.resolve();
    });
    done.promise.then().then(resolve, reject);
    if (result instanceof Promise) reject(failure('callbackAndPromisePresent', 'passed a callback but also returned a Promise'));
  });
}

/** Settles as work() does, unless the time runs out or the signal aborts first. */
function limited(work, { timeout, signal }) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const abort = () => reject(failure('testAborted', signal.reason ?? new AbortError()));
  const expire = () => reject(failure('testTimeoutFailure', `test timed out after ${timeout}ms`));
  const timer = timeout === undefined ? undefined : setTimeout(expire, timeout).unref();
  signal?.addEventListener('abort', abort);
  if (signal?.aborted) abort();
  else work().then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  });
}

class Test {
  children = [];
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  diagnostics = [];
  assertions = 0;
  error = null;
  finished = false;
  duration = 0;
  done = Promise.withResolvers();
  #stopped = Promise.withResolvers();
  #started = 0; // how many children
  #active = 0;
  #setUp;
  #controller;

  /** @param {Test | undefined} parent */
  constructor(parent, name, options, fn, location) {
    const given = (value) => (value === '' ? true : value || undefined);
    this.timeout = checkTimeout(options.timeout) ?? (options.timeout === Infinity ? undefined : parent?.timeout);
    this.concurrency = checkConcurrency(options.concurrency) ?? parent?.concurrency ?? 1;
    this.outerSignal = checkSignal(options.signal, 'options.signal');
    this.skip = given(options.skip);
    this.todo = given(options.todo) ?? (parent?.todo && true);
    this.expectFailure = options.expectFailure || parent?.expectFailure;
    this.tags = Object.freeze([...new Set([...(parent?.tags ?? []), ...checkTags(options.tags)])]);
    this.nesting = parent ? parent.nesting + 1 : -1;
    Object.assign(this, { parent, name, fn, location, only: options.only });
    this.context = this instanceof Suite ? new SuiteContext(this) : new TestContext(this);
    if (options.plan !== undefined) this.context.plan?.(options.plan);
  }

  get signal() {
    this.#controller ??= new (require('../web/abort').AbortController)();
    if (this.finished) this.#controller.abort();
    return this.#controller.signal;
  }

  get fullName() {
    return this.parent?.parent ? `${this.parent.fullName} > ${this.name}` : this.name;
  }

  get root() {
    return this.parent?.root ?? this;
  }

  /** Takes the arguments of test(), each of which is optional. */
  add(Kind, args, overrides, location) {
    let [name, options, fn] = args;
    if (typeof name === 'function') [name, fn] = [undefined, name];
    else if (typeof name === 'object' && name !== null) [name, options, fn] = [undefined, name, options];
    else if (typeof options === 'function') [options, fn] = [undefined, options];
    ({ name = name, fn = fn } = options ?? {});
    if (typeof fn !== 'function') fn = undefined;
    const parent = this.finished ? this.root : this;
    const title = (typeof name === 'string' && name) || fn?.name || '<anonymous>';
    const child = new Kind(parent, title, { ...options, ...overrides }, fn ?? (() => {}), location);
    if (parent !== this) child.fail(failure('parentAlreadyFinished', 'test could not be started because its parent finished'));
    parent.children.push(child);
    child.build?.();
    if (child.only && !this.root.heedsOnly) child.diagnostics.push("'only' has no effect when files are run together.");
    else if (child.only) parent.#narrow();
    parent.childAdded();
    return parent instanceof Suite ? Promise.resolve() : child.done.promise;
  }

  subtest(args) {
    this.count();
    return this.add(Test, args, undefined, callerLocation());
  }

  /** A child marked `only` shuts out its siblings, and those of the suites around it. */
  #narrow() {
    if (this.parent && !(this instanceof Suite)) return;
    this.runOnly = this.only = true;
    this.parent?.#narrow();
  }

  childAdded() {
    this.startChildren();
  }

  startChildren() {
    while (this.#active < this.concurrency && this.#started < this.children.length) {
      const child = this.children[this.#started];
      if (this.runOnly && this.root.heedsOnly && !child.only) {
        this.children.splice(this.#started, 1);
        child.done.resolve();
        continue;
      }
      this.#started++;
      this.#active++;
      running
        .run(child, () => child.run())
        .then(() => {
          this.#active--;
          this.startChildren();
        });
    }
  }

  addHook(kind, fn, options) {
    const hook = { fn, timeout: checkTimeout(options?.timeout), signal: checkSignal(options?.signal, 'options.signal') };
    if (typeof fn !== 'function') return;
    if (kind !== 'before' || this instanceof Suite) this.hooks[kind].push(hook);
    else {
      // A test is under way already, so its hook starts at once.
      const start = () => this.runHooks(kind, [hook]);
      this.#setUp = this.#setUp ? Promise.all([this.#setUp, this.settingUp ? this.#setUp.then(start) : start()]) : start();
      this.#setUp.catch((error) => this.fail(error));
    }
  }

  async runHooks(kind, hooks) {
    for (const hook of hooks) {
      try {
        await limited(() => this.#watched(hook.fn, kind), hook);
      } catch (error) {
        throw failure('hookFailed', error?.code === 'ERR_TEST_FAILURE' ? error.cause : error, `failed running ${kind} hook`);
      }
    }
  }

  /** Notes whether a before hook is unfinished, which the next one must wait for. */
  #watched(fn, kind) {
    if (kind !== 'before') return invoke(fn, this.context);
    const call = (...args) => {
      const result = fn.apply(this.context, args);
      if (fn.length === 2 || typeof result?.then === 'function') this.settingUp = true;
      return result;
    };
    return invoke(Object.defineProperty(call, 'length', { value: fn.length }), this.context);
  }

  /** beforeEach hooks run from the outside in, and afterEach hooks from the inside out. */
  inherited(kind) {
    if (!this.parent) return [];
    const [outer, own] = [this.parent.inherited(kind), this.parent.hooks[kind]];
    return kind === 'beforeEach' ? [...outer, ...own] : [...own, ...outer];
  }

  count() {
    if (++this.assertions >= this.plan?.count) this.plan.reached.resolve();
  }

  fail(error) {
    this.error ??= error?.code === 'ERR_TEST_FAILURE' ? error : failure('testCodeFailure', error);
  }

  /** Ends a test whose function may never settle. */
  stop(error) {
    if (this.finished) return;
    this.fail(error);
    this.#stopped.resolve();
  }

  /** Waits for work, unless the test is stopped first. What it throws fails the test. */
  attempt(work) {
    return Promise.race([work.catch((error) => this.fail(error)), this.#stopped.promise]);
  }

  async childrenDone() {
    // A loop, since children come and go meanwhile.
    for (let waiting = this.children; waiting.length; waiting = this.children.filter((child) => !child.finished))
      await Promise.all(waiting.map((child) => child.done.promise));
  }

  async body() {
    await invoke(this.fn, this.context);
    const { plan } = this;
    if (plan?.wait && this.assertions < plan.count) {
      const expire = () =>
        plan.reached.reject(
          failure(
            'testTimeoutFailure',
            `plan timed out after ${plan.wait}ms with ${this.assertions} assertions when expecting ${plan.count}`,
          ),
        );
      const timer = plan.wait === true ? undefined : setTimeout(expire, plan.wait);
      await plan.reached.promise.finally(() => clearTimeout(timer));
    }
    await this.childrenDone();
    if (plan && plan.count !== this.assertions)
      throw failure('testCodeFailure', `plan expected ${plan.count} assertions but received ${this.assertions}`);
  }

  async run() {
    const { hrtime } = require('../process');
    const start = hrtime.bigint();
    this.begun = true;
    const runs = !this.skip && !this.error;
    const each = (kind) => (this instanceof Suite ? [] : this.inherited(kind));
    if (runs) {
      await this.attempt(Promise.resolve(this.parent.#setUp));
      if (!this.error) await this.attempt(this.runHooks('beforeEach', each('beforeEach')));
      if (!this.error) await this.attempt(limited(() => this.body(), { timeout: this.timeout, signal: this.outerSignal }));
    }
    if (this.error) this.#controller?.abort();
    for (const child of this.children)
      child.stop(failure('cancelledByParent', 'test did not finish before its parent and was cancelled'));
    this.startChildren();
    await this.childrenDone();
    if (runs) {
      this.#stopped = Promise.withResolvers();
      await this.attempt(this.runHooks('afterEach', each('afterEach')));
      await this.attempt(this.runHooks('after', this.hooks.after));
    }
    await this.attempt((async () => this.mock?.reset())());
    this.#judge();
    this.duration = Number(hrtime.bigint() - start) / 1e6;
    this.finished = true;
    this.#controller?.abort();
    this.root.report();
    this.done.resolve();
  }

  #judge() {
    if (this.expectFailure && !this.skip && !(this instanceof Suite)) this.#expectFailure();
    const failed = this.children.filter((child) => child.error && !child.todo).length;
    if (failed) this.fail(failure('subtestsFailed', `${failed} subtest${failed > 1 ? 's' : ''} failed`));
  }

  #expectFailure() {
    const { error, expectFailure: wanted } = this;
    if (!error) return this.fail(failure('expectedFailure', 'test was expected to fail but passed'));
    if (isCancellation(error)) return;
    this.error = null;
    if (Object(wanted) !== wanted) return;
    const pattern = 'match' in wanted || 'label' in wanted ? wanted.match : wanted;
    try {
      require('../assert').throws(() => {
        throw error.cause;
      }, pattern);
    } catch (mismatch) {
      this.fail(mismatch);
    }
  }
}

/** Its function runs at once and only declares tests, which wait for the suite's turn. */
class Suite extends Test {
  #built;
  #open = false;

  build() {
    if (this.skip) return;
    const declare = async () => this.fn.call(this.context, this.context);
    this.#built = running.run(this, declare).catch((error) => this.fail(error));
  }

  childAdded() {
    if (this.#open) this.startChildren();
  }

  async body() {
    await this.#built;
    if (this.error) return;
    await this.runHooks('before', this.hooks.before);
    this.#open = true;
    this.startChildren();
    await this.childrenDone();
  }
}

module.exports = { Suite, Test, running };
