'use strict';

const { AbortError, invalidArgType } = require('../errors');
const { checkFunction, checkSignal } = require('../errors/check');
const { nextTick } = require('../timers/tasks');
const faults = require('./faults');
const { finished, onAbort } = require('./finished');
const { destroyAny } = require('./lifecycle');
const status = require('./status');

const SOURCE_KINDS = ['Readable', 'Iterable', 'AsyncIterable', 'ReadableStream', 'TransformStream'];
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** One run of a pipeline. It counts the jobs under way, and the first failure stops every stream. */
class Run {
  #jobs = 0;
  #error;
  #value;
  #stoppers = [];
  #onSuccess = [];
  #controller;
  #callback;
  #leaveSignal;

  constructor(signal, callback) {
    this.#callback = callback;
    const aborted = () => this.#fail(new AbortError(signal));
    this.#leaveSignal = onAbort(signal, aborted);
    if (signal?.aborted) nextTick(aborted);
  }

  #fail(error) {
    // A premature close or an abort is often only the echo of the real cause.
    if (
      !this.#error ||
      isPremature(this.#error) ||
      (this.#error.name === 'AbortError' && !this.#error.cause && !isPremature(error))
    ) {
      this.#error = error;
    }
    this.#stop();
  }

  #stop() {
    for (const stop of this.#stoppers.splice(0)) stop(this.#error);
    this.#leaveSignal();
    this.#controller?.abort();
  }

  /** Returns the function that ends the job. */
  #job() {
    this.#jobs++;
    return (error) => {
      if (error) this.#fail(error);
      if (--this.#jobs > 0) return;
      this.#stop();
      if (!this.#error) for (const leave of this.#onSuccess) leave();
      nextTick(this.#callback, this.#error, this.#value);
    };
  }

  /** Watches a stream for failure, and destroys it if the run stops while it is unfinished. */
  supervise(stream, { reads, writes, destroys }) {
    // A last stage that can be read lives on, so its later errors are not ours to swallow.
    const livesOn = !reads && status.isReadable(stream);
    const failed = (error) => error && error.name !== 'AbortError' && !isPremature(error) && this.#fail(error);
    if (destroys) {
      let complete = false;
      const leave = finished(stream, { readable: reads, writable: writes }, (error) => {
        complete = !error;
      });
      this.#stoppers.push((error) => complete || destroyAny(stream, error || faults.afterDestroy('pipe')));
      if (livesOn) this.#onSuccess.push(leave);
    }
    stream.on('error', failed);
    if (livesOn) this.#onSuccess.push(() => stream.removeListener('error', failed));
  }

  call(stage, ...input) {
    this.#controller ??= new (require('../web/abort').AbortController)();
    return stage(...input, { signal: this.#controller.signal });
  }

  pipe(source, target, ends) {
    const [readDone, writeDone] = [this.#job(), this.#job()];
    let ended = false;
    const end = () => {
      ended = true;
      target.end();
    };
    target.on('close', () => ended || !ends || this.#fail(faults.prematureClose()));
    source.pipe(target, { end: false });
    if (ends && source._readableState?.endEmitted) nextTick(end);
    else if (ends) source.once('end', end);

    finished(source, { readable: true, writable: false }, (error) => {
      const side = source._readableState;
      // Some streams emit 'close' before their last chunks have been read.
      if (isPremature(error) && side?.ended && !side.errored && !side.errorEmitted && !side.destroyed) {
        source.once('end', readDone).once('error', readDone);
      } else readDone(error);
    });
    if (!ends) return writeDone();
    const leave = finished(target, { readable: false, writable: true }, writeDone);
    if (status.isReadable(target)) this.#onSuccess.push(leave);
  }

  async pump(iterable, target, ends) {
    const done = this.#job();
    let outcome;
    let wake;
    const notify = () => wake?.();
    const leave = finished(target, { readable: false }, (error) => {
      outcome = { error };
      notify();
    });
    const until = async (isReady) => {
      while (!outcome && !isReady()) {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
      if (outcome?.error) throw outcome.error;
    };
    let full = target.writableNeedDrain;
    const drained = () => {
      full = false;
      notify();
    };
    target.on('drain', drained);
    try {
      if (full) await until(() => !full);
      for await (const chunk of iterable) {
        full = !target.write(chunk);
        if (full) await until(() => !full);
      }
      if (ends) {
        target.end();
        await until(() => false);
      }
      done();
    } catch (error) {
      done(error);
    } finally {
      leave();
      target.removeListener('drain', drained);
    }
  }

  /** Waits for what a final function returned, and gives it as a stream. */
  conclude(result) {
    const output = new (require('./duplex').PassThrough)({ objectMode: true });
    if (typeof result?.then === 'function') {
      const done = this.#job();
      const fulfilled = (value) => {
        this.#value = value;
        output.end(value);
        done();
      };
      result.then(fulfilled, (error) => done(error || new AbortError()));
    } else if (result?.[Symbol.asyncIterator]) {
      this.pump(result, output, true);
    } else {
      throw faults.badReturn('AsyncIterable or Promise', 'destination', result);
    }
    output.on('error', () => {});
    this.#stoppers.push((error) => error && output.destroy(error));
    return output;
  }
}

function asNodeStage(stage) {
  if (status.isWebPair(stage)) return require('./adapters').duplexFromWeb(stage, { objectMode: true });
  return status.isWebWritable(stage) ? require('./adapters').writableFromWeb(stage, { objectMode: true }) : stage;
}

function asIterable(source) {
  if (status.isIterable(source)) return source;
  if (status.hasReadSide(source)) return require('./iterate').iterate(source);
  throw invalidArgType('val', SOURCE_KINDS, source);
}

/**
 * Joins the stages, and returns the last as a stream.
 * @type {(stages: unknown[], options: { signal?: AbortSignal, end?: boolean }, callback: Function) => import('stream').Stream}
 */
exports.run = (given, options, callback) => {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw faults.missing('streams');
  const run = new Run(checkSignal(options.signal, 'options.signal'), callback);

  return stages.map(asNodeStage).reduce((upstream, stage, index) => {
    const isLast = index === stages.length - 1;
    const ends = !isLast || (options.end !== false && !stage?._isStdio);
    if (status.isStream(stage)) {
      if (index > 0 && (stage.closed || stage.destroyed)) throw faults.closedTarget();
      run.supervise(stage, { reads: !isLast, writes: index > 0, destroys: ends });
      if (index === 0) return stage;
      if (status.hasReadSide(upstream)) run.pipe(upstream, stage, ends);
      else run.pump(asIterable(upstream), stage, ends);
      return stage;
    }
    if (typeof stage === 'function') {
      const result = index === 0 ? run.call(stage) : run.call(stage, asIterable(upstream));
      if (isLast) return run.conclude(result);
      if (index === 0 ? status.isIterable(result) : result?.[Symbol.asyncIterator]) return result;
      if (index === 0) throw faults.badReturn('Iterable, AsyncIterable or Stream', 'source', result);
      throw faults.badReturn('AsyncIterable', `transform[${index - 1}]`, result);
    }
    return index === 0 && status.isIterable(stage) ? stage : require('./compose').duplexFrom(stage, 'body');
  }, undefined);
};

/** @type {(...stagesThenCallback: unknown[]) => import('stream').Stream} */
exports.pipeline = (...stages) => {
  const callback = checkFunction(stages.pop(), 'streams[stream.length - 1]');
  return exports.run(stages, {}, callback);
};
