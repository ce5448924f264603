'use strict';

const EventEmitter = require('node:events');
const { clearTimeout, setTimeout } = require('node:timers');
const { coded, outOfRange } = require('node:internal/errors');
const { checkFunction, checkNumber } = require('node:internal/errors/check');
const { extend, inherit } = require('node:internal/stream/base');

const link = Symbol('link');
const timer = Symbol('timer');
const addresses = Symbol('addresses');

/**
 * Stands for a connection that Go holds: it has the addresses, the idle timer and the events, and none of the bytes.
 * @constructor
 * @param {object} [to]
 * @param {() => Connection | undefined} [to.connection] is asked when an address is first read
 * @param {(error?: Error) => void} [to.abort] is called by destroy, before 'error' and 'close'
 * @param {boolean} [to.secure]
 */
function Socket(to = {}) {
  EventEmitter.call(this);
  this[link] = to;
  this.connecting = false;
  this.destroyed = false;
  this.readable = true;
  this.writable = true;
  this.bytesRead = 0;
  this.bytesWritten = 0;
  if (to.secure) this.encrypted = true;
}

inherit(Socket, EventEmitter);

const familyOf = (address) => address && (address.includes(':') ? 'IPv6' : 'IPv4');

for (const name of ['localAddress', 'localPort', 'remoteAddress', 'remotePort']) {
  Object.defineProperty(Socket.prototype, name, {
    configurable: true,
    get() {
      this[addresses] ??= this[link]?.connection?.();
      return this[addresses]?.[name];
    },
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

// The host's listener and transport decide these.
for (const name of ['cork', 'pause', 'ref', 'resume', 'setKeepAlive', 'setNoDelay', 'uncork', 'unref']) {
  extend(Socket, {
    [name]() {
      return this;
    },
  });
}

function noBytes(method) {
  return coded(
    Error,
    'ERR_NOT_SUPPORTED',
    `socket.${method} is not supported: Go's net/http holds the connection and its bytes.`,
  );
}

/** @type {(milliseconds: unknown, name: string) => number} */
function checkDuration(milliseconds, name) {
  if (checkNumber(milliseconds, name) < 0 || !Number.isFinite(milliseconds))
    throw outOfRange(name, 'a non-negative finite number', milliseconds);
  return Math.min(milliseconds, 2 ** 31 - 1);
}

extend(Socket, {
  get remoteFamily() {
    return familyOf(this.remoteAddress);
  },
  get localFamily() {
    return familyOf(this.localAddress);
  },
  get pending() {
    return this.connecting || this.destroyed;
  },
  get readyState() {
    if (this.destroyed) return 'closed';
    return this.connecting ? 'opening' : 'open';
  },
  address() {
    return this.localAddress ? { address: this.localAddress, family: this.localFamily, port: this.localPort } : {};
  },
  setTimeout(milliseconds, listener) {
    if (this.destroyed) return this;
    const duration = checkDuration(milliseconds, 'msecs');
    this.timeout = milliseconds;
    clearTimeout(this[timer]);
    this[timer] = duration > 0 ? setTimeout(() => this.emit('timeout'), duration).unref() : undefined;
    if (listener !== undefined) this[duration > 0 ? 'once' : 'removeListener']('timeout', checkFunction(listener, 'callback'));
    return this;
  },
  /** Counts bytes of a body, and restarts the idle timer. */
  _touch(read, written) {
    this.bytesRead += read;
    this.bytesWritten += written;
    this[timer]?.refresh();
  },
  write() {
    throw noBytes('write');
  },
  pipe() {
    throw noBytes('pipe');
  },
  end(chunk) {
    if (chunk && typeof chunk !== 'function') throw noBytes('end with data');
    if (chunk) this.once('close', () => chunk());
    this.destroySoon();
    return this;
  },
  /** A message that has ended goes out first, however long the peer takes. */
  destroySoon() {
    const message = this._httpMessage;
    if (!message?.finished || message.writableFinished) return void this.destroy();
    this.writable = false;
    message.once('finish', () => this.destroy());
  },
  resetAndDestroy() {
    return this.destroy();
  },
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.connecting = this.readable = this.writable = false;
    clearTimeout(this[timer]);
    this[timer] = undefined;
    this[link].abort?.(error);
    process.nextTick(() => {
      if (error && this.listenerCount('error') > 0) this.emit('error', error);
      this.emit('close', Boolean(error));
    });
    return this;
  },
});

/**
 * Ties a socket to another request's connection.
 * @type {(socket: Socket, to: ConstructorParameters<typeof Socket>[0]) => void}
 */
function relink(socket, to) {
  socket[link] = to;
  socket[addresses] = undefined;
}

module.exports = { Socket, checkDuration, relink };
