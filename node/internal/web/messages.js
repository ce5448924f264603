'use strict';

// Both ports of a channel live in the one runtime. Only a message on its way keeps the loop alive.

const { coded } = require('../errors');
const { afterIO } = require('../timers/tasks');
const { Event, EventTarget, fire } = require('./events');
const { checkGiven, checkInternal, expose, internal, transferable } = require('./idl');
const { defineHandler, stateOf } = require('./targets');

class MessageEvent extends Event {
  #init;

  constructor(type, options = undefined) {
    checkGiven(arguments.length, 'type');
    super(type, options);
    const { data = null, origin = '', lastEventId = '', source = null, ports = [] } = options ?? {};
    this.#init = { data, origin: `${origin}`, lastEventId: `${lastEventId}`, source, ports: Object.freeze([...ports]) };
  }

  static {
    for (const name of ['data', 'origin', 'lastEventId', 'source', 'ports']) {
      Object.defineProperty(MessageEvent.prototype, name, {
        configurable: true,
        get() {
          return this.#init[name];
        },
      });
    }
  }
}

/** @type {(first: MessagePort, second: MessagePort) => void} */
let entangle;
/** Takes a port's oldest message, which then fires no event. @type {(port: MessagePort) => { message: unknown } | undefined} */
let receiveMessageOnPort;

class MessagePort extends EventTarget {
  #peer;
  #inbox = [];
  #started = false;
  #referenced = false;
  #closing = false;
  #closed = false;
  // Listeners in the emitter's style take the data in place of the event, and so are wrapped.
  #wrappers = new WeakMap();

  static {
    entangle = (first, second) => {
      first.#peer = second;
      second.#peer = first;
    };
    receiveMessageOnPort = (port) => {
      if (!(port instanceof MessagePort))
        throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
      const oldest = port.#inbox.shift();
      if (port.#closing) afterIO(() => port.#announceClose());
      return oldest && { message: oldest.data };
    };
  }

  constructor(key = undefined) {
    checkInternal(key);
    super();
  }

  postMessage(value, options = undefined) {
    checkGiven(arguments.length, 'value');
    const transfer = [...(options?.[Symbol.iterator] ? options : (options?.transfer ?? []))];
    const isPlain = transfer.length === 0 && Object(value) !== value && typeof value !== 'symbol';
    const data = isPlain ? value : require('./clone').clone(value, transfer);
    const peer = this.#peer;
    if (!peer) return;
    peer.#inbox.push({ data, ports: transfer.filter((item) => item instanceof MessagePort) });
    if (peer.#started) peer.#deliverLater();
  }

  #deliverLater() {
    afterIO(() => {
      const message = this.#inbox.shift();
      if (message) fire(this, new MessageEvent('message', message));
      this.#announceClose();
    });
  }

  start() {
    if (this.#started) return;
    this.#started = true;
    for (let i = 0; i < this.#inbox.length; i++) this.#deliverLater();
  }

  close(callback = undefined) {
    if (typeof callback === 'function') this.once('close', callback);
    this.#inbox = [];
    for (const port of [this, this.#peer]) {
      if (!port || port.#closing) continue;
      port.#closing = true;
      port.#peer = undefined;
      afterIO(() => port.#announceClose());
    }
  }

  // Messages sent before the peer closed come first.
  #announceClose() {
    if (!this.#closing || this.#closed || this.#inbox.length) return;
    this.#closed = true;
    this.#referenced = false;
    fire(this, new Event('close'));
  }

  ref() {
    this.#referenced = true;
  }

  unref() {
    this.#referenced = false;
  }

  hasRef() {
    return this.#referenced;
  }

  addEventListener(type, callback, options = undefined) {
    super.addEventListener(type, callback, options);
    if (type !== 'message') return;
    this.ref();
    this.start();
  }

  #listen(type, listener, once) {
    if (!this.#wrappers.has(listener)) this.#wrappers.set(listener, (event) => listener.call(this, event.data));
    this.addEventListener(type, this.#wrappers.get(listener), { once });
    return this;
  }

  on(type, listener) {
    return this.#listen(type, listener, false);
  }

  once(type, listener) {
    return this.#listen(type, listener, true);
  }

  off(type, listener) {
    this.removeEventListener(type, this.#wrappers.get(listener));
    return this;
  }

  listenerCount(type) {
    return stateOf(this).count(type);
  }
}

MessagePort.prototype.addListener = MessagePort.prototype.on;
MessagePort.prototype.removeListener = MessagePort.prototype.off;

Object.defineProperty(MessagePort.prototype, transferable, { value: true });

class MessageChannel {
  constructor() {
    this.port1 = new MessagePort(internal);
    this.port2 = new MessagePort(internal);
    entangle(this.port1, this.port2);
  }
}

defineHandler(MessagePort, 'message');
defineHandler(MessagePort, 'messageerror');
for (const Class of [MessageEvent, MessagePort, MessageChannel]) expose(Class);

module.exports = { MessageChannel, MessageEvent, MessagePort, receiveMessageOnPort };
