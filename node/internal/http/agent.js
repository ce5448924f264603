'use strict';

// An Agent queues requests and keeps the books. Its sockets stand for connections, which the host's transport holds.

const EventEmitter = require('../events');
const { notSupported, outOfRange } = require('../errors');
const { checkNumber, checkOneOf } = require('../errors/check');

const optionsOf = Symbol('optionsOf');

/** Package web replaces this. */
let openSocket = () => {
  throw notSupported('http.Agent.createConnection');
};

/**
 * @constructor
 * @param {import('http').AgentOptions} [given]
 */
function Agent(given) {
  if (!(this instanceof Agent)) return new Agent(given);
  EventEmitter.call(this);
  const options = { __proto__: null, ...given };
  options.noDelay ??= true;
  options.path = null;
  this.defaultPort = options.defaultPort || 80;
  this.protocol = options.protocol || 'http:';
  this.options = options;
  this.requests = Object.create(null);
  this.sockets = Object.create(null);
  this.freeSockets = Object.create(null);
  this.keepAliveMsecs = options.keepAliveMsecs || 1000;
  this.keepAlive = options.keepAlive || false;
  this.maxSockets = options.maxSockets || Agent.defaultMaxSockets;
  this.maxFreeSockets = options.maxFreeSockets || 256;
  this.scheduling = checkOneOf(options.scheduling || 'lifo', 'scheduling', ['fifo', 'lifo']);
  this.maxTotalSockets = checkNumber(options.maxTotalSockets ?? Infinity, 'maxTotalSockets');
  if (!(this.maxTotalSockets >= 1)) throw outOfRange('maxTotalSockets', '>= 1', this.maxTotalSockets);
  this.totalSocketCount = 0;
  this.on('free', (socket, to) => recycle(this, socket, to));
}

Object.setPrototypeOf(Agent, EventEmitter);
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Agent.defaultMaxSockets = Infinity;

function add(lists, name, item) {
  lists[name] ??= [];
  lists[name].push(item);
}

function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index >= 0) lists[name].splice(index, 1);
  if (lists[name]?.length === 0) delete lists[name];
  return item;
}

const hasRoom = (agent, name) =>
  (agent.sockets[name]?.length ?? 0) < agent.maxSockets && agent.totalSocketCount < agent.maxTotalSockets;

function connect(agent, request, options) {
  agent.createSocket(request, options, (error, socket) => request.onSocket(socket, error));
}

function recycle(agent, socket, options) {
  if (socket.destroyed) return;
  const name = agent.getName(options);
  if (agent.requests[name]) return remove(agent.requests, name, agent.requests[name][0]).onSocket(socket);
  const isWanted = agent.keepAlive && (agent.freeSockets[name]?.length ?? 0) < agent.maxFreeSockets;
  // An idle socket must not hold the place that a request to another host waits for.
  const isInTheWay = agent.totalSocketCount >= agent.maxTotalSockets && Object.keys(agent.requests).length > 0;
  if (!isWanted || isInTheWay || !agent.keepSocketAlive(socket)) return socket.destroy();
  add(agent.freeSockets, name, remove(agent.sockets, name, socket));
}

function adopt(agent, socket, options) {
  const name = agent.getName(options);
  add(agent.sockets, name, socket);
  agent.totalSocketCount++;
  socket.on('free', () => agent.emit('free', socket, options));
  socket.on('timeout', () => agent.freeSockets[name]?.includes(socket) && socket.destroy());
  socket.once('close', () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  });
}

Object.assign(Agent.prototype, {
  getName({ host, port, localAddress, family, socketPath } = {}) {
    const name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    return name + (family === 4 || family === 6 ? `:${family}` : '') + (socketPath ? `:${socketPath}` : '');
  },
  addRequest(request, given) {
    const options = { ...given, ...this.options };
    const name = this.getName(options);
    const free = this.freeSockets[name]?.filter((socket) => !socket.destroyed).at(this.scheduling === 'fifo' ? 0 : -1);
    if (free) {
      add(this.sockets, name, remove(this.freeSockets, name, free));
      this.reuseSocket(free, request);
      request.onSocket(free);
    } else if (hasRoom(this, name)) {
      connect(this, request, options);
    } else {
      request[optionsOf] = options;
      add(this.requests, name, request);
      if (this.totalSocketCount >= this.maxTotalSockets) Object.values(this.freeSockets)[0]?.[0].destroy();
    }
  },
  createSocket(_request, options, callback) {
    let answered = false;
    const done = (error, socket) => {
      if (answered) return;
      answered = true;
      if (!error) adopt(this, socket, options);
      callback(error, socket);
    };
    try {
      const socket = this.createConnection({ ...options, ...this.options }, done);
      if (socket) done(null, socket);
    } catch (error) {
      done(error);
    }
  },
  createConnection(options) {
    return openSocket(options, false);
  },
  removeSocket(socket, options) {
    for (const lists of [this.sockets, this.freeSockets]) remove(lists, this.getName(options), socket);
    for (const name of Object.keys(this.requests)) {
      while (this.requests[name] && hasRoom(this, name)) {
        const request = remove(this.requests, name, this.requests[name][0]);
        connect(this, request, request[optionsOf]);
      }
    }
  },
  keepSocketAlive(socket) {
    socket.setTimeout(this.options.timeout || 0);
    return true;
  },
  reuseSocket(_socket, request) {
    request.reusedSocket = true;
  },
  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  },
});

module.exports = {
  Agent,
  /** The options of a global agent. */
  globalOptions: { keepAlive: true, scheduling: 'lifo', timeout: 5000 },
  /** @type {(options: object, secure: boolean) => object} */
  openSocket: (options, secure) => openSocket(options, secure),
  /** @type {(open: (options: object, secure: boolean) => object) => void} */
  openSocketsWith(open) {
    openSocket = open;
  },
};
