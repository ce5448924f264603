'use strict';

const { register } = require('./context');
const { callerLocation } = require('./location');
const { Suite, Test, running } = require('./tests');

let root, send, mock, saveSnapshots;

function current() {
  // Not before: it loads process, whose argv names the main module.
  root ??= new (require('./root').Root)(send && require('./relay').sender(send), saveSnapshots);
  return running.getStore() ?? root;
}

function declaring(Kind, name) {
  const declare =
    (overrides) =>
    (...args) =>
      current().add(Kind, args, overrides, callerLocation());
  const fn = Object.defineProperty(declare(), 'name', { value: name });
  for (const option of ['expectFailure', 'skip', 'todo', 'only']) fn[option] = declare({ [option]: true });
  return fn;
}

const test = declaring(Test, 'test');
const suite = declaring(Suite, 'suite');
for (const kind of ['after', 'afterEach', 'before', 'beforeEach'])
  test[kind] = (fn, options) => current().addHook(kind, fn, options);
Object.assign(test, {
  describe: suite,
  it: test,
  suite,
  test,
  assert: { register },
  snapshot: {
    setDefaultSnapshotSerializers: (serializers) => require('./snapshot').setDefaultSnapshotSerializers(serializers),
    setResolveSnapshotPath: (fn) => require('./snapshot').setResolveSnapshotPath(fn),
  },
  getTestContext: () => running.getStore()?.context,
});

Object.defineProperties(test, {
  mock: {
    get() {
      mock ??= new (require('./mock').MockTracker)();
      return mock;
    },
    enumerable: true,
    configurable: true,
  },
  // For internal/testrun, which runs each file in a runtime of its own, and for mocked modules.
  [Symbol.for('cjs.testRun')]: {
    value: {
      sendTo(receiver) {
        send = receiver;
      },
      updateSnapshots() {
        saveSnapshots = require('./snapshot').update();
      },
      served: (id) => require('./modules').served(id),
      find: (...paths) => require('./find').find(paths),
      printer: (reporter) => require('./relay').printer(reporter),
    },
  },
});

/** @type {typeof import('node:test')} */
module.exports = test;
