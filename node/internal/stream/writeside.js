'use strict';

const { Buffer } = require('../buffer');
const { nextTick } = require('../timers/tasks');
const { asBuffer, checkEncoding, wrongChunk } = require('./chunks');
const faults = require('./faults');
const { fail, recordError } = require('./lifecycle');
const { Side } = require('./side');

function ignore() {}

/** A stream's `_writableState`: it hands writes to `_write` one at a time, and finishes after the last. */
class WritableState extends Side {
  #stream;
  #endCallbacks = [];
  /** The callback of the write under way. */
  #current = null;
  /** Writes that completed at once and share a callback, to be confirmed in one tick. */
  #unconfirmed = null;
  #written = (error) => this.#complete(error);

  /**
   * @param {object | undefined} options
   * @param {import('stream').Writable} stream
   * @param {boolean} [isDuplex]
   */
  constructor(options, stream, isDuplex) {
    super(options, isDuplex ? 'writable' : undefined);
    this.#stream = stream;
    this.decodeStrings = options?.decodeStrings !== false;
    this.buffered = [];
    this.bufferedIndex = this.corked = this.writelen = this.pendingcb = 0;
    this.writing = this.needDrain = this.bufferProcessing = false;
    this.ending = this.finalCalled = this.prefinished = this.finished = false;
  }

  get bufferedRequestCount() {
    return this.buffered.length - this.bufferedIndex;
  }

  getBuffer() {
    return this.buffered.slice(this.bufferedIndex);
  }

  start() {
    this.flush();
    this.#finishIfIdle(false);
  }

  reopen() {
    this.reset();
    this.finalCalled = this.prefinished = false;
    this.ended = this.ending = this.finished = this.writable === false;
  }

  /** Returns whether there is room for more, or the error with which the write was refused. */
  write(given, givenEncoding, givenCallback) {
    if (given === null) throw faults.nullChunk();
    const callback = typeof givenCallback === 'function' ? givenCallback : ignore;
    let chunk = given;
    let encoding = givenEncoding;
    if (!this.objectMode) {
      if (!encoding) encoding = this.defaultEncoding;
      else if (encoding !== 'buffer') checkEncoding(encoding);
      if (typeof given !== 'string' || this.decodeStrings) {
        chunk = typeof given === 'string' ? Buffer.from(given, encoding) : asBuffer(given);
        if (!chunk) throw wrongChunk(given);
        encoding = 'buffer';
      }
    }
    if (this.ending || this.destroyed) {
      const refusal = this.ending ? faults.writeAfterEnd() : faults.afterDestroy('write');
      nextTick(callback, refusal);
      fail(this.#stream, refusal, true);
      return refusal;
    }

    const size = this.#sizeOf(chunk);
    this.length += size;
    this.pendingcb++;
    if (this.writing || this.corked || this.errored || !this.constructed) this.buffered.push({ chunk, encoding, callback });
    else this.#send(size, callback, chunk, encoding);
    const hasRoom = this.length < this.highWaterMark || this.length === 0;
    if (!hasRoom) this.needDrain = true;
    return hasRoom && !this.errored && !this.destroyed;
  }

  #sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }

  #send(size, callback, chunk, encoding, isBatch) {
    this.writelen = size;
    this.#current = callback;
    this.writing = this.sync = true;
    if (this.destroyed) this.#complete(faults.afterDestroy('write'));
    else if (isBatch) this.#stream._writev(chunk, this.#written);
    else this.#stream._write(chunk, encoding, this.#written);
    this.sync = false;
  }

  #complete(error) {
    const callback = this.#current;
    if (!callback) return fail(this.#stream, faults.calledTwice());
    const { sync } = this;
    this.#current = null;
    this.writing = false;
    this.length -= this.writelen;
    this.writelen = 0;

    if (error) {
      recordError(this.#stream, error);
      return sync ? nextTick(() => this.#reject(callback, error)) : this.#reject(callback, error);
    }
    if (this.buffered.length > 0) this.flush();
    if (!sync) return this.#confirm(callback, 1);
    if (this.#unconfirmed?.callback === callback) {
      this.#unconfirmed.count++;
    } else if (callback === ignore && !(this.needDrain && this.length === 0) && !this.destroyed) {
      // Nobody waits to hear of this write.
      this.pendingcb--;
      this.#finishIfIdle(true);
    } else {
      const run = { callback, count: 1 };
      this.#unconfirmed = run;
      nextTick(() => {
        this.#unconfirmed = null;
        this.#confirm(callback, run.count);
      });
    }
  }

  #confirm(callback, count) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.#stream.emit('drain');
    }
    for (let left = count; left > 0; left--) {
      this.pendingcb--;
      callback(null);
    }
    if (this.destroyed) this.rejectWaiting();
    this.#finishIfIdle(true);
  }

