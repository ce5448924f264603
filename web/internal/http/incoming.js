'use strict';

const { Buffer } = require('node:buffer');
const { Readable } = require('node:stream');
const { coded } = require('node:internal/errors');
const { extend, inherit } = require('node:internal/stream/base');

const source = Symbol('source');
const reading = Symbol('reading');
const views = Symbol('views');

// Of these, a repeat is dropped.
const singular = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
  last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

function joined(raw, joinAll) {
  const fields = {};
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    const value = raw[i + 1];
    const earlier = fields[name];
    if (name === 'set-cookie') fields[name] = earlier ? [...earlier, value] : [value];
    else if (typeof earlier !== 'string') fields[name] = value;
    else if (joinAll || !singular.has(name)) fields[name] = earlier + (name === 'cookie' ? '; ' : ', ') + value;
  }
  return fields;
}

function distinct(raw) {
  const fields = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    fields[name] ??= [];
    fields[name].push(raw[i + 1]);
  }
  return fields;
}

/**
 * The error for a peer that went too early.
 * @type {(message: string) => Error}
 */
const connectionReset = (message) => coded(Error, 'ECONNRESET', message);

/**
 * @constructor
 * @param {import('./socket').Socket} [socket]
 */
function IncomingMessage(socket) {
  Readable.call(this);
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.rawHeaders = [];
  this.rawTrailers = [];
  this.joinDuplicateHeaders = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
}

inherit(IncomingMessage, Readable);

for (const [name, raw, build] of [
  ['headers', 'rawHeaders', joined],
  ['headersDistinct', 'rawHeaders', distinct],
  ['trailers', 'rawTrailers', joined],
  ['trailersDistinct', 'rawTrailers', distinct],
]) {
  Object.defineProperty(IncomingMessage.prototype, name, {
    configurable: true,
    get() {
      this[views] ??= {};
      this[views][name] ??= build(this[raw] ?? [], this.joinDuplicateHeaders);
      return this[views][name];
    },
    set(value) {
      this[views] ??= {};
      this[views][name] = value;
    },
  });
}

function pull(message) {
  const body = message[source];
  if (!body || message[reading]) return;
  message[reading] = true;
  body.read((error, chunk) => {
    message[reading] = false;
    if (error) return breakOff(message, error);
    if (chunk === null) return complete(message, body.trailers());
    message.socket?._touch?.(chunk.length, 0);
    // Reading ahead, up to the high-water mark, frees the connection of a short body that nobody reads.
    if (message._dumped || message.push(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length))) pull(message);
  });
}

function breakOff(message, cause) {
  // The error is the message's alone.
  message.socket?.destroy();
  message.destroy(
    Object.defineProperty(connectionReset('aborted'), 'cause', { value: cause, writable: true, configurable: true }),
  );
}

function complete(message, trailers) {
  message[source] = null;
  message.complete = true;
  if (trailers.length > 0) {
    message.rawTrailers = trailers;
    message.trailers = message.trailersDistinct = undefined;
  }
  message.push(null);
}

extend(IncomingMessage, {
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  setTimeout(milliseconds, listener) {
    if (listener) this.on('timeout', listener);
    this.socket.setTimeout(milliseconds);
    return this;
  },
  _read() {
    this._consuming = true;
    pull(this);
  },
  _destroy(error, callback) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    this[source]?.cancel();
    this[source] = null;
    if (this.aborted && this.socket?.destroyed === false) this.socket.destroy(error);
    // As on Node, a peer that goes is no uncaught error.
    process.nextTick(callback, this.listenerCount('error') > 0 ? error : null);
  },
  /** Drops what is left of the body. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },
});

/**
 * Gives a message its head and its body, which is read from the first demand on, or after readAhead.
 * @param {IncomingMessage} message
 * @param {{ version: string, headers: RawHeaders, body: Source | null }} from an Exchange or an Incoming
 */
function receive(message, { version, headers, body }) {
  message.httpVersion = version;
  message.httpVersionMajor = Number(version[0]);
  message.httpVersionMinor = Number(version[2] ?? 0);
  message.rawHeaders = headers;
  message.upgrade = false;
  if (body) message[source] = body;
  else complete(message, []);
}

module.exports = { IncomingMessage, connectionReset, readAhead: pull, receive };
