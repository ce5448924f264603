'use strict';

const { isArrayBuffer, isBytes } = require('node:internal/buffer/bytes');
const { bodyLimit } = require('./native');

const streams = () => require('node:internal/stream/web');
const isDisturbed = (stream) => require('node:internal/stream/status').isDisturbed(stream);
const ignore = () => {};

/** @type {(text: string) => Uint8Array} */
const encode = (text) => new Uint8Array(require('node:internal/buffer/native').encode(text, 'utf8'));

/**
 * Content's bytes, in memory of their own.
 * @type {(content: string | Uint8Array | Blob) => Uint8Array | Promise<Uint8Array>}
 */
function bytesOf(content) {
  if (typeof content === 'string') return encode(content);
  return isBytes(content) ? content.slice() : content.bytes();
}

/** A byte stream of what `next` resolves to, until that is null. */
function byteStream(next, cancel) {
  const pull = async (controller) => {
    let chunk = await next();
    while (chunk?.length === 0) chunk = await next();
    if (chunk !== null) return controller.enqueue(chunk);
    controller.close();
    controller.byobRequest?.respond(0);
  };
  return new (streams().ReadableStream)({ type: 'bytes', pull, cancel });
}

function streamOfContent(content) {
  const rest = [content];
  return byteStream(() => (rest.length ? bytesOf(rest.pop()) : null));
}

function streamOfIterable(iterable) {
  const { Buffer } = require('node:buffer');
  const iterator = iterable[Symbol.asyncIterator]();
  const next = async () => {
    const { done, value } = await iterator.next();
    return done ? null : new Uint8Array(isBytes(value) ? value : Buffer.from(value));
  };
  return byteStream(next, () => iterator.return?.());
}

function checkChunk(chunk) {
  if (!isBytes(chunk)) throw new TypeError('Received non-Uint8Array chunk');
  return chunk;
}

/** @type {WeakMap<ReadableStream, import('./forward').Arrival>} */
const arrivals = new WeakMap();

/** The body of a Request or Response. It becomes a stream only if a script asks for one. */
class Body {
  /**
   * @param {string | Uint8Array | Blob | undefined} content all of it, which is never changed and so can be sent again
   * @param {string} [type] the Content-Type that it implies
   * @param {import('./feed').Feed} [feed]
   * @param {ReadableStream} [stream]
   */
  constructor(content, type, feed, stream) {
    this.content = content;
    this.type = type;
    this.feed = feed;
    this.stream = stream;
    this.taken = false;
  }

  /**
   * Notes that these are the bytes of a fetched response.
   * @param {import('./forward').Arrival | undefined} arrival
   */
  from(arrival) {
    this.arrival = arrival;
    return this;
  }

  get isUsed() {
    return this.taken || (this.stream !== undefined && isDisturbed(this.stream));
  }

  get isUnusable() {
    return this.taken || (this.stream !== undefined && (this.stream.locked || isDisturbed(this.stream)));
  }

  toStream() {
    if (this.stream === undefined && this.taken) {
      this.stream = streamOfContent('');
      this.stream.getReader().read();
    } else {
      this.stream ??= this.feed?.toStream() ?? streamOfContent(this.content);
    }
    if (this.arrival !== undefined) arrivals.set(this.stream, this.arrival);
    return this.stream;
  }

  /** Uses the body up, and returns its content or else a reader. */
  take() {
    this.taken = true;
    if (this.stream === undefined) return this.content ?? this.feed;
    const reader = this.stream.getReader();
    if (this.content === undefined) return reader;
    reader.cancel();
    return this.content;
  }

  /** Uses the body up, and returns another that has what it had. */
  move() {
    if (this.content !== undefined) return new Body(this.take(), this.type);
    this.taken = true;
    const moved = new Body(undefined, this.type, this.feed, this.stream?.pipeThrough(new (streams().TransformStream)()));
    this.feed = undefined;
    return moved;
  }

  clone() {
    if (this.content !== undefined) return new Body(this.content, this.type).from(this.arrival);
    const [kept, given] = this.toStream().tee();
    this.stream = kept;
    return new Body(undefined, this.type, undefined, given).from(this.arrival);
  }
}

function extractObject(object) {
  if (ArrayBuffer.isView(object)) return new Body(new Uint8Array(object.buffer, object.byteOffset, object.byteLength).slice());
  if (isArrayBuffer(object)) return new Body(new Uint8Array(object).slice());
  // Going by the tag loads no class, and also suits the look-alikes that packages bring.
  switch (object[Symbol.toStringTag]) {
    case 'URLSearchParams':
      return new Body(`${object}`, 'application/x-www-form-urlencoded;charset=UTF-8');
    case 'FormData': {
      const { content, type } = require('./forms').encodeForm(object);
      return new Body(content, type);
    }
    case 'Blob':
    case 'File':
      if (object instanceof require('node:internal/buffer/blob').Blob) return new Body(object, object.type || undefined);
      return new Body(undefined, object.type || undefined, undefined, streamOfIterable(object.stream()));
  }
  if (typeof object[Symbol.asyncIterator] !== 'function') return extract(`${object}`);
  if (object.locked || isDisturbed(object)) throw new TypeError('Response body object should not be disturbed or locked');
  const stream = object instanceof streams().ReadableStream ? object : streamOfIterable(object);
  return new Body(undefined, undefined, undefined, stream).from(arrivals.get(object));
}

/** @type {(init: BodyInit) => Body} */
function extract(init) {
  return typeof init === 'object' ? extractObject(init) : new Body(`${init}`, 'text/plain;charset=UTF-8');
}

/**
 * Reads to the end, within the limit on buffered bodies.
 * @type {(reader: ReadableStreamDefaultReader) => Promise<Uint8Array>}
 */
async function gather(reader) {
  const limit = bodyLimit();
  const chunks = [];
  let size = 0;
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    size += checkChunk(step.value).length;
    chunks.push(step.value);
    if (size > limit) {
      const message = `The body is larger than the ${limit} bytes that web.Limits.BufferedBody allows. Read it as a stream.`;
      const error = require('node:internal/errors').coded(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
      reader.cancel(error).catch(ignore);
      throw error;
    }
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/**
 * Copies to a sink, a chunk at a time. It rejects if the reader fails, and resolves if the sink does, which its owner hears of anyway.
 * As in Node, a chunk that is sent may be text or any view, unlike one that is gathered.
 * @param {ReadableStreamDefaultReader} reader
 * @param {import('../wire/types').Sink} sink
 * @param {number} [stated] the Content-Length that the chunks must add up to
 * @returns {Promise<void>}
 */
async function pump(reader, sink, stated) {
  let size = 0;
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    const { value } = step;
    const chunk = typeof value === 'string' ? encode(value) : ArrayBuffer.isView(value) ? value : checkChunk(value);
    if (chunk.byteLength === 0) continue;
    size += chunk.byteLength;
    if (size > stated) throw require('./causes').wrongLength();
    const error = await new Promise((resolve) => sink.write(chunk, resolve));
    if (error) return reader.cancel(error).catch(ignore);
  }
  if (size < stated) throw require('./causes').wrongLength();
  sink.end(null, [], ignore);
}

module.exports = { Body, bytesOf, encode, extract, gather, ignore, pump };
