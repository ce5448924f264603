'use strict';

const { IncomingMessage, connectionReset, receive } = require('./incoming');
const { close } = require('./outgoing');
const { ServerResponse, exchange: exchangeKey } = require('./response');
const { Socket } = require('./socket');

function onFinish() {
  const { req, socket } = this;
  if (!req._consuming) req._dump();
  if (socket?._httpMessage === this) socket._httpMessage = null;
  this.socket = null;
  // A request that was just dumped ends first, which takes it two ticks.
  process.nextTick(process.nextTick, close, this);
}

/**
 * Makes the request and the response of an Exchange.
 * @param {Exchange} exchange
 * @param {Socket} socket
 * @param {object} [options] those of createServer
 * @returns {ServerResponse} whose req is the request
 */
function open(exchange, socket, options) {
  const req = new (options?.IncomingMessage ?? IncomingMessage)(socket);
  req.method = exchange.method;
  req.url = exchange.target;
  if (options?.joinDuplicateHeaders) req.joinDuplicateHeaders = true;
  receive(req, exchange);
  const res = new (options?.ServerResponse ?? ServerResponse)(req, options);
  res[exchangeKey] = exchange;
  res.socket = socket;
  socket._httpMessage = res;
  res.on('finish', onFinish);
  // A listener can read a request that it has answered, and one that it leaves is dumped.
  if (!req.complete) exchange.linger();
  return res;
}

/**
 * Tells a request and its response that their connection is gone.
 * @type {(res: ServerResponse) => void}
 */
function abandon(res) {
  if (!res.writableFinished || !res.req.complete) res.req.destroy(connectionReset('aborted'));
  close(res);
}

/**
 * Has a request listener answer a request of the host's server.
 * @param {(req: IncomingMessage, res: ServerResponse) => unknown} listener
 * @param {Exchange} exchange
 * @param {(error: unknown) => void} report is told what the listener throws or rejects with, which is a 500
 */
function dispatch(listener, exchange, report) {
  const socket = new Socket({
    secure: exchange.secure,
    connection: exchange.connection,
    abort() {
      exchange.abort();
      process.nextTick(abandon, res);
    },
  });
  const res = open(exchange, socket);
  // The host's server decides whether to keep a connection.
  res._removedConnection = true;
  exchange.onLeave(() => socket.destroy());
  function fail(error) {
    report(error);
    if (res.finished || socket.destroyed) return;
    if (res._headerSent) return void socket.destroy();
    res.destroyed = true;
    exchange.send(500, ['Content-Type', 'text/plain; charset=utf-8'], 'Internal Server Error\n', () => socket.destroy());
  }
  try {
    const result = listener(res.req, res);
    if (typeof result?.then === 'function') result.then(undefined, fail);
  } catch (error) {
    fail(error);
  }
}

module.exports = { abandon, dispatch, open };
