'use strict';

// The methods of Readable that resemble an array's. Each takes the stream first.

const { AbortError, coded, outOfRange } = require('../errors');
const { checkFunction, checkInteger, checkObject, checkSignal } = require('../errors/check');
const { onAbort } = require('./finished');
const { Readable } = require('./readable');
const { isIterable } = require('./status');

/** @typedef {{ signal?: AbortSignal, concurrency?: number, highWaterMark?: number }} Options */
/** @typedef {(chunk: unknown, context: { signal: AbortSignal }) => unknown} Visitor */

const signalOf = (options) => checkSignal(checkObject(options ?? {}, 'options').signal ?? undefined, 'options.signal');
const newController = () => new (require('../web/abort').AbortController)();

function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(signal);
}

/** Runs an async function that is given `emit`, whose promise settles when the stream wants another chunk. */
function produce(source, producer) {
  let wake;
  let started = false;
  const stopped = Symbol('stopped');
  const emit = async (chunk) => {
    if (chunk === null) throw require('./faults').nullChunk();
    const wanted = new Promise((resolve) => {
      wake = resolve;
    });
    if (!output.push(chunk) && !output.destroyed) await wanted;
    if (output.destroyed) throw stopped;
  };
  const output = new Readable({
    objectMode: true,
    highWaterMark: 1,
    read() {
      if (started) return wake?.();
      started = true;
      producer(emit).then(
        () => output.push(null),
        (error) => output.destroy(error),
      );
    },
    destroy(error, done) {
      wake?.();
      source.destroy();
      done(error);
    },
  });
  return output;
}

/**
 * Checks the arguments, and returns a function that visits the chunks, several at a time.
 * That function hands each result and its chunk to `consume` in order, until `consume` returns true.
 */
function visiting(stream, visit, options) {
  checkFunction(visit, 'fn');
  const signal = signalOf(options);
  const concurrency = checkInteger(Math.floor(options?.concurrency ?? 1), 'options.concurrency', 1);
  const backlog = concurrency + checkInteger(Math.floor(options?.highWaterMark ?? concurrency - 1), 'options.highWaterMark', 0);

  return async (consume) => {
    const controller = newController();
    const context = { signal: controller.signal };
    const queue = [];
    const sleepers = [];
    let running = 0;
    let exhausted = false;
    const change = () => new Promise((resolve) => sleepers.push(resolve));
    const changed = () => {
      for (const wake of sleepers.splice(0)) wake();
    };
    const attempt = async (chunk) => {
      running++;
      try {
        return { chunk, result: await visit(chunk, context) };
      } catch (error) {
        return { failed: true, error };
      } finally {
        running--;
        changed();
      }
    };
    const feed = async () => {
      try {
        for await (const chunk of stream) {
          if (context.signal.aborted) break;
          queue.push(attempt(chunk));
          changed();
          while (!context.signal.aborted && (running >= concurrency || queue.length >= backlog)) await change();
          if (context.signal.aborted) break;
        }
      } catch (error) {
        queue.push({ failed: true, error });
      }
      exhausted = true;
      changed();
    };

    throwIfAborted(signal);
    const leaveSignal = onAbort(signal, () => {
      controller.abort(signal.reason);
      changed();
    });
    feed();
    try {
      while (queue.length > 0 || !exhausted) {
        const outcome = await (queue[0] ?? change());
        throwIfAborted(signal);
        if (!outcome) continue;
        if (outcome.failed) throw outcome.error;
        if ((await consume(outcome.result, outcome.chunk)) === true) return;
        queue.shift();
        changed();
      }
    } finally {
      leaveSignal();
      controller.abort();
      changed();
    }
  };
}

const transforming = (consumerFor) => (stream, visit, options) => {
  const each = visiting(stream, visit, options);
  return produce(stream, (emit) => each(consumerFor(emit)));
};

/** @type {(stream: Readable, visit: Visitor, options?: Options) => Readable} */
exports.map = transforming((emit) => emit);

/** @type {(stream: Readable, visit: Visitor, options?: Options) => Readable} */
exports.filter = transforming((emit) => (keep, chunk) => keep && emit(chunk));

/** @type {(stream: Readable, visit: Visitor, options?: Options) => Readable} */
exports.flatMap = transforming((emit) => async (result) => {
  for await (const chunk of isIterable(result) ? result : [result]) await emit(chunk);
});

function slice(stream, given, options, rangeOf) {
  const signal = signalOf(options);
  const count = Math.trunc(Number(given)) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', given);
  const [start, end] = rangeOf(count);
  return produce(stream, async (emit) => {
    throwIfAborted(signal);
    let index = 0;
    for await (const chunk of stream) {
      throwIfAborted(signal);
      if (index >= start && index < end) await emit(chunk);
      if (++index >= end) break;
    }
  });
}

/** @type {(stream: Readable, count: number, options?: Options) => Readable} */
exports.drop = (stream, count, options) => slice(stream, count, options, (start) => [start, Number.POSITIVE_INFINITY]);

/** @type {(stream: Readable, count: number, options?: Options) => Readable} */
exports.take = (stream, count, options) => slice(stream, count, options, (end) => [0, end]);

async function firstWhere(stream, visit, options, wanted) {
  const found = [];
  await visiting(stream, visit, options)((result, chunk) => Boolean(result) === wanted && found.push(chunk) > 0);
  return found;
}

/** @type {(stream: Readable, visit: Visitor, options?: Options) => Promise<unknown>} */
exports.find = async (stream, visit, options) => (await firstWhere(stream, visit, options, true))[0];

/** @type {(stream: Readable, visit: Visitor, options?: Options) => Promise<boolean>} */
exports.some = async (stream, visit, options) => (await firstWhere(stream, visit, options, true)).length > 0;

/** @type {(stream: Readable, visit: Visitor, options?: Options) => Promise<boolean>} */
exports.every = async (stream, visit, options) => (await firstWhere(stream, visit, options, false)).length === 0;

/** @type {(stream: Readable, visit: Visitor, options?: Options) => Promise<void>} */
exports.forEach = async (stream, visit, options) => visiting(stream, visit, options)(() => false);

/** @type {(stream: Readable, options?: Options) => Promise<unknown[]>} */
exports.toArray = async (stream, options) => {
  const signal = signalOf(options);
  const chunks = [];
  for await (const chunk of stream) {
    throwIfAborted(signal);
    chunks.push(chunk);
  }
  return chunks;
};

/** @type {(stream: Readable, reducer: Function, initial?: unknown, options?: Options) => Promise<unknown>} */
exports.reduce = async (stream, reducer, ...rest) => {
  checkFunction(reducer, 'reducer');
  const signal = signalOf(rest[1]);
  if (signal?.aborted) stream.destroy();
  throwIfAborted(signal);
  const controller = newController();
  const leaveSignal = onAbort(signal, () => controller.abort());
  let total = rest[0];
  let seeded = rest.length > 0;
  try {
    for await (const chunk of stream) {
      throwIfAborted(signal);
      total = seeded ? await reducer(total, chunk, { signal: controller.signal }) : chunk;
      seeded = true;
    }
  } finally {
    leaveSignal();
    controller.abort();
  }
  if (!seeded) throw coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
  return total;
};
