'use strict';

const { abandon, open } = require('./dispatch');
const { Socket } = require('./socket');

/** @type {(headers: RawHeaders, name: string) => string | undefined} name is in canonical case */
function find(headers, name) {
  let at = headers.indexOf(name);
  while (at > 0 && at % 2 === 1) at = headers.indexOf(name, at + 1);
  return at < 0 ? undefined : headers[at + 1];
}

function refuseTakeover(res, event) {
  process.emitWarning(`The '${event}' event of a server is not supported: Go's net/http holds the connection and its bytes.`, {
    code: 'ERR_NOT_SUPPORTED',
  });
  res.writeHead(501, { Connection: 'close' }).end();
}

function announce(server, res, connection) {
  const { req } = res;
  if (req.method === 'CONNECT') return server.listenerCount('connect') > 0 ? refuseTakeover(res, 'connect') : res.destroy();
  if (server.listenerCount('upgrade') > 0 && /\bupgrade\b/i.test(connection) && req.headers.upgrade)
    return refuseTakeover(res, 'upgrade');
  // Go has refused any other expectation.
  if (req.httpVersion === '1.1' && find(req.rawHeaders, 'Expect')) {
    if (server.listenerCount('checkContinue') > 0) return server.emit('checkContinue', req, res);
    res.writeContinue();
  }
  server.emit('request', req, res);
}

/**
 * Makes the socket of a server's new connection.
 * @param {import('./server').Server} server
 * @param {object} options those of createServer
 * @param {{ addresses: () => Connection, drop: () => void }} connection
 * @param {Set<Socket>} sockets has the socket until it closes
 * @param {() => void} onClose
 * @returns {(exchange: Exchange | null) => void} takes each request, and null when the connection has closed
 */
exports.accept = (server, options, connection, sockets, onClose) => {
  let exchange;
  let res;
  let requests = 0;
  const socket = new Socket({
    secure: Boolean(server._credentials),
    connection: connection.addresses,
    abort() {
      if (res && !res.finished) exchange.abort();
      connection.drop();
      sockets.delete(socket);
      onClose();
    },
  });
  socket.server = server;
  socket.on('close', () => res && abandon(res));
  socket.on('timeout', () => {
    const current = socket._httpMessage;
    const uploading = current?.req.complete === false ? current.req : null;
    const heard = [uploading, current, server].map((each) => each?.emit('timeout', socket));
    if (!heard.includes(true)) socket.destroy();
  });
  if (server.timeout) socket.setTimeout(server.timeout);
  sockets.add(socket);
  // On a tick, so that a listener's throw does not lose what this returns.
  process.nextTick(() => {
    server.emit('connection', socket);
    if (socket.encrypted) server.emit('secureConnection', socket);
  });
  return (next) => {
    if (next === null) return void socket.destroy();
    if (socket.destroyed) return next.abort();
    exchange = next;
    if (socket.timeout || server.timeout) socket.setTimeout(requests > 0 ? server.timeout || 0 : (socket.timeout ?? 0));
    res = open(exchange, socket, options);
    const wish = find(res.req.rawHeaders, 'Connection');
    res.shouldKeepAlive = res.req.httpVersion === '1.0' ? /\bkeep-alive\b/i.test(wish) : !/\bclose\b/i.test(wish);
    res._keepAliveTimeout = server.keepAliveTimeout;
    res._maxRequestsPerSocket = server.maxRequestsPerSocket;
    res.maxRequestsOnConnectionReached = ++requests >= (server.maxRequestsPerSocket || Number.POSITIVE_INFINITY);
    announce(server, res, wish);
  };
};
