'use strict';

const { coded } = require('../errors');
const { checkFunction, checkNumber, checkObject, checkString } = require('../errors/check');
const { EventTarget } = require('../web/events');
const entries = require('./entries');
const { PerformanceObserver, PerformanceObserverEntryList, publish } = require('./observer');
const timeline = require('./timeline');
const { eventLoopUtilization } = require('./utilization');

const { PerformanceEntry, PerformanceMark, PerformanceMeasure, firstString, internal, now } = entries;
const timeOrigin = Date.now() - now();

const badOptions = (message) => coded(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);

function timeOf(mark) {
  if (typeof mark === 'number') return entries.checkTimestamp(mark);
  const latest = timeline.latestMark(`${mark}`);
  if (latest) return latest.startTime;
  throw new (require('../web/exception').DOMException)(`The "${mark}" performance mark has not been set`, 'SyntaxError');
}

/** Returns the start and duration that the arguments of measure describe. */
function spanOf(from, endMark) {
  const { start, end, duration } = typeof from === 'string' ? { start: from } : (from ?? {});
  const hasBounds = typeof from === 'object' && (start !== undefined || end !== undefined);
  if (hasBounds && endMark !== undefined) throw badOptions('endMark must not be specified');
  if (start !== undefined && end !== undefined && duration !== undefined) {
    throw badOptions('Must not have options.start, options.end, and options.duration specified');
  }
  if (hasBounds && duration !== undefined) {
    checkNumber(duration, 'options.duration');
    return { startTime: start === undefined ? timeOf(end) - duration : timeOf(start), duration };
  }
  const endTime = timeOf(endMark ?? end ?? now());
  const startTime = timeOf(start ?? 0);
  return { startTime, duration: endTime - startTime };
}

function clear(type, name) {
  timeline.clear(type, name === undefined ? name : `${name}`);
}

/** @type {<F extends Function>(fn: F, options?: object) => F} */
function timerify(fn, options = {}) {
  checkFunction(fn, 'fn');
  const { histogram } = checkObject(options, 'options');
  if (histogram !== undefined) require('./histogram').checkRecordable(histogram, 'options.histogram');
  function timed(...args) {
    const startTime = now();
    const record = () => {
      const fields = { name: fn.name, entryType: 'function', startTime, duration: now() - startTime, detail: args };
      histogram?.record(Math.max(1, Math.ceil(fields.duration * 1e6)));
      publish(Object.assign(new PerformanceEntry(internal, fields), args));
    };
    const result = new.target ? Reflect.construct(fn, args) : Reflect.apply(fn, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(record);
    record();
    return result;
  }
  return Object.defineProperties(timed, { name: { value: `timerified ${fn.name}` }, length: { value: fn.length } });
}

/** The class of `performance`. */
class Performance extends EventTarget {
  constructor(key) {
    entries.checkInternal(key);
    super();
  }

  get timeOrigin() {
    return timeOrigin;
  }

  now() {
    return now();
  }

  mark(...args) {
    return publish(new PerformanceMark(...args));
  }

  measure(...args) {
    const [name, from, endMark] = [checkString(args[0], 'name'), args[1], args[2]];
    const fields = { name, entryType: 'measure', ...spanOf(from, endMark), detail: entries.copyDetail(from?.detail) };
    return publish(new PerformanceMeasure(internal, fields));
  }

  clearMarks(name) {
    clear('mark', name);
  }

  clearMeasures(name) {
    clear('measure', name);
  }

  clearResourceTimings(name) {
    clear('resource', name);
  }

  markResourceTiming(...args) {
    return require('./resources').mark(this, ...args);
  }

  setResourceTimingBufferSize(...args) {
    if (args.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "maxSize" argument must be specified');
    require('./resources').setCapacity(args[0]);
  }

  getEntries() {
    return timeline.find();
  }

  getEntriesByName(...args) {
    return timeline.find(firstString(args, 'name'), args[1] === undefined ? undefined : `${args[1]}`);
  }

  getEntriesByType(...args) {
    return timeline.find(undefined, firstString(args, 'type'));
  }

  toJSON() {
    return { timeOrigin };
  }

  get [Symbol.toStringTag]() {
    return 'Performance';
  }
}

Performance.prototype.timerify = timerify;
Performance.prototype.eventLoopUtilization = eventLoopUtilization;

const constants = {
  NODE_PERFORMANCE_GC_MAJOR: 4,
  NODE_PERFORMANCE_GC_MINOR: 1,
  NODE_PERFORMANCE_GC_MINOR_MARK_SWEEP: 2,
  NODE_PERFORMANCE_GC_INCREMENTAL: 8,
  NODE_PERFORMANCE_GC_WEAKCB: 16,
  NODE_PERFORMANCE_GC_FLAGS_NO: 0,
  NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
  NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
  NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
  NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
  NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
  NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
};

/** @type {Partial<typeof import('perf_hooks')>} */
module.exports = {
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
  get PerformanceResourceTiming() {
    return require('./resources').PerformanceResourceTiming;
  },
  createHistogram: (options) => require('./histogram').createHistogram(options),
  monitorEventLoopDelay: (options) => require('./histogram').monitorEventLoopDelay(options),
  constants,
  eventLoopUtilization,
  timerify,
  performance: new Performance(internal),
};

require('../engine/factories').allowNew(module.exports);
