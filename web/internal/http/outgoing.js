'use strict';

// A subclass supplies three methods:
//   _implicitHeader()       fixes the head, by setting _header to its text. Packages call and wrap this.
//   [openBody]()            sends the head, and returns the Sink of the body
//   [sendWhole](body, done) sends the head with all of the body: a Uint8Array, UTF-8 text or null
// When end comes before the head is fixed, _contentLength has the body's length by then.

const { Buffer } = require('node:buffer');
const { Stream, getDefaultHighWaterMark } = require('node:stream');
const { coded, invalidArgType, invalidArgValue } = require('node:internal/errors');
const { checkString } = require('node:internal/errors/check');
const { validateHeaderName, validateHeaderValue } = require('node:internal/http');
const { extend, inherit } = require('node:internal/stream/base');

const openBody = Symbol('openBody');
const sendWhole = Symbol('sendWhole');
/** Maps a name in lower case to the name as given and the value. */
const fields = Symbol('fields');
const state = Symbol('state');

/** @type {(verb: string) => Error} */
const headersSent = (verb) => coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
const afterEnd = () => coded(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');
const afterDestroy = (method) => coded(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`);

/**
 * @constructor
 * @param {{ highWaterMark?: number, rejectNonStandardBodyWrites?: boolean }} [options]
 */
function OutgoingMessage(options) {
  Stream.call(this);
  this.writable = true;
  this.destroyed = false;
  this.finished = false;
  this.chunkedEncoding = false;
  this.shouldKeepAlive = true;
  this.sendDate = false;
  this.strictContentLength = false;
  this.socket = null;
  this._header = null;
  this._headerSent = false;
  this._hasBody = true;
  this._contentLength = null;
  this[fields] = Object.create(null);
  this[state] = { options, sink: null, held: null, trailers: null, corks: 0, pending: 0, written: 0 };
}

inherit(OutgoingMessage, Stream);

/** Returns bytes, or text if that is UTF-8. */
function checkChunk(chunk, encoding) {
  if (typeof chunk === 'string') return !encoding || encoding === 'utf8' ? chunk : Buffer.from(chunk, encoding);
  if (chunk === null) throw coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  if (!ArrayBuffer.isView(chunk) || chunk[Symbol.toStringTag] !== 'Uint8Array')
    throw invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
  return chunk;
}

const bytesOf = (chunk) => (typeof chunk === 'string' ? Buffer.from(chunk) : chunk);

function count(message, length, isLast) {
  const written = message[state].written + length;
  if (message.strictContentLength && message._hasBody && !message.hasHeader('transfer-encoding')) {
    const declared = Number(message.getHeader('content-length') ?? message._contentLength ?? Number.NaN);
    if (written > declared || (isLast && written < declared)) {
      const text = `Response body's content-length of ${written} byte(s) does not match the content-length of ${declared} byte(s) set in header`;
      throw coded(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
    }
  }
  message[state].written = written;
}

