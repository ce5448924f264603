'use strict';

// Carries one ClientRequest over the host's transport, and emits its events in Node's order.

const { AsyncResource } = require('node:async_hooks');
const { setImmediate } = require('node:timers');
const { coded } = require('node:internal/errors');
const { STATUS_CODES } = require('node:internal/http');
const { send } = require('../client/native');
const { IncomingMessage, connectionReset, readAhead, receive } = require('./incoming');
const { refusalOf, unsupported } = require('./options');
const { close, markDestroyed } = require('./outgoing');
const { Socket, relink } = require('./socket');

const origin = Symbol('origin');

/** @type {(host: string, port?: number | string) => string} */
function authorityOf(host, port) {
  const name = host.indexOf(':') !== host.lastIndexOf(':') && host[0] !== '[' ? `[${host}]` : host;
  return port === undefined ? name : `${name}:${port}`;
}

/**
 * What an Agent's createConnection returns.
 * @type {(options: object, secure: boolean) => Socket}
 */
function openSocket(options, secure) {
  const refusal = refusalOf(options, secure);
  if (refusal) throw refusal;
  const host = options.host || 'localhost';
  // In a URL, such a name would lead to another host or port.
  if (/[\s/\\?#@]|^[^:]*:[^:]*$/.test(host))
    throw Object.assign(coded(Error, 'ENOTFOUND', `getaddrinfo ENOTFOUND ${host}`), { syscall: 'getaddrinfo', hostname: host });
  const socket = new Socket({ secure });
  socket[origin] = `${secure ? 'https' : 'http'}://${authorityOf(host, +options.port)}`;
  socket.connecting = true;
  return socket;
}

class Call {
  /** @type {{ method: string, target: string, headers: RawHeaders } | undefined} */
  head;
  /** @type {Uint8Array | 'stream' | null | undefined} undefined until the head may go */
  body;

  /**
   * @param {import('./client').ClientRequest} request
   * @param {import('http').RequestOptions} options
   */
  constructor(request, options) {
    this.request = request;
    this.options = options;
    // A queued request gets its socket in the async context of the one before it.
    this.scope = new AsyncResource('HTTPCLIENTREQUEST');
    this.waiting = [];
  }

  /** @returns {Sink} one that keeps what it is given until there is a socket */
  stream() {
    this.body = 'stream';
    this.start();
    const forward = (step) => (this.sent ? step(this.sent.body) : this.waiting.push(step));
    return {
      write: (chunk, done) => forward((sink) => sink.write(chunk, this.afterConnecting(done))),
      end: (chunk, trailers, done) => forward((sink) => sink.end(chunk, trailers, this.afterConnecting(done))),
    };
  }

  afterConnecting(done) {
    return (error) => {
      if (!error) this.connected();
      done(error);
      if (error) this.isBroken = true;
      this.settle();
    };
  }

  whole(body, done) {
    this.body = body;
    this.onSent = done;
    this.start();
  }

  setTimeout(milliseconds) {
    const { socket } = this.request;
    this.reportsTimeout = true;
    if (socket && !socket.connecting && !this.isOver) socket.setTimeout(milliseconds);
    else this.timeoutOnConnect = milliseconds;
  }

  attach(socket, error) {
    this.scope.runInAsyncScope(() => {
      const { request } = this;
      if (!error && !socket[origin]) {
        socket.destroy?.();
        return this.fail(unsupported('An Agent that makes its own connections, such as to a proxy,'));
      }
      if (error || socket.destroyed) return this.fail(request.errored ?? error ?? connectionReset('socket hang up'));
      if (!request.destroyed) return this.use(socket);
      this.fail(request.errored ?? (request.aborted ? undefined : connectionReset('socket hang up')));
      socket.destroy();
    });
  }

  use(socket) {
    const { request } = this;
    request.socket = socket;
    relink(socket, { connection: () => this.connection, abort: (error) => this.broken(error) });
    this.onTimeout = () => {
      if (this.reportsTimeout) request.emit('timeout');
      request.res?.emit('timeout');
    };
    socket.on('timeout', this.onTimeout);
    const timeout = request.timeout ?? request.agent?.options?.timeout;
    if (timeout !== undefined) {
      this.reportsTimeout = true;
      socket.setTimeout(timeout);
    }
    if (!socket.connecting && this.timeoutOnConnect !== undefined) socket.setTimeout(this.timeoutOnConnect);
    request.emit('socket', socket);
    this.start();
    // A transport connects only once it has a request, and some programs write theirs only on 'connect'.
    if (!this.sent) setImmediate(() => this.sent || this.connected());
  }

  start() {
    const { request, body } = this;
    const { socket } = request;
    if (this.sent || this.isOver || !socket || body === undefined) return;
    if (request.method === 'CONNECT') return socket.destroy(unsupported('The method CONNECT'));
    if (request.hasHeader('upgrade'))
      return socket.destroy(unsupported('Upgrading a connection, except through the global WebSocket,'));
    const outgoing = {
      ...this.head,
      url: `${socket[origin]}/`,
      body,
      onInformation: (status, headers) => this.informed(status, headers),
      onConnection: (connection) => {
        this.connection = connection;
        request.reusedSocket &&= connection.reused;
        this.connected();
      },
    };
    try {
      this.sent = this.scope.runInAsyncScope(() =>
        send(outgoing, (error, incoming) => (error ? socket.destroy(error) : this.answered(incoming))),
      );
    } catch (error) {
      return socket.destroy(error);
    }
    for (const step of this.waiting.splice(0)) step(this.sent.body);
  }

  connected() {
    if (this.isOver) return;
    const { socket } = this.request;
    if (socket.connecting) {
      socket.connecting = false;
      if (this.timeoutOnConnect !== undefined) socket.setTimeout(this.timeoutOnConnect);
      socket.emit('connect');
      socket.emit('ready');
      if (socket.encrypted) socket.emit('secureConnect');
    }
    socket._touch(0, 0);
    const { onSent } = this;
    if (!onSent || !this.sent) return;
    this.onSent = undefined;
    onSent(null);
  }

  informed(statusCode, rawHeaders) {
    this.connected();
    if (statusCode === 100) this.request.emit('continue');
    const { headers } = Object.assign(new IncomingMessage(), { rawHeaders });
    const version = { httpVersion: '1.1', httpVersionMajor: 1, httpVersionMinor: 1 };
    this.request.emit('information', { statusCode, statusMessage: STATUS_CODES[statusCode], ...version, headers, rawHeaders });
  }

  /** @param {Incoming} incoming */
  answered(incoming) {
    this.connected();
    if (this.isOver) return;
    const { request } = this;
    const response = new IncomingMessage(request.socket);
    response.statusCode = incoming.status;
    response.statusMessage = incoming.statusText;
    response.joinDuplicateHeaders = request.joinDuplicateHeaders;
    response.req = request;
    request.res = response;
    receive(response, incoming);
    if (/\bclose\b/i.test(response.headers.connection ?? '')) request.shouldKeepAlive = false;
    response.on('end', () => this.settle());
    if (!request.emit('response', response)) response._dump();
    readAhead(response);
  }

  /** Gives the socket back once both bodies are through. */
  settle() {
    const { request } = this;
    if (this.isOver || !request.res?.readableEnded) return;
    const { socket } = request;
    const isSending = !request.writableFinished && !this.isBroken;
    if (isSending && (request.shouldKeepAlive || request.finished)) return;
    if (!request.shouldKeepAlive || this.isBroken) return socket.destroy();
    this.isOver = true;
    socket.removeListener('timeout', this.onTimeout);
    const { connection } = this;
    relink(socket, { connection: () => connection });
    markDestroyed(request);
    process.nextTick(() => {
      close(request);
      socket.emit('free');
    });
  }

  /** Follows the socket's destroy. */
  broken(error) {
    const { request } = this;
    const { res: response } = request;
    this.isOver = true;
    this.sent?.abort();
    // A response that was destroyed itself closes first.
    const later = response?.destroyed && !response.complete ? setImmediate : process.nextTick;
    later(() => {
      if (!response) return this.fail(error ?? connectionReset('socket hang up'));
      if (error) request.emit('error', error);
      if (!response.complete) response.destroy(connectionReset('aborted'));
      close(request);
    });
  }

  fail(error) {
    this.isOver = true;
    markDestroyed(this.request);
    if (error) this.request.emit('error', error);
    close(this.request);
  }
}

module.exports = { Call, authorityOf, openSocket };
