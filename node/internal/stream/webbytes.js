'use strict';

// Readable byte streams. A buffer changes hands by transfer, so bytes are copied only into the view of a BYOB read.

const { invalidArgType, invalidArgValue } = require('../errors');
const { checkInternal, internal } = require('../web/idl');
const { Deferred, Queue, checkView, exposeChecked, invalidState, outOfBounds } = require('./webshared');
const { Source } = require('./websource');

const typedArrayName = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag).get;

/** Takes a view's buffer from its owner. @type {(view: ArrayBufferView) => Uint8Array} */
function takeOver({ byteOffset, byteLength, buffer }) {
  return new Uint8Array(buffer.transfer(), byteOffset, byteLength);
}

/** A view that a read waits to have filled. */
class Target {
  filled = 0;

  /**
   * @param {'byob' | 'default' | 'released'} reader
   * @param {ArrayBufferView} view
   * @param {number} min in elements
   */
  constructor(reader, view, min) {
    this.reader = reader;
    this.View = globalThis[typedArrayName.call(view) ?? 'DataView'];
    // Node gives back a Buffer for a Buffer.
    this.prototype = Object.getPrototypeOf(view);
    this.elementSize = this.View.BYTES_PER_ELEMENT ?? 1;
    this.minimum = min * this.elementSize;
    // The source may detach the buffer, and the view then forgets its bounds.
    this.offset = view.byteOffset;
    this.length = view.byteLength;
    this.capacity = view.buffer.byteLength;
    this.bytes = takeOver(view);
  }

  get result() {
    const view = new this.View(this.bytes.buffer, this.offset, this.filled / this.elementSize);
    return Object.setPrototypeOf(view, this.prototype);
  }

  /** Moves bytes in from the queue, and says whether they are enough. If so, part of an element stays behind. */
  fillFrom(queue) {
    const available = Math.min(this.filled + queue.total, this.bytes.length);
    const whole = available - (available % this.elementSize);
    const isEnough = whole >= this.minimum;
    for (const end = isEnough ? whole : available; this.filled < end; ) {
      const piece = queue.shiftBytes(end - this.filled);
      this.bytes.set(piece, this.filled);
      this.filled += piece.length;
    }
    return isEnough;
  }
}

/** The working part of a ReadableStream whose type is 'bytes'. */
class ByteSource extends Source {
  isBytes = true;
  /** @type {Target[]} */
  #targets = [];
  /** The request for the first target. @type {{ view: Uint8Array | null, request: ReadableStreamBYOBRequest } | undefined} */
  #offer;
  #chunkSize;

  constructor(underlying, strategy) {
    if (strategy?.size !== undefined) throw outOfBounds('strategy.size', strategy.size);
    const queue = new Queue({ highWaterMark: strategy?.highWaterMark, size: (chunk) => chunk.length }, 0);
    super(underlying, queue, ReadableByteStreamController);
    const { autoAllocateChunkSize: size } = underlying;
    if (size === undefined) return;
    this.#chunkSize = Math.trunc(size);
    if (!(this.#chunkSize > 0 && this.#chunkSize < Infinity)) throw invalidArgValue('source.autoAllocateChunkSize', size);
  }

  get #hasByobReads() {
    return this.#targets.length > 0 && this.#targets.at(-1).reader === 'byob';
  }

  get byobRequest() {
    if (this.#targets.length === 0) return null;
    if (!this.#offer) {
      const { bytes, filled } = this.#targets[0];
      this.#offer = { view: bytes.subarray(filled) };
      this.#offer.request = new ReadableStreamBYOBRequest(internal, this, this.#offer);
    }
    return this.#offer.request;
  }

  #withdrawOffer() {
    if (this.#offer) this.#offer.view = null;
    this.#offer = undefined;
  }

  #deliver(targets) {
    const done = this.state === 'closed';
    for (const target of targets) this.reads.shift()?.resolve({ done, value: target.result });
  }

  /** Removes the targets that the queue can satisfy. */
  #takeFilled() {
    const filled = [];
    while (this.#targets.length > 0 && !this.queue.isEmpty && this.#targets[0].fillFrom(this.queue)) {
      filled.push(this.#targets.shift());
    }
    return filled;
  }

  // What the source wrote for a reader that has left goes to the next one.
  #salvage() {
    const { bytes, filled } = this.#targets.shift();
    if (filled > 0) this.queue.push(bytes.slice(0, filled));
  }

  #serveReads() {
    if (this.#hasByobReads) return this.#deliver(this.#takeFilled());
    while (this.reads.length > 0 && !this.queue.isEmpty) {
      this.#targets.shift();
      this.reads.shift().resolve({ done: false, value: this.queue.shift() });
    }
  }

