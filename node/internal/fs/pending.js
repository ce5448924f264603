'use strict';

// The changes that scripts were told are under way, so that they can be made though the event loop ends first.

const native = require('./native');

/**
 * What to do about each piece of work, should its turn never come.
 * @type {WeakMap<Function, 'finish' | 'drop'>}
 */
const endings = new WeakMap();

/** @type {Map<object, () => void>} */
const steps = new Map();

/** @type {Map<object, (stepFailed: boolean) => void>} */
const writers = new Map();

const publish = () => native.setPending(steps.size + writers.size);

/**
 * Marks work as a change to the filesystem.
 * @type {<T extends Function>(work: T, ending?: 'finish' | 'drop') => T}
 */
exports.changing = (work, ending = 'finish') => {
  endings.set(work, ending);
  return work;
};

/**
 * Marks the work of the named operations.
 * @type {(operations: Record<string, import('./forms').Operation>, names: string) => void}
 */
exports.markChanges = (operations, names) => {
  for (const name of names.split(' ')) {
    const operation = operations[name];
    operations[name] = (...args) => exports.changing(operation(...args));
  }
};

/**
 * Returns what to call in place of work, when its turn comes. A change may have been made by then.
 * @type {<T>(work: () => T) => () => T}
 */
exports.expect = (work) => {
  const ending = endings.get(work);
  if (!ending) return work;
  let outcome;
  const step = () => {
    if (!outcome) {
      try {
        outcome = { failed: false, value: work() };
      } catch (error) {
        outcome = { failed: true, value: error };
      }
    }
    if (outcome.failed) throw outcome.value;
    return outcome.value;
  };
  steps.set(step, ending === 'finish' ? step : () => {});
  publish();
  return () => {
    steps.delete(step);
    publish();
    return step();
  };
};

/**
 * Notes a writer that has more to write than it has asked for yet. finish writes that at once, or throws.
 * @type {(writer: object, finish: (stepFailed: boolean) => void) => void}
 */
exports.begin = (writer, finish) => {
  writers.set(writer, finish);
  publish();
};

/** @type {(writer: object) => void} */
exports.end = (writer) => {
  if (writers.delete(writer)) publish();
};

/**
 * Awaits a change that has steps of a script's own in it, and so cannot be finished without the event loop.
 * @type {<T>(description: string, change: () => Promise<T>) => Promise<T>}
 */
exports.during = async (description, change) => {
  exports.begin(change, () => {
    throw new Error(`${description} was cut short`);
  });
  try {
    return await change();
  } finally {
    exports.end(change);
  }
};

function runEach(tasks, argument) {
  const failures = [];
  for (const task of tasks.values()) {
    try {
      task(argument);
    } catch (error) {
      failures.push(error.message);
    }
  }
  return failures;
}

/**
 * Makes the changes that were asked for. Their callbacks still get the outcomes, if the loop goes on.
 * @type {() => string[]}
 */
exports.hurry = () => runEach(steps);

/**
 * Makes every change, calls no one back, and returns what went wrong, a line each. It is for when the loop is over.
 * @type {() => string}
 */
exports.finish = () => {
  const failures = exports.hurry();
  failures.push(...runEach(writers, failures.length > 0));
  steps.clear();
  writers.clear();
  publish();
  return failures.join('\n');
};
