'use strict';

// The test that holds all others. It turns results into events, and ties the run to the process.

const process = require('../process');
const { setImmediate } = require('../timers');
const { failure, showFailure } = require('./failure');
const { Tally, formats } = require('./formats');
const { Suite, Test, running } = require('./tests');

class Root extends Test {
  filePath = process.argv[1];
  #tally = new Tally();
  #listener;
  #lastStep;
  #tornDown = false;
  #closed = false;

  /**
   * @param {(event: { type: string, data: object }) => void} [listener] takes the place of the spec reporter
   * @param {() => void} [lastStep] follows the tests, and fails the file if it throws
   */
  constructor(listener, lastStep) {
    super(undefined, '<root>', {});
    this.#lastStep = lastStep;
    this.heedsOnly = !listener;
    const format = formats.spec();
    const { stdout } = process;
    const write = stdout.write.bind(stdout);
    this.#listener = listener ?? ((event) => write(format(event)));
    process.on('uncaughtException', (error) => this.#stray('uncaughtException', error));
    process.on('unhandledRejection', (error) => this.#stray('unhandledRejection', error));
    process.on('beforeExit', () => this.#idle());
    process.on('exit', () => this.#close());
  }

  #emit(type, data) {
    this.#tally.add({ type, data });
    this.#listener({ type, data });
  }

  /** Waits for the file's other declarations, one of which may be marked `only`. */
  childAdded() {
    Promise.resolve().then(() => this.startChildren());
  }

  /** Reports what has finished, in the order of declaration. */
  report() {
    this.#reportChildren(this);
    if (this.hooks.after.length) setImmediate(() => this.#tearDown());
  }

  #reportChildren(parent) {
    for (parent.reported ??= 0; parent.reported < parent.children.length; parent.reported++) {
      const test = parent.children[parent.reported];
      const { name, nesting, error, skip, todo, expectFailure, location } = test;
      if (!test.finished && !test.children[0]?.finished) return;
      if (test.reported === undefined) this.#emit('test:start', { name, nesting, ...location });
      this.#reportChildren(test);
      if (!test.finished) return;
      if (test.children.length) this.#emit('test:plan', { nesting: nesting + 1, count: test.children.length, ...location });
      const details = { duration_ms: test.duration, type: test instanceof Suite ? 'suite' : 'test', ...(error && { error }) };
      const directive = skip ? { skip } : todo ? { todo } : expectFailure && { expectFailure };
      this.#emit(error ? 'test:fail' : 'test:pass', {
        name,
        nesting,
        testNumber: parent.reported + 1,
        details,
        ...directive,
        ...location,
      });
      for (const message of test.diagnostics) this.#emit('test:diagnostic', { nesting, message, level: 'info', ...location });
    }
  }

  #tearDown() {
    if (this.#tornDown || this.children.some((test) => !test.finished)) return;
    this.#tornDown = true;
    this.runHooks('after', this.hooks.after).catch((error) => this.fail(error));
  }

  /** An error that nothing caught fails the test that it came from. */
  #stray(kind, error) {
    const test = running.getStore();
    if (test && !test.finished) return test.stop(failure(kind, error));
    const source = test ? `Test "${test.name}"` : 'A resource';
    this.diagnostics.push(`Error: ${source} caused an ${kind} outside any running test: ${showFailure(failure(kind, error))}`);
    this.strayed = true;
  }

  #unfinished(parent = this) {
    const test = parent.children.find((child) => !child.finished);
    return test && (this.#unfinished(test) ?? test);
  }

  #idle() {
    let test = this.#unfinished();
    if (test) {
      while (!test.begun) test = test.parent;
      test.stop(failure('cancelledByParent', 'Promise resolution is still pending but the event loop has already resolved'));
    } else if (this.#tornDown) return this.#close();
    setImmediate(() => this.#tearDown());
  }

  #close() {
    if (this.#closed) return;
    this.#closed = true;
    for (let test = this.#unfinished(); test; test = this.#unfinished()) {
      test.fail(failure('cancelledByParent', 'the process exited before the test finished'));
      test.finished = true;
    }
    try {
      this.#lastStep?.();
    } catch (error) {
      this.fail(error);
    }
    if (this.error && !this.children.some((test) => test.error === this.error)) {
      const hook = new Test(this, this.filePath ?? this.name, {});
      this.children.push(Object.assign(hook, { error: this.error, finished: true }));
    }
    this.#reportChildren(this);
    for (const message of this.diagnostics) this.#emit('test:diagnostic', { nesting: 0, message, level: 'info' });
    for (const event of this.#tally.summary()) this.#listener(event);
    if (!this.#tally.success || this.strayed) process.exitCode = 1;
  }
}

module.exports = { Root };
