'use strict';

// ClientRequest: its options and its head. call.js takes it from the moment that it has a socket.

const { Buffer } = require('node:buffer');
const { AbortError, coded, invalidArgType } = require('node:internal/errors');
const { checkBoolean, checkInteger, checkSignal, checkString } = require('node:internal/errors/check');
const { validateHeaderName } = require('node:internal/http');
const { extend, inherit } = require('node:internal/stream/base');
const { Call, authorityOf } = require('./call');
const { readArguments, refusalOf, unsupported } = require('./options');
const outgoing = require('./outgoing');
const { checkDuration } = require('./socket');

const { OutgoingMessage } = outgoing;
const call = Symbol('call');
const bodiless = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT']);

function wrongOption(name, expected, value) {
  const { message } = invalidArgType(`options.${name}`, 'object', value);
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message.replace('of type object', expected));
}

function agentOf({ agent, createConnection }, standard) {
  if (agent === false) return new standard.constructor();
  if (agent === undefined || agent === null) return typeof createConnection === 'function' ? undefined : standard;
  if (typeof agent.addRequest === 'function') return agent;
  throw wrongOption('agent', 'one of Agent-like Object, undefined, or false', agent);
}

function hostOf(options) {
  for (const name of ['hostname', 'host']) {
    const host = options[name] ?? '';
    if (typeof host !== 'string') throw wrongOption(name, 'of type string or one of undefined or null', host);
    if (host) return host;
  }
  return 'localhost';
}

function checkPort(port) {
  if (typeof port !== 'number' && typeof port !== 'string') throw invalidArgType('options.port', ['number', 'string'], port);
  if (Number.isInteger(+port) && port >= 0 && port < 65536) return port;
  const received = typeof port === 'string' ? `'${port}'` : port;
  throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', `Port should be >= 0 and < 65536. Received type ${typeof port} (${received}).`);
}

function checkPath(path) {
  if (/[^\x21-\xff]/.test(path)) throw coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
  return path;
}

function setFirstHeaders(request, { headers, host, port, auth, setHost, setDefaultHeaders = true }, defaultPort) {
  if (headers) outgoing.setAll(request, headers);
  if (!setDefaultHeaders) request._removedConnection = request._removedContLen = request._removedTE = true;
  if (Array.isArray(headers)) return;
  if ((setHost ?? setDefaultHeaders) && !request.getHeader('host'))
    request.setHeader('Host', authorityOf(host, +port === defaultPort ? undefined : port));
  if (auth && !request.getHeader('authorization'))
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
}

function watchSignal(request, signal) {
  const abort = () => request.destroy(new AbortError(signal));
  if (signal.aborted) return abort();
  signal.addEventListener('abort', abort, { once: true });
  request.once('close', () => signal.removeEventListener('abort', abort));
}

/**
 * @constructor
 * @param {string | URL | import('http').RequestOptions} url
 * @param {import('http').RequestOptions | Function} [more]
 * @param {(response: import('./incoming').IncomingMessage) => void} [listener]
 */
function ClientRequest(url, more, listener) {
  const { options, callback } = readArguments(url, more, listener);
  OutgoingMessage.call(this, { highWaterMark: options.highWaterMark });
  const standard = options._defaultAgent ?? require('node:http').globalAgent;
  const agent = agentOf(options, standard);
  this.agent = agent;
  this.path = checkPath(options.path || '/');
  this.protocol = options.protocol || standard.protocol;
  const expected = agent?.protocol || standard.protocol;
  if (this.protocol !== expected)
    throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${this.protocol}" not supported. Expected "${expected}"`);
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port = checkPort(options.port || defaultPort || 80);
  this.host = options.host = hostOf(options);
  if (options.timeout !== undefined) this.timeout = checkDuration(options.timeout, 'timeout');
  const method = checkString(options.method ?? '', 'options.method') || 'GET';
  validateHeaderName(method, 'Method');
  this.method = method.toUpperCase();
  if (options.maxHeaderSize !== undefined) checkInteger(options.maxHeaderSize, 'maxHeaderSize', 0);
  this.maxHeaderSize = options.maxHeaderSize;
  if (options.joinDuplicateHeaders !== undefined) checkBoolean(options.joinDuplicateHeaders, 'options.joinDuplicateHeaders');
  this.joinDuplicateHeaders = options.joinDuplicateHeaders;
  this.useChunkedEncodingByDefault = !bodiless.has(this.method);
  this.shouldKeepAlive = Boolean(agent?.keepAlive || Number.isFinite(agent?.maxSockets));
  this.res = null;
  this.aborted = false;
  this.upgradeOrConnect = false; // by which readable-stream tells a response from a server's request
  this.reusedSocket = false;
  this.maxHeadersCount = null;
  this[call] = new Call(this, options);
  if (callback) this.once('response', callback);
  setFirstHeaders(this, options, defaultPort);
  if (options.signal) watchSignal(this, checkSignal(options.signal, 'options.signal'));
  if (this.hasHeader('expect')) this.flushHeaders();

  // A socket that the agent reuses has not seen this request's options.
  const refusal = agent
    ? refusalOf({ ...options, ...agent.options }, this.protocol === 'https:')
    : unsupported('The option createConnection');
  if (refusal) this.onSocket(undefined, refusal);
  else agent.addRequest(this, options);
}

inherit(ClientRequest, OutgoingMessage);

extend(ClientRequest, {
  _implicitHeader() {
    if (this._header) throw outgoing.headersSent('render');
    const own = this[call];
    const headers = outgoing.rawHeadersOf(this, own.options.uniqueHeaders);
    if (this.hasHeader('connection')) this.shouldKeepAlive = !/\bclose\b/i.test(this.getHeader('connection'));
    else if (!this._removedConnection) headers.push('Connection', this.shouldKeepAlive ? 'keep-alive' : 'close');
    if (this.hasHeader('transfer-encoding')) this.chunkedEncoding = true;
    else if (!this.hasHeader('content-length') && (this.useChunkedEncodingByDefault || this._contentLength > 0)) {
      this.chunkedEncoding = this._contentLength === null || this.hasHeader('trailer') || Boolean(this._removedContLen);
      if (this.chunkedEncoding) headers.push('Transfer-Encoding', 'chunked');
      else headers.push('Content-Length', `${this._contentLength}`);
    }
    own.head = { method: this.method, target: checkPath(this.path), headers };
    this._header = outgoing.headText(`${this.method} ${this.path} HTTP/1.1`, headers);
  },
  [outgoing.openBody]() {
    return this[call].stream();
  },
  [outgoing.sendWhole](body, done) {
    const bytes = typeof body === 'string' ? Buffer.from(body) : body;
    const declared = this.getHeader('content-length');
    if (this.chunkedEncoding || (declared !== undefined && +declared !== (bytes?.length ?? 0)))
      this[call].stream().end(bytes, [], done);
    else this[call].whole(bytes, done);
  },
  onSocket(socket, error) {
    process.nextTick(() => this[call].attach(socket, error));
  },
  abort() {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },
  destroy(error) {
    if (this.destroyed) return this;
    outgoing.markDestroyed(this, error);
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },
  setTimeout(milliseconds, listener) {
    if (this.res?.readableEnded) return this;
    this[call].setTimeout(checkDuration(milliseconds, 'msecs'));
    if (listener) this.once('timeout', listener);
    return this;
  },
  clearTimeout(listener) {
    this.setTimeout(0, listener);
  },
  // The host's transport decides these.
  setNoDelay() {},
  setSocketKeepAlive() {},
});

module.exports = { ClientRequest };