  #reject(callback, error) {
    this.pendingcb--;
    callback(error);
    this.rejectWaiting();
    fail(this.#stream, error);
  }

  /** Tells the queued writes and the callers of `end` that their turn will not come. */
  rejectWaiting() {
    if (this.writing) return;
    for (const { chunk, callback } of this.#takeQueue()) {
      this.length -= this.#sizeOf(chunk);
      callback(this.errored ?? faults.afterDestroy('write'));
    }
    if (this.#endCallbacks.length > 0) this.#answerEnd(this.errored ?? faults.afterDestroy('end'));
  }

  #takeQueue() {
    const queue = this.getBuffer();
    this.buffered = [];
    this.bufferedIndex = 0;
    return queue;
  }

  /** Sends queued writes, for as long as they complete at once. */
  flush() {
    if (this.writing || this.corked || this.bufferProcessing || this.destroyed || !this.constructed) return;
    this.bufferProcessing = true;
    if (this.bufferedRequestCount > 1 && this.#stream._writev) this.#sendBatch();
    while (!this.writing && this.bufferedIndex < this.buffered.length) {
      const { chunk, encoding, callback } = this.buffered[this.bufferedIndex];
      this.buffered[this.bufferedIndex++] = null;
      this.#send(this.#sizeOf(chunk), callback, chunk, encoding);
    }
    if (this.bufferedIndex * 2 > this.buffered.length) this.buffered = this.#takeQueue();
    this.bufferProcessing = false;
  }

  #sendBatch() {
    const batch = this.#takeQueue();
    const callbacks = batch.map((entry) => entry.callback).filter((callback) => callback !== ignore);
    const answerAll = (error) => {
      for (const callback of callbacks) callback(error);
    };
    batch.allBuffers = batch.every((entry) => entry.encoding === 'buffer');
    this.pendingcb -= batch.length - 1;
    this.#send(this.length, callbacks.length > 0 ? answerAll : ignore, batch, '', true);
  }

  end(chunk, encoding, callback) {
    const outcome = chunk === undefined || chunk === null ? true : this.write(chunk, encoding);
    let error = typeof outcome === 'boolean' ? undefined : outcome;
    if (this.corked) {
      this.corked = 1;
      this.#stream.uncork();
    }
    if (!error && !this.ending && !this.errored) {
      this.ending = true;
      this.#finishIfIdle(true);
      this.ended = true;
    } else if (this.finished) error ??= faults.alreadyFinished();
    else if (this.destroyed) error ??= faults.afterDestroy('end');

    if (typeof callback !== 'function') return;
    if (error || this.errored || this.finished) nextTick(callback, error ?? this.errored);
    else this.#endCallbacks.push(callback);
  }

  #answerEnd(error) {
    for (const callback of this.#endCallbacks.splice(0)) callback(error);
  }

  #isIdle() {
    if (!this.ending || this.finished || !this.constructed || this.writing || this.length > 0) return false;
    return this.buffered.length === 0 && !(this.destroyed || this.errored || this.errorEmitted || this.closeEmitted);
  }

  #finishIfIdle(later) {
    if (!this.#isIdle()) return;
    if (!this.prefinished && !this.finalCalled) {
      if (typeof this.#stream._final === 'function') this.#runFinal();
      else this.#prefinish();
    }
    if (this.pendingcb > 0) return;
    if (later) this.#finishSoon();
    else if (this.#isIdle()) this.#finish();
  }

  #prefinish() {
    this.prefinished = true;
    this.#stream.emit('prefinish');
  }

  #runFinal() {
    let answered = false;
    const done = (error) => {
      if (answered) return fail(this.#stream, error ?? faults.calledTwice());
      answered = true;
      this.pendingcb--;
      if (error) {
        this.#answerEnd(error);
        fail(this.#stream, error, this.sync);
      } else if (this.#isIdle()) {
        this.#prefinish();
        this.#finishSoon(true);
      }
    };
    this.finalCalled = this.sync = true;
    this.pendingcb++;
    try {
      this.#stream._final(done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  /** Once `_final` has succeeded, 'finish' follows even if the stream is destroyed first. */
  #finishSoon(certain) {
    this.pendingcb++;
    nextTick(() => {
      this.pendingcb--;
      if (certain || this.#isIdle()) this.#finish();
    });
  }

  #finish() {
    this.finished = true;
    this.#answerEnd(null);
    this.#stream.emit('finish');
    const other = this.#stream._readableState;
    if (this.autoDestroy && (!other || (other.autoDestroy && (other.endEmitted || other.readable === false)))) {
      this.#stream.destroy();
    }
  }
}

module.exports = { WritableState };
