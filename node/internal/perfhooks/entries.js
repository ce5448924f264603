'use strict';

const { coded } = require('../errors');
const { checkNumber, checkObject } = require('../errors/check');
const { nanoseconds } = require('../process/native');

/** Passed to the constructors that scripts may not call. */
const internal = Symbol('internal');

/** @type {(key: unknown) => void} */
function checkInternal(key) {
  if (key !== internal) throw coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

/** @type {(args: ArrayLike<unknown>, name: string) => string} */
function firstString(args, name) {
  if (args.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', `The "${name}" argument must be specified`);
  return `${args[0]}`;
}

/** @type {(time: unknown) => number} */
function checkTimestamp(time) {
  if (checkNumber(time, 'startTime') < 0)
    throw coded(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

/** @type {() => number} */
const now = () => nanoseconds() / 1e6;

/** @type {<T>(detail?: T) => T | null} */
const copyDetail = (detail) => (detail === undefined || detail === null ? null : require('../web/clone').structuredClone(detail));

/** One item on the timeline. */
class PerformanceEntry {
  #fields;

  constructor(key, fields) {
    checkInternal(key);
    this.#fields = fields;
  }

  get name() {
    return this.#fields.name;
  }

  get entryType() {
    return this.#fields.entryType;
  }

  get startTime() {
    return this.#fields.startTime;
  }

  get duration() {
    return this.#fields.duration;
  }

  get detail() {
    return this.#fields.detail;
  }

  toJSON() {
    return { ...this.#fields };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `${this.constructor.name} ${inspect(this.toJSON(), { ...options, depth })}`;
  }
}

/** A named moment. */
class PerformanceMark extends PerformanceEntry {
  constructor(...args) {
    const name = firstString(args, 'name');
    const { startTime, detail } = checkObject(args[1] ?? {}, 'options');
    super(internal, {
      name,
      entryType: 'mark',
      startTime: checkTimestamp(startTime ?? now()),
      duration: 0,
      detail: copyDetail(detail),
    });
  }
}

/** A named stretch of time. */
class PerformanceMeasure extends PerformanceEntry {}

for (const { name, prototype } of [PerformanceMark, PerformanceMeasure]) {
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

/** @type {(entries: PerformanceEntry[], name?: string, type?: string) => PerformanceEntry[]} */
const select = (entries, name, type) =>
  entries
    .filter((entry) => (name === undefined || entry.name === name) && (type === undefined || entry.entryType === type))
    .sort((a, b) => a.startTime - b.startTime);

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  checkInternal,
  checkTimestamp,
  copyDetail,
  firstString,
  internal,
  now,
  select,
};
