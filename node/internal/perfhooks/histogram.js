'use strict';

const { invalidArgType, outOfRange } = require('../errors');
const { checkInteger, checkNumber, checkObject } = require('../errors/check');
const { nanoseconds } = require('../process/native');
const { checkInternal, internal } = require('./entries');

const LARGEST_INT64 = 2n ** 63n - 1n;
const bitLength = (value) => value.toString(2).length;

/** Counts values in the buckets of an HDR histogram: their width doubles as the values do, so the relative error is fixed. */
class Buckets {
  /** @type {Map<bigint, number>} By the least value of each bucket that is in use. */
  counts = new Map();
  total = 0;
  exceeds = 0;

  constructor(lowest, highest, figures) {
    this.unitBits = bitLength(lowest) - 1;
    this.precisionBits = Math.ceil(Math.log2(2 * 10 ** figures));
    this.highest = highest;
  }

  widthAt(value) {
    return 1n << BigInt(Math.max(bitLength(value) - this.precisionBits, this.unitBits));
  }

  add(value, count) {
    if (value > this.highest) {
      this.exceeds += count;
      return;
    }
    const least = value - (value % this.widthAt(value));
    this.counts.set(least, (this.counts.get(least) ?? 0) + count);
    this.total += count;
  }

  /** Returns each bucket's bounds, and how many values lie in it or below. */
  sorted() {
    let reached = 0;
    return [...this.counts]
      .sort(([a], [b]) => Number(a - b))
      .map(([least, count]) => {
        reached += count;
        return { least, most: least + this.widthAt(least) - 1n, reached };
      });
  }

  /** Averages a function of the values, each taken as the middle of its bucket. */
  average(measure) {
    let sum = 0;
    for (const [least, count] of this.counts) sum += count * measure(Number(least + this.widthAt(least) / 2n));
    return sum / this.total;
  }
}

/** @type {WeakMap<Histogram, Buckets>} */
const bucketsOf = new WeakMap();

/** A summary of recorded integers. */
class Histogram {
  constructor(key, buckets) {
    checkInternal(key);
    bucketsOf.set(this, buckets);
  }

  get count() {
    return bucketsOf.get(this).total;
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get exceeds() {
    return bucketsOf.get(this).exceeds;
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  get min() {
    return Number(this.minBigInt);
  }

  get minBigInt() {
    return bucketsOf.get(this).sorted()[0]?.least ?? LARGEST_INT64;
  }

  get max() {
    return Number(this.maxBigInt);
  }

  get maxBigInt() {
    return bucketsOf.get(this).sorted().at(-1)?.most ?? 0n;
  }

  get mean() {
    return bucketsOf.get(this).average((value) => value);
  }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(bucketsOf.get(this).average((value) => (value - mean) ** 2));
  }

  percentile(percentile) {
    return Number(this.percentileBigInt(percentile));
  }

  percentileBigInt(percentile) {
    if (!(checkNumber(percentile, 'percentile') > 0 && percentile <= 100))
      throw outOfRange('percentile', '> 0 && <= 100', percentile);
    const rank = Math.round((percentile / 100) * this.count);
    const bucket = bucketsOf
      .get(this)
      .sorted()
      .find(({ reached }) => reached >= rank);
    return bucket?.most ?? 0n;
  }

  get percentiles() {
    return new Map([...this.percentilesBigInt].map(([percentile, value]) => [percentile, Number(value)]));
  }

  /** Each step halves the distance to 100, until it reaches the last bucket. */
  get percentilesBigInt() {
    const buckets = bucketsOf.get(this).sorted();
    const { count } = this;
    const steps = new Map();
    let percentile = 0;
    for (const { least, reached } of buckets) {
      while (percentile <= (100 * reached) / count) {
        steps.set(percentile, least);
        percentile += (100 - percentile) / 2;
        if (reached === count) break;
      }
    }
    return steps.set(100, buckets.at(-1)?.least ?? 0n);
  }

  reset() {
    Object.assign(bucketsOf.get(this), { counts: new Map(), total: 0, exceeds: 0, lastDeltaAt: undefined });
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(this.percentiles) };
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return this;
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return `Histogram ${inspect({ min, max, mean, exceeds, stddev, count, percentiles }, { ...options, depth: depth === null ? null : depth - 1 })}`;
  }
}

/** A histogram that scripts fill. */
class RecordableHistogram extends Histogram {
  record(value) {
    if (typeof value !== 'bigint') checkInteger(value, 'val', 1);
    else if (value < 1n || value > LARGEST_INT64) throw outOfRange('val', `>= 1 && <= ${LARGEST_INT64}`, value);
    bucketsOf.get(this).add(BigInt(value), 1);
  }

  recordDelta() {
    const buckets = bucketsOf.get(this);
    const time = nanoseconds();
    if (buckets.lastDeltaAt !== undefined) buckets.add(BigInt(time - buckets.lastDeltaAt), 1);
    buckets.lastDeltaAt = time;
  }

  add(other) {
    const [from, to] = [bucketsOf.get(checkRecordable(other, 'other')), bucketsOf.get(this)];
    to.exceeds += from.exceeds;
    for (const [least, count] of [...from.counts]) to.add(least, count);
  }
}

/** Samples the time between the runs of a timer. */
class ELDHistogram extends Histogram {
  #resolution;
  #timer;

  constructor(key, resolution) {
    super(key, new Buckets(1000n, LARGEST_INT64, 3));
    this.#resolution = resolution;
  }

  enable() {
    if (this.#timer) return false;
    bucketsOf.get(this).lastDeltaAt = undefined;
    this.#timer = require('../timers')
      .setInterval(() => RecordableHistogram.prototype.recordDelta.call(this), this.#resolution)
      .unref();
    return true;
  }

  disable() {
    if (!this.#timer) return false;
    require('../timers').clearInterval(this.#timer);
    this.#timer = undefined;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

/** @type {(value: unknown, name: string) => RecordableHistogram} */
function checkRecordable(value, name) {
  if (!(value instanceof RecordableHistogram)) throw invalidArgType(name, 'RecordableHistogram', value);
  return value;
}

function checkBound(value, name, least) {
  if (typeof value !== 'bigint') return BigInt(checkInteger(value, name, Number(least)));
  if (value < least || value > LARGEST_INT64) throw outOfRange(name, `>= ${least} && <= ${LARGEST_INT64}`, value);
  return value;
}

/** @type {typeof import('perf_hooks').createHistogram} */
function createHistogram(options = {}) {
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = checkObject(options, 'options');
  const least = checkBound(lowest, 'options.lowest', 1n);
  const most = checkBound(highest, 'options.highest', 2n * least);
  return new RecordableHistogram(internal, new Buckets(least, most, checkInteger(figures, 'options.figures', 1, 5)));
}

/** @type {typeof import('perf_hooks').monitorEventLoopDelay} */
function monitorEventLoopDelay(options = {}) {
  const { resolution = 10 } = checkObject(options, 'options');
  return new ELDHistogram(internal, checkInteger(resolution, 'options.resolution', 1));
}

module.exports = { checkRecordable, createHistogram, monitorEventLoopDelay };