  #failPartialRead(problem) {
    const error = invalidState(problem);
    this.error(error);
    return error;
  }

  enqueue(chunk) {
    const [first] = this.#targets;
    if (first?.bytes.buffer.detached) throw invalidState('Destination ArrayBuffer is detached');
    const bytes = takeOver(chunk);
    if (first) {
      this.#withdrawOffer();
      first.bytes = takeOver(first.bytes);
      if (first.reader === 'released') this.#salvage();
    }
    if (!first && this.reads.length > 0) {
      this.reads.shift().resolve({ done: false, value: bytes });
    } else {
      this.queue.push(bytes);
      this.#serveReads();
    }
    this.fill();
  }

  respond(written) {
    const { bytes, filled } = this.#targets[0];
    if (this.state === 'closed') {
      if (written !== 0) throw invalidArgValue('bytesWritten', written);
    } else {
      if (!(written > 0)) throw invalidArgValue('bytesWritten', written);
      if (filled + written > bytes.length) throw outOfBounds('bytesWritten', written);
    }
    this.#accept(bytes.buffer, written);
  }

  respondWithNewView(view) {
    const { offset, length, filled, capacity } = this.#targets[0];
    const { buffer, byteOffset, byteLength } = view;
    if (this.state === 'closed' && byteLength > 0) throw invalidState('View is not zero-length');
    if (this.state !== 'closed' && byteLength === 0) throw invalidState('View is zero-length');
    if (byteOffset !== offset + filled || buffer.byteLength !== capacity || filled + byteLength > length) {
      throw outOfBounds('view', view);
    }
    this.#accept(buffer, byteLength);
  }

  #accept(buffer, written) {
    const [target] = this.#targets;
    target.bytes = new Uint8Array(buffer.transfer(), target.offset, target.length);
    target.filled += written;
    this.#withdrawOffer();
    if (this.state === 'closed') {
      this.#deliver(this.#targets.splice(0).filter(({ reader }) => reader === 'byob'));
    } else if (target.reader === 'released') {
      this.#salvage();
      this.#serveReads();
    } else if (target.filled >= target.minimum) {
      this.#targets.shift();
      const excess = target.filled % target.elementSize;
      target.filled -= excess;
      if (excess > 0) this.queue.push(target.bytes.slice(target.filled, target.filled + excess));
      this.#deliver([target, ...this.#takeFilled()]);
    }
    this.fill();
  }

  close() {
    const [first] = this.#targets;
    if (this.isOpen && this.queue.isEmpty && first && first.filled % first.elementSize !== 0)
      throw this.#failPartialRead('Partial read');
    super.close();
  }

  // BYOB reads go on waiting, until the source responds and so gives their buffers back.
  endReads() {
    if (!this.#hasByobReads) super.endReads();
  }

  #dropTargets() {
    this.#withdrawOffer();
    this.#targets = [];
  }

  error(reason) {
    if (this.state === 'readable') this.#dropTargets();
    super.error(reason);
  }

  cancel(reason) {
    if (this.state === 'readable') this.#dropTargets();
    return super.cancel(reason);
  }

  read() {
    if (this.#chunkSize && this.state === 'readable' && this.queue.isEmpty) {
      try {
        this.#targets.push(new Target('default', new Uint8Array(this.#chunkSize), 1));
      } catch (error) {
        return Promise.reject(error);
      }
    }
    return super.read();
  }

  /** @type {(view: ArrayBufferView, min: number) => Promise<ReadableStreamReadResult<ArrayBufferView>>} */
  readInto(view, min) {
    this.disturbed = true;
    if (this.state === 'errored') return Promise.reject(this.failure);
    const target = new Target('byob', view, min);
    if (this.#targets.length === 0 || (this.state === 'closed' && !this.#hasByobReads)) {
      if (this.state === 'closed') return Promise.resolve({ done: true, value: target.result });
      if (target.fillFrom(this.queue)) {
        this.afterRead();
        return Promise.resolve({ done: false, value: target.result });
      }
      if (!this.isOpen) return Promise.reject(this.#failPartialRead('ReadableStream closed'));
    }
    const read = new Deferred();
    this.reads.push(read);
    if (this.#targets.push(target) === 1) this.fill();
    return read.promise;
  }

  release() {
    // The source may be writing to the first target.
    this.#targets.splice(1);
    if (this.#targets.length > 0) this.#targets[0].reader = 'released';
    super.release();
  }
}

class ReadableStreamBYOBRequest {
  #source;
  #offer;

  constructor(key, source, offer) {
    checkInternal(key);
    this.#source = source;
    this.#offer = offer;
  }

  get view() {
    return this.#offer.view;
  }

  #checkValid() {
    if (!this.#offer.view) throw invalidState('This BYOB request has been invalidated');
  }

  respond(bytesWritten) {
    this.#checkValid();
    if (this.#offer.view.buffer.detached) throw invalidState('Viewed ArrayBuffer is detached');
    this.#source.respond(Math.trunc(bytesWritten));
  }

  respondWithNewView(view) {
    this.#checkValid();
    if (checkView(view, 'view').buffer.detached) throw invalidState('Viewed ArrayBuffer is detached');
    this.#source.respondWithNewView(view);
  }
}

class ReadableByteStreamController {
  #source;

  constructor(key, source) {
    checkInternal(key);
    this.#source = source;
  }

  get byobRequest() {
    return this.#source.byobRequest;
  }

  get desiredSize() {
    return this.#source.desiredSize;
  }

  #checkOpen() {
    if (this.#source.closing) throw invalidState('Controller is already closed');
    if (!this.#source.isOpen) throw invalidState('ReadableStream is already closed');
  }

  close() {
    this.#checkOpen();
    this.#source.close();
  }

  enqueue(chunk) {
    if (!ArrayBuffer.isView(chunk)) throw invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], chunk);
    if (checkView(chunk, 'chunk').buffer.detached || chunk.byteLength === 0) {
      throw invalidState('chunk ArrayBuffer is zero-length or detached');
    }
    this.#checkOpen();
    this.#source.enqueue(chunk);
  }

  error(reason) {
    this.#source.error(reason);
  }
}

exposeChecked(ReadableStreamBYOBRequest, ['view']);
exposeChecked(ReadableByteStreamController, []);

module.exports = { ByteSource, ReadableByteStreamController, ReadableStreamBYOBRequest };
