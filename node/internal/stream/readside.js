'use strict';

const { Buffer } = require('../buffer');
const { outOfRange } = require('../errors');
const { nextTick } = require('../timers/tasks');
const { asBuffer, wrongChunk } = require('./chunks');
const faults = require('./faults');
const { fail } = require('./lifecycle');
const { Side } = require('./side');

const LARGEST_READ = 2 ** 30;
const COMPACT_AFTER = 1024;

/** A stream's `_readableState`: the queue between its producer and its consumers, and the rules for moving chunks. */
class ReadableState extends Side {
  #stream;

  /**
   * @param {object | undefined} options
   * @param {import('stream').Readable} stream
   * @param {boolean} [isDuplex]
   */
  constructor(options, stream, isDuplex) {
    super(options, isDuplex ? 'readable' : undefined);
    this.#stream = stream;
    this.buffer = [];
    this.bufferIndex = 0;
    this.pipes = [];
    this.flowing = this.decoder = this.encoding = this.fullTarget = this.fullTargets = null;
    this.paused = this.endEmitted = this.dataEmitted = this.reading = this.readingMore = false;
    this.needReadable = this.emittedReadable = this.readableListening = this.resumeScheduled = false;
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get pipesCount() {
    return this.pipes.length;
  }

  /** The pipe's targets that are full: a set once there have been several, and before that the only one or null. */
  get awaitDrainWriters() {
    return this.fullTargets ?? this.fullTarget;
  }

  get awaitsDrain() {
    return this.fullTargets ? this.fullTargets.size > 0 : this.fullTarget !== null;
  }

  markFull(target) {
    if (this.fullTargets) this.fullTargets.add(target);
    else this.fullTarget = target;
  }

  /** Tells whether the target was full. */
  markDrained(target) {
    if (this.fullTargets) return this.fullTargets.delete(target);
    if (this.fullTarget !== target) return false;
    this.fullTarget = null;
    return true;
  }

  start() {
    if (this.needReadable) this.#prefetchSoon();
  }

  reopen() {
    this.reset();
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  decodeAs(encoding) {
    this.decoder = new (require('../stringdecoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.buffer
      .slice(this.bufferIndex)
      .map((chunk) => this.decoder.write(chunk))
      .join('');
    this.buffer = text ? [text] : [];
    this.bufferIndex = 0;
    this.length = text.length;
  }

  /** Takes a chunk from the producer, or back from a consumer, and tells whether there is room for more. */
  accept(given, givenEncoding, atFront) {
    if (given === null) return this.#endInput();
    let chunk = given;
    let decoded = Boolean(givenEncoding);
    if (!this.objectMode) {
      const encoding = givenEncoding || this.defaultEncoding;
      decoded = typeof given === 'string' && encoding === this.encoding;
      if (typeof given !== 'string') chunk = asBuffer(given);
      else if (!decoded) chunk = Buffer.from(given, encoding);
      if (chunk === undefined && given !== undefined) return this.#refuse(wrongChunk(given));
      if (!chunk?.length) return atFront ? this.#hasRoom() : this.#skip();
      if (atFront && this.encoding && typeof given === 'string' && !decoded) chunk = chunk.toString(this.encoding);
    }
    if (atFront ? this.endEmitted : this.ended) return this.#refuse(atFront ? faults.unshiftAfterEnd() : faults.pushAfterEnd());
    if (this.destroyed || this.errored) return false;
    if (!atFront) {
      this.reading = false;
      if (this.decoder && !decoded) chunk = this.decoder.write(chunk);
      if (chunk === '' && !this.objectMode) return this.#skip();
    }
    if (this.flowing && this.length === 0 && !this.sync && this.#stream.listenerCount('data') > 0) {
      this.#deliver(chunk);
    } else {
      this.#store(chunk, atFront);
      if (this.needReadable) this.announceSoon();
    }
    this.#prefetchSoon();
    return this.#hasRoom();
  }

  #hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  #skip() {
    this.reading = false;
    this.#prefetchSoon();
    return this.#hasRoom();
  }

  #refuse(error) {
    fail(this.#stream, error);
    return false;
  }

  #store(chunk, atFront) {
    this.length += this.objectMode ? 1 : chunk.length;
    if (!atFront) this.buffer.push(chunk);
    else if (this.bufferIndex > 0) this.buffer[--this.bufferIndex] = chunk;
    else this.buffer.unshift(chunk);
  }

  #deliver(chunk) {
    this.fullTarget = null;
    this.fullTargets?.clear();
    this.dataEmitted = true;
    this.#stream.emit('data', chunk);
  }

  #endInput() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) this.#store(rest, false);
    this.ended = true;
    if (this.sync) {
      this.announceSoon();
    } else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#announce();
    }
    return false;
  }

  /** Implements `read(size)`. */
  read(size) {
    const asked = size === undefined || Number.isInteger(size) ? (size ?? Number.NaN) : Number.parseInt(size, 10);
    if (asked > this.highWaterMark) {
      if (asked > LARGEST_READ) throw outOfRange('size', '<= 1GiB', asked);
      this.highWaterMark = 2 ** (32 - Math.clz32(asked - 1));
    }
    if (asked !== 0) {
      this.emittedReadable = false;
    } else if (this.needReadable && (this.ended || this.length >= (this.highWaterMark || 1))) {
      if (this.length === 0) this.#endSoon();
      else this.announceSoon();
      return null;
    }

    let amount = this.#available(asked);
    if (amount === 0 && this.ended) {
      if (this.length === 0) this.#endSoon();
      return null;
    }
    const runningLow = this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark;
    if (runningLow && this.#askProducer()) amount = this.#available(asked);

    const chunk = amount > 0 ? this.#take(amount) : null;
    if (chunk === null) this.needReadable ||= this.length <= this.highWaterMark;
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (asked !== amount) this.#endSoon();
    }
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) this.#deliver(chunk);
    return chunk;
  }

  #available(asked) {
    if (asked <= 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(asked)) return this.decoder && !this.flowing ? this.length : this.buffer[this.bufferIndex].length;
    if (asked <= this.length) return asked;
    return this.ended ? this.length : 0;
  }

  /** Calls `_read` if that is allowed now, and tells whether it answered at once. */
  #askProducer() {
    if (this.reading || this.ended || this.destroyed || this.errored || !this.constructed) return false;
    this.reading = this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.#stream, error);
    }
    this.sync = false;
    return !this.reading;
  }

  #take(amount) {
    this.length -= amount;
    if (this.objectMode) return this.#shift();
    const first = this.#takeUpTo(amount);
    if (first.length === amount) return first;
    const parts = [first];
    for (let missing = amount - first.length; missing > 0; missing -= parts.at(-1).length) parts.push(this.#takeUpTo(missing));
    return this.decoder ? parts.join('') : Buffer.concat(parts, amount);
  }

  #takeUpTo(amount) {
    const head = this.buffer[this.bufferIndex];
    if (head.length <= amount) return this.#shift();
    this.buffer[this.bufferIndex] = head.slice(amount);
    return head.slice(0, amount);
  }

  #shift() {
    const { buffer } = this;
    const head = buffer[this.bufferIndex];
    buffer[this.bufferIndex++] = null;
    if (this.bufferIndex === buffer.length || (this.bufferIndex > COMPACT_AFTER && this.bufferIndex * 2 > buffer.length)) {
      this.buffer = buffer.slice(this.bufferIndex);
      this.bufferIndex = 0;
    }
    return head;
  }

  /** Schedules one 'readable' event. */
  announceSoon() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    nextTick(() => this.#announce());
  }

  #announce() {
    if (!this.destroyed && !this.errored && (this.length > 0 || this.ended)) {
      this.#stream.emit('readable');
      this.emittedReadable = false;
    }
    if (!this.flowing && !this.ended && this.length <= this.highWaterMark) this.needReadable = true;
    this.#flow();
  }

  #flow() {
    while (this.flowing && this.#stream.read() !== null);
  }

  #prefetchSoon() {
    if (this.readingMore || this.reading || !this.constructed) return;
    this.readingMore = true;
    nextTick(() => {
      let before = -1;
      while (this.length !== before && !this.ended && !this.reading) {
        if (this.length >= this.highWaterMark && !(this.flowing && this.length === 0)) break;
        before = this.length;
        this.#stream.read(0);
      }
      this.readingMore = false;
    });
  }

  resume() {
    this.paused = false;
    if (this.flowing) return;
    // A 'readable' listener decides by itself when chunks move.
    this.flowing = !this.readableListening;
    if (this.resumeScheduled) return;
    this.resumeScheduled = true;
    nextTick(() => {
      if (!this.reading) this.#stream.read(0);
      this.resumeScheduled = false;
      this.#stream.emit('resume');
      this.#flow();
      if (this.flowing && !this.reading) this.#stream.read(0);
    });
  }

  pause() {
    if (this.flowing !== false) {
      this.flowing = false;
      this.#stream.emit('pause');
    }
    this.paused = true;
  }

  readableListenerAdded() {
    if (this.endEmitted || this.readableListening) return;
    this.readableListening = this.needReadable = true;
    this.flowing = this.emittedReadable = false;
    if (this.length > 0) this.announceSoon();
    else if (!this.reading) nextTick(() => this.#stream.read(0));
  }

  readableListenerRemoved() {
    nextTick(() => {
      this.readableListening = this.#stream.listenerCount('readable') > 0;
      if (this.resumeScheduled && !this.paused) this.flowing = true;
      else if (this.#stream.listenerCount('data') > 0) this.#stream.resume();
      else if (!this.readableListening) this.flowing = null;
    });
  }

  #endSoon() {
    if (!this.endEmitted) nextTick(() => this.#end());
  }

  #end() {
    // A consumer may have put something back since this was scheduled.
    if (this.endEmitted || this.errored || this.closeEmitted || this.length > 0) return;
    const stream = this.#stream;
    this.endEmitted = true;
    stream.emit('end');
    const other = stream._writableState;
    if (stream.writable && stream.allowHalfOpen === false) {
      nextTick(() => stream.writable && !stream.writableEnded && !stream.destroyed && stream.end());
    } else if (this.autoDestroy && (!other || (other.autoDestroy && (other.finished || other.writable === false)))) {
      stream.destroy();
    }
  }
}

module.exports = { ReadableState };
