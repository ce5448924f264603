'use strict';

const { STATUS_CODES, validateHeaderName, validateHeaderValue } = require('node:internal/http');
const { coded, invalidArgValue } = require('node:internal/errors');
const { checkObject } = require('node:internal/errors/check');
const { extend, inherit } = require('node:internal/stream/base');
const { OutgoingMessage, close, headText, headersSent, openBody, rawHeadersOf, sendWhole, setAll } = require('./outgoing');

/** The Exchange that a response answers. One that a script made has none, and writes to the socket it is assigned. */
const exchange = Symbol('exchange');
const head = Symbol('head');
const settings = Symbol('settings');

/**
 * @constructor
 * @param {import('./incoming').IncomingMessage} req
 * @param {{ highWaterMark?: number, rejectNonStandardBodyWrites?: boolean, uniqueHeaders?: string[] }} [options]
 */
function ServerResponse(req, options) {
  OutgoingMessage.call(this, options);
  this.req = req;
  this.sendDate = true;
  this[settings] = options;
  if (req.method === 'HEAD') this._hasBody = false;
  if (req.httpVersionMajor < 1 || (req.httpVersionMajor === 1 && req.httpVersionMinor < 1)) {
    this.useChunkedEncodingByDefault = this.shouldKeepAlive = false;
  }
}

inherit(ServerResponse, OutgoingMessage);
Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined, useChunkedEncodingByDefault: true });

const peerOf = (response) => response[exchange] ?? require('./assigned').exchangeOver(response);

function addConnection(response, headers) {
  if (response._removedConnection || response.hasHeader('connection')) return;
  const keeps = response.shouldKeepAlive && !response.maxRequestsOnConnectionReached;
  headers.push('Connection', keeps ? 'keep-alive' : 'close');
  if (!keeps || !response._keepAliveTimeout || response.hasHeader('keep-alive')) return;
  const most = response._maxRequestsPerSocket > 0 ? `, max=${response._maxRequestsPerSocket}` : '';
  headers.push('Keep-Alive', `timeout=${Math.floor(response._keepAliveTimeout / 1000)}${most}`);
}

function addFraming(response, headers) {
  const coding = response.getHeader('transfer-encoding');
  const hasTrailers = response.hasHeader('trailer');
  if (coding !== undefined) response.chunkedEncoding = /\bchunked\b/i.test(coding);
  else if (response._hasBody && response.useChunkedEncodingByDefault && !response.hasHeader('content-length')) {
    if (response._contentLength !== null && !hasTrailers && !response._removedContLen)
      headers.push('Content-Length', `${response._contentLength}`);
    else {
      response.chunkedEncoding = !response._removedTE;
      headers.push('Transfer-Encoding', response._removedTE ? 'identity' : 'chunked');
    }
  }
  if (hasTrailers && !response.chunkedEncoding)
    throw coded(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
}

/** Returns the headers for Go, which adds the date unless it is empty. */
const outgoingHeaders = (response) =>
  response.sendDate || !response[exchange] || response.hasHeader('date')
    ? response[head].headers
    : [...response[head].headers, 'Date', ''];

function inform(response, status, headers, callback) {
  if (response._header) throw headersSent('write');
  peerOf(response).inform(status, headers);
  if (typeof callback === 'function') process.nextTick(callback);
}

function fieldsOf(headers) {
  const list = Array.isArray(headers) ? (Array.isArray(headers[0]) ? headers.flat() : headers) : Object.entries(headers).flat();
  for (let i = 0; i < list.length; i += 2) {
    validateHeaderName(list[i]);
    validateHeaderValue(list[i], list[i + 1]);
  }
  return list.map(String);
}

/** As in Node, names that differ only in case replace each other if setHeader has been used, and are all sent if not. */
function setGiven(response, headers) {
  if (Array.isArray(headers)) return setAll(response, headers);
  const replaces = response.getHeaderNames().length > 0;
  for (const name of Object.keys(headers)) {
    if (replaces || !response.hasHeader(name)) response.setHeader(name, headers[name]);
    else response.appendHeader(name, headers[name]);
  }
}

const linkFormat = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s]+(?:"[^;"\s]*")?)*$/;

function closeWithSocket() {
  if (this._httpMessage) close(this._httpMessage);
}

extend(ServerResponse, {
  writeHead(statusCode, reason, fields) {
    if (this._header) throw headersSent('write');
    const status = statusCode | 0;
    if (status < 100 || status > 999)
      throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${statusCode}`);
    if (typeof reason === 'string') this.statusMessage = reason;
    else this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
    this.statusCode = status;
    const given = typeof reason === 'string' ? fields : (fields ?? reason);
    if (given) setGiven(this, given);
    if (this.statusMessage !== STATUS_CODES[status] && /[^\t\x20-\x7e\x80-\xff]/.test(this.statusMessage))
      throw coded(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in statusMessage');
    if (status === 204 || status === 304 || status < 200) this._hasBody = false;
    const headers = rawHeadersOf(this, this[settings]?.uniqueHeaders);
    if (!this[exchange] && this.sendDate && !this.hasHeader('date')) headers.push('Date', new Date().toUTCString());
    addConnection(this, headers);
    addFraming(this, headers);
    if (status !== 200 || this.statusMessage !== 'OK') this[exchange]?.reword(this.statusMessage);
    this[head] = { status, headers };
    this._header = headText(`HTTP/1.1 ${status} ${this.statusMessage}`, headers);
    return this;
  },
  _implicitHeader() {
    this.writeHead(this.statusCode);
  },
  [openBody]() {
    return peerOf(this).begin(this[head].status, outgoingHeaders(this));
  },
  [sendWhole](body, done) {
    peerOf(this).send(this[head].status, outgoingHeaders(this), body, done);
  },
  writeContinue(callback) {
    if (!this._header) inform(this, 100, [], callback);
  },
  writeProcessing(callback) {
    inform(this, 102, [], callback);
  },
  writeInformation(status, headers, callback) {
    if (!Number.isInteger(status) || status < 100 || status > 199 || status === 101)
      throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
    inform(this, status, fieldsOf(headers ?? []), callback);
  },
  writeEarlyHints(hints, callback) {
    checkObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = [link ?? []].flat();
    if (links.some((each) => typeof each !== 'string' || !linkFormat.test(each)))
      throw invalidArgValue('hints', link, 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
    if (links.length > 0) inform(this, 103, fieldsOf({ Link: links.join(', '), ...others }), callback);
  },
  assignSocket(socket) {
    if (socket._httpMessage) throw coded(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    socket._httpMessage = this;
    socket.on('close', closeWithSocket);
    this.socket = socket;
    this.emit('socket', socket);
  },
  detachSocket(socket) {
    socket.removeListener('close', closeWithSocket);
    socket._httpMessage = this.socket = null;
  },
});

module.exports = { ServerResponse, exchange };