function takesBody(message) {
  if (!message._hasBody && message[state].options?.rejectNonStandardBodyWrites)
    throw coded(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', 'Adding content for this request method or response status is not allowed.');
  return message._hasBody;
}

function sinkOf(message) {
  message._headerSent = true;
  message[state].sink ??= message[openBody]();
  return message[state].sink;
}

function transmit(message, bytes, callback) {
  const own = message[state];
  const { length } = bytes;
  sinkOf(message).write(bytes, (error) => {
    own.pending -= length;
    if (!error) message.socket?._touch?.(0, length);
    callback?.(error);
    if (error || !own.needsDrain || own.pending > 0 || message.finished || message.destroyed) return;
    own.needsDrain = false;
    message.emit('drain');
  });
}

function release(message) {
  const { held } = message[state];
  message[state].held = null;
  if (held && !message.destroyed) for (const [bytes, callback] of held) transmit(message, bytes, callback);
}

function refuse(message, error, callback) {
  process.nextTick(() => {
    callback?.(error);
    if (!message.destroyed && !message.closed) message.emit('error', error);
  });
}

extend(OutgoingMessage, {
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[fields] ??= Object.create(null);
    this[fields][name.toLowerCase()] = [name, value];
    return this;
  },
  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (typeof headers?.keys !== 'function' || typeof headers.get !== 'function')
      throw invalidArgType('headers', ['Headers', 'Map'], headers);
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this[fields]?.[name.toLowerCase()];
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  },
  getHeader(name) {
    const key = checkString(name, 'name').toLowerCase();
    return this[fields]?.[key]?.[1];
  },
  hasHeader(name) {
    const key = checkString(name, 'name').toLowerCase();
    return this[fields]?.[key] !== undefined;
  },
  getHeaders() {
    const headers = Object.create(null);
    for (const key in this[fields]) headers[key] = this[fields][key][1];
    return headers;
  },
  getHeaderNames() {
    return Object.keys(this[fields] ?? {});
  },
  getRawHeaderNames() {
    return Object.values(this[fields] ?? {}).map(([name]) => name);
  },
  removeHeader(name) {
    const key = checkString(name, 'name').toLowerCase();
    if (this._header) throw headersSent('remove');
    if (key === 'date') this.sendDate = false;
    else if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    delete this[fields]?.[key];
  },
  addTrailers(headers) {
    const trailers = [];
    for (const [name, value] of Array.isArray(headers) ? headers : Object.entries(headers)) {
      validateHeaderName(name, 'Trailer name');
      validateHeaderValue(name, value);
      for (const each of [value].flat()) trailers.push(name, `${each}`);
    }
    this[state].trailers = trailers;
  },
  _implicitHeader() {
    throw coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  },
  flushHeaders() {
    if (!this._header) this._implicitHeader();
    if (!this._headerSent && !this.destroyed) sinkOf(this);
  },
  write(chunk, encoding, last) {
    const callback = [encoding, last].find((given) => typeof given === 'function');
    const bytes = bytesOf(checkChunk(chunk, encoding === callback ? undefined : encoding));
    if (this.finished || this.destroyed) {
      refuse(this, this.finished ? afterEnd() : afterDestroy('write'), callback);
      return false;
    }
    count(this, bytes.length, false);
    if (!this._header) this._implicitHeader();
    if (!takesBody(this)) {
      if (callback) process.nextTick(callback);
      return true;
    }
    const own = this[state];
    own.pending += bytes.length;
    if (own.corks > 0) {
      own.held ??= [];
      own.held.push([bytes, callback]);
    } else transmit(this, bytes, callback);
    if (own.pending < this.writableHighWaterMark) return true;
    own.needsDrain = true;
    return false;
  },
  end(first, second, third) {
    const callback = typeof first === 'function' ? first : typeof second === 'function' ? second : third;
    const own = this[state];
    let body = first && first !== callback ? checkChunk(first, second === callback ? undefined : second) : null;
    if (this.finished) {
      if (body) refuse(this, afterEnd(), callback);
      else if (typeof callback !== 'function') return this;
      else if (!own.flushed) this.once('finish', callback);
      else callback(coded(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
      return this;
    }
    if (body && this.destroyed) refuse(this, afterDestroy('write'));
    const length = typeof body === 'string' ? Buffer.byteLength(body) : (body?.length ?? 0);
    if (!this._header) this._contentLength = length;
    count(this, length, true);
    if (!this._header) this._implicitHeader();
    if (body && !takesBody(this)) body = null;
    if (typeof callback === 'function') this.prependOnceListener('finish', callback);
    own.corks = 0;
    release(this);
    this.finished = true;
    if (this.destroyed) return this;
    own.pending += length;
    const done = (error) => {
      own.pending -= length;
      if (error) return;
      own.flushed = true;
      this.socket?._touch?.(0, length);
      this.emit('finish');
    };
    if (own.sink || own.trailers) sinkOf(this).end(body && bytesOf(body), own.trailers ?? [], done);
    else {
      this._headerSent = true;
      this[sendWhole](body, done);
    }
    this.emit('prefinish');
    return this;
  },
  cork() {
    this[state].corks++;
  },
  uncork() {
    if (this[state].corks > 0 && --this[state].corks === 0) release(this);
  },
  destroy(error) {
    if (this.destroyed) return this;
    markDestroyed(this, error);
    if (this.socket) this.socket.destroy(error);
    else this.once('socket', (socket) => socket.destroy(error));
    return this;
  },
  setTimeout(milliseconds, listener) {
    if (listener) this.on('timeout', listener);
    if (this.socket) this.socket.setTimeout(milliseconds);
    else this.once('socket', (socket) => socket.setTimeout(milliseconds));
    return this;
  },
  pipe() {
    this.emit('error', coded(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },
  [Stream.captureRejectionSymbol](error) {
    this.destroy(error);
  },
  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },
  get headersSent() {
    return Boolean(this._header);
  },
  get closed() {
    return this[state]?.closed ?? false;
  },
  get errored() {
    return this[state]?.errored ?? null;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return this[state]?.flushed ?? false;
  },
  get writableCorked() {
    return this[state]?.corks ?? 0;
  },
  get writableLength() {
    return this[state]?.pending ?? 0;
  },
  get writableHighWaterMark() {
    return this[state]?.options?.highWaterMark ?? getDefaultHighWaterMark(false);
  },
  get writableNeedDrain() {
    return !this.destroyed && !this.finished && Boolean(this[state]?.needsDrain);
  },
  get writableObjectMode() {
    return false;
  },
});

/** @type {(message: OutgoingMessage, error?: unknown) => void} */
function markDestroyed(message, error) {
  message.destroyed = true;
  message[state].errored ??= error;
}

/**
 * Emits 'close', once.
 * @type {(message: OutgoingMessage) => void}
 */
function close(message) {
  if (message[state].closed) return;
  message.destroyed = message[state].closed = true;
  message.emit('close');
}

/**
 * Returns the headers that were set, with a line for each value of a list. Cookies, and those named in unique, share one.
 * @type {(message: OutgoingMessage, unique?: string[]) => RawHeaders}
 */
function rawHeadersOf(message, unique) {
  const raw = [];
  const all = message[fields];
  for (const key in all) {
    const name = all[key][0];
    const value = all[key][1];
    if (!Array.isArray(value)) raw.push(name, `${value}`);
    else if (key === 'cookie' || unique?.some((each) => each.toLowerCase() === key)) raw.push(name, value.join('; '));
    else for (const each of value) raw.push(name, `${each}`);
  }
  return raw;
}

/**
 * Sets headers given as an object, as names and values in turn, or as pairs. A list may repeat a name.
 * @type {(message: OutgoingMessage, headers: object | unknown[]) => void}
 */
function setAll(message, headers) {
  if (!Array.isArray(headers)) {
    for (const name of Object.keys(headers)) message.setHeader(name, headers[name]);
    return;
  }
  const list = Array.isArray(headers[0]) ? headers.flat() : headers;
  if (list.length % 2 !== 0) throw invalidArgValue('headers', headers);
  for (let i = 0; i < list.length; i += 2) message.removeHeader(list[i]);
  for (let i = 0; i < list.length; i += 2) message.appendHeader(list[i], list[i + 1]);
}

/**
 * Returns the text for _header.
 * @type {(firstLine: string, headers: RawHeaders) => string}
 */
function headText(firstLine, headers) {
  let text = `${firstLine}\r\n`;
  for (let i = 0; i < headers.length; i += 2) text += `${headers[i]}: ${headers[i + 1]}\r\n`;
  return `${text}\r\n`;
}

module.exports = { OutgoingMessage, close, headText, headersSent, markDestroyed, openBody, rawHeadersOf, sendWhole, setAll };
