'use strict';

const EventEmitter = require('node:events');
const { setImmediate } = require('node:timers');
const { coded, invalidArgType, invalidArgValue, outOfRange, show } = require('node:internal/errors');
const { checkBoolean, checkInteger, checkObject, checkSignal } = require('node:internal/errors/check');
const { extend, inherit } = require('node:internal/stream/base');
const { accept } = require('./connection');
const { dispatch } = require('./dispatch');

const state = Symbol('state');

const defaults = {
  requestTimeout: 300_000,
  keepAliveTimeout: 5_000,
  keepAliveTimeoutBuffer: 1_000,
  connectionsCheckingInterval: 30_000,
};

/**
 * @constructor
 * @param {object} [given] the options
 * @param {(req: object, res: object) => void} [listener]
 */
function Server(given, listener) {
  if (!(this instanceof Server)) return new Server(given, listener);
  const options = typeof given === 'function' || given === undefined || given === null ? {} : given;
  checkObject(options, 'options');
  EventEmitter.call(this);
  const read = (name, otherwise) => (options[name] === undefined ? otherwise : checkInteger(options[name], name, 0));
  for (const name in defaults) this[name] = read(name, defaults[name]);
  this.headersTimeout = read('headersTimeout', Math.min(60_000, this.requestTimeout));
  if (this.requestTimeout > 0 && this.headersTimeout > this.requestTimeout)
    throw outOfRange('headersTimeout', '<= requestTimeout', this.headersTimeout);
  this.maxHeaderSize = read('maxHeaderSize');
  for (const name of ['insecureHTTPParser', 'joinDuplicateHeaders', 'rejectNonStandardBodyWrites', 'requireHostHeader']) {
    if (options[name] !== undefined) checkBoolean(options[name], `options.${name}`);
  }
  this.timeout = 0;
  this.maxHeadersCount = null;
  this.maxRequestsPerSocket = 0;
  this[state] = { options: { ...options }, listener: null, sockets: new Set(), closing: false, referenced: true };
  const onRequest = typeof given === 'function' ? given : listener;
  if (onRequest) this.on('request', onRequest);
}

inherit(Server, EventEmitter);

const unsupported = (what) => coded(Error, 'ERR_NOT_SUPPORTED', `Listening on ${what} is not supported. Give a port.`);

function checkPort(port) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (!isNumeric || !Number.isInteger(+port) || port < 0 || port > 0xffff) {
    const text = `options.port should be >= 0 and < 65536. Received type ${typeof port} (${show(port)}).`;
    throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', text);
  }
  return +port;
}

/** Returns the options that the arguments of listen stand for. */
function listenOptions([first, second]) {
  const host = typeof second === 'string' ? second : undefined;
  if (first === undefined || first === null || typeof first === 'function') return { port: 0, host };
  let options = first;
  if (typeof first === 'string' && !(Number(first) >= 0)) options = { path: first };
  else if (typeof first !== 'object') options = { port: first, host };
  if (options.fd !== undefined || options.handle || options._handle) throw unsupported('a handle or a file descriptor');
  if (options.path && (options.port ?? null) === null) throw unsupported('a Unix socket or a pipe');
  if (!('port' in options)) throw invalidArgValue('options', options, 'must have the property "port" or "path"');
  if (!['number', 'string'].includes(typeof (options.port ?? 0))) throw invalidArgValue('options', options);
  if (options.host && typeof options.host !== 'string') throw invalidArgType('options.host', 'string', options.host);
  return { ...options, port: checkPort(options.port ?? 0) };
}

function closeIfDrained(server) {
  const own = server[state];
  if (!own.closing || own.listener || own.sockets.size > 0) return;
  own.closing = false;
  process.nextTick(() => server.emit('close'));
}

function serve(server, listener) {
  const { sockets, options } = server[state];
  const settings = {
    headersTimeout: server.headersTimeout,
    requestTimeout: server.requestTimeout,
    idleTimeout: server.keepAliveTimeout && server.keepAliveTimeout + server.keepAliveTimeoutBuffer,
    maxHeaderSize: server.maxHeaderSize || 16_384,
  };
  function onConnection(connection, isOverLimit) {
    if (isOverLimit || sockets.size >= (server.maxConnections ?? Number.POSITIVE_INFINITY)) {
      connection.drop();
      server.emit('drop', connection.addresses());
      return undefined;
    }
    return accept(server, options, connection, sockets, () => closeIfDrained(server));
  }
  listener.serve(settings, onConnection, (error) => server.close().emit('error', error));
}

extend(Server, {
  get listening() {
    return Boolean(this[state]?.listener);
  },
  listen(...given) {
    const own = this[state];
    if (own.listener)
      throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    const { port, host, ipv6Only, signal } = listenOptions(given);
    if (signal !== undefined) checkSignal(signal, 'options.signal');
    if (typeof given.at(-1) === 'function') this.once('listening', given.at(-1));
    const listener = require('../server/native').listen(host || '', port, Boolean(ipv6Only), this._credentials);
    if (listener.error) {
      process.nextTick(() => this.emit('error', listener.error));
      return this;
    }
    own.listener = listener;
    listener.reference(own.referenced);
    process.nextTick(() => {
      if (own.listener !== listener) return;
      // Scripts set the timeouts after listen returns, and in its callback.
      setImmediate(() => own.listener === listener && serve(this, listener));
      this.emit('listening');
    });
    if (signal?.aborted) this.close();
    else signal?.addEventListener('abort', () => own.listener === listener && this.close(), { once: true });
    return this;
  },
  address() {
    if (!this.listening) return null;
    const { localAddress: address, localPort: port } = this[state].listener.addresses;
    return { address, family: address?.includes(':') ? 'IPv6' : 'IPv4', port };
  },
  close(callback) {
    const own = this[state];
    if (typeof callback === 'function') {
      const notRunning = () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', own.listener ? callback : notRunning);
    }
    own.listener?.close();
    own.listener = null;
    own.closing = true;
    this.closeIdleConnections();
    closeIfDrained(this);
    return this;
  },
  closeAllConnections() {
    for (const socket of this[state].sockets) socket.destroy();
  },
  closeIdleConnections() {
    for (const socket of this[state].sockets) if (!socket._httpMessage) socket.destroy();
  },
  getConnections(callback) {
    process.nextTick(callback, null, this[state].sockets.size);
    return this;
  },
  setTimeout(milliseconds, listener) {
    this.timeout = milliseconds;
    if (listener) this.on('timeout', listener);
    return this;
  },
  ref() {
    this[state].referenced = true;
    this[state].listener?.reference(true);
    return this;
  },
  unref() {
    this[state].referenced = false;
    this[state].listener?.reference(false);
    return this;
  },
  async [Symbol.asyncDispose]() {
    await new Promise((resolve, reject) => this.close((error) => (error ? reject(error) : resolve())));
  },
  [EventEmitter.captureRejectionSymbol](error, event, _req, res) {
    if (event !== 'request') return void this.emit('error', error);
    if (res.headersSent) return void res.destroy();
    for (const name of res.getHeaderNames()) res.removeHeader(name);
    res.statusCode = 500;
    res.end('Internal Server Error');
  },
});

/** @type {(options?: object, listener?: Function) => Server} */
function createServer(options, listener) {
  return new Server(options, listener);
}

module.exports = { Server, createServer, dispatch };
